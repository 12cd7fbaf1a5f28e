"""Whole games: every decision valued, and each team's result split into cards, decisions and luck."""

import functools
import operator
from collections.abc import Callable, Sequence

import numpy as np

from euchre_sim.analysis.advice.layouts import ANY_CARD
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.odds.win_chances import WinChances, win_chances
from euchre_sim.analysis.review.costs import Method, Valuer, quick_seating
from euchre_sim.analysis.review.findings import DealFindings, GameFindings, Split, game_findings, total
from euchre_sim.analysis.review.questions import filled_deals, questions, why_none
from euchre_sim.analysis.review.replay import Replayed, Scoresheet
from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.hand import Seating, play_hands
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, partner_of, team_of
from euchre_sim.errors import InputError, StrategyError
from euchre_sim.simulation.workers import Workers
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, mean
from euchre_sim.storage.store import Store

TEAMS = (0, 1)  # and each team's first player

_LAYOUTS_FOR_CARDS = 1000
_SECONDS_FOR_CHANCES = 1
_SECONDS_A_DECISION = 0.02  # at the least


def review_games(
    sheets: Sequence[Scoresheet], method: Method, workers: Workers, advance: Callable[[float], None], *, quick: bool
) -> list[GameFindings]:
    """The games with their chances of winning, and unless it is quick, their decisions and their luck."""
    chances = _chances(sheets, method, workers)
    games = list(map(game_findings, sheets, chances))
    if quick:
        return games
    asked = sum(len(questions(deal, None)[0]) for sheet in sheets for deal in sheet.deals)
    tasks = [
        functools.partial(
            _valued,
            game.deals[index],
            deal,
            sheet.standing_at_stake(index) if table and not method.total_points else None,
            Valuer(method, deal.record, index, table, asked),
        )
        for game, sheet, table in zip(games, sheets, chances, strict=True)
        for index, deal in enumerate(sheet.deals)
    ]
    answers = []
    for answer in workers.map(operator.call, tasks, asked * _SECONDS_A_DECISION):
        answers.append(answer)
        advance(1 / len(tasks))
    for game in games:
        own, answers = answers[: len(game.deals)], answers[len(game.deals) :]
        game.deals = [deal for deal, _ in own]
        game.split = [_split(game.deals, team, total(cards[team] for _, cards in own)) for team in TEAMS]
    return games


def _chances(sheets: Sequence[Scoresheet], method: Method, workers: Workers) -> list[WinChances | None]:
    """Each game's chances of winning, if it ends in one way. Games under the same rules share a table."""
    work = functools.partial(win_chances, quick_seating(method.players), seed=method.seed, store=Store(workers))

    @functools.cache
    def chances(rules: Rules, start: Standing) -> WinChances | None:
        try:
            return work(rules, start, seconds=_SECONDS_FOR_CHANCES)
        except StrategyError:
            raise
        except InputError:  # too many scores to work out, or strategies that never end a game
            return None

    def chances_in(sheet: Scoresheet) -> WinChances | None:
        game, start = sheet.game, sheet.standings[0]
        ends_one_way = (game.ends_at is None) != (start.hands_left is None)
        if not ends_one_way or min(game.start) < 0 or sheet.length == 0 or not game.deals:
            return None
        return chances(game.rules, Standing(0, 0) if game.ends_at else start)

    return list(map(chances_in, sheets))


def _valued(
    found: DealFindings, deal: Replayed, standing: Standing | None, valuer: Valuer
) -> tuple[DealFindings, list[Estimate]]:
    """A deal's findings with its decisions, and the worth of each team's cards."""
    (asked, found.unvalued), cards = questions(deal, standing), [EXACTLY_ZERO] * len(TEAMS)
    found.decisions = list(map(valuer.value, asked))
    found.not_valued = None if asked else why_none(deal, found.unvalued)
    if deal.scored and deal.record.upcard and not deal.has("renege"):
        for team in TEAMS:
            keys = keys_for(valuer.method.seed, np.arange(_LAYOUTS_FOR_CARDS), f"cards {valuer.deal} {team}")
            cards[team] = worth_of_cards(deal, deal.record.seat_of(team), quick_seating(valuer.seating), keys)
    return found, cards


def worth_of_cards(deal: Replayed, seat: int, seating: Seating, keys: Keys) -> Estimate:
    """The net points of that seat's team, with its two hands and this upcard against any other hands.

    Where a card of its own is unknown, it is any of those that the record leaves open.
    """
    known, ours = deal.known, (seat, partner_of(seat))
    assert known
    open_cards = known.unplaced | (sum(known.held) & ~sum(known.hands))  # a swap may hide which cards were dealt
    held = [known.hands[each - 1] if each in ours else 0 for each in SEATS]
    allowed = [open_cards if each in ours else ANY_CARD for each in SEATS]
    deals = filled_deals(held, allowed, CARD_BITS[str(deal.record.upcard)], 0, deal.rules, keys)
    nets = play_hands(deals, seating, deal.rules).net_points(seat).astype(np.float64)
    return mean(len(nets), nets.sum(), np.square(nets).sum())


def _split(deals: Sequence[DealFindings], team: int, cards: Estimate) -> Split:
    reneged = [deal for deal in deals if any(fault.kind == "renege" for fault in deal.faults)]
    result, faults = (sum(deal.points[team] - deal.points[1 - team] for deal in each) for each in (deals, reneged))
    own = (each for deal in deals for each in deal.decisions or () if team_of(each.player) == team)
    decisions = -total(each.points_lost for each in own)
    luck = total([Estimate.around(result - faults, 0), -cards, -decisions])
    return Split(result=result, cards=cards, decisions=decisions, faults=faults, luck=luck)
