"""Whole games: every decision valued, and each team's result split into cards, decisions and luck."""

import functools
import math
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from euchre_sim.analysis.advice.layouts import KITTY_SIZE
from euchre_sim.analysis.advice.piles import ANY_CARD, Pile, PileDealer
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.odds.win_chances import WinChances, win_chances
from euchre_sim.analysis.review.costs import Method, Valued, Valuer, quick_seating
from euchre_sim.analysis.review.opening import pack_of
from euchre_sim.analysis.review.questions import Unvalued, questions
from euchre_sim.analysis.review.replay import Known, Replayed
from euchre_sim.analysis.review.scoresheet import Scoresheet
from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.dealing import HAND_SIZE, Deal, rng_seeds
from euchre_sim.engine.hand import Seating, play_hands
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, partner_of, team_of
from euchre_sim.errors import InputError, StrategyError
from euchre_sim.formats.records import Record
from euchre_sim.simulation.workers import Workers
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, mean
from euchre_sim.storage.store import Store

TEAMS = (0, 1)  # and each team's first player

_LAYOUTS_FOR_CARDS = 1000
_SECONDS_FOR_CHANCES = 1
_SECONDS_A_DECISION = 0.02  # at the least


class Split(Record):
    """A team's points less the other's, which the four parts add up to."""

    result: int
    cards: Estimate
    decisions: Estimate  # its own: minus what they cost
    faults: int  # the net points of deals that ended in a renege
    luck: Estimate


class ValuedDeal(NamedTuple):
    decisions: list[Valued]
    unvalued: list[Unvalued]
    cards: list[Estimate]  # the worth of each team's


@dataclass
class ReviewedGame:
    sheet: Scoresheet
    chances: WinChances | None = None  # for players 0 and 2
    deals: list[ValuedDeal] = field(default_factory=list)

    def win(self, deals: int) -> Estimate | None:
        """The chance of players 0 and 2 after that many deals."""
        sheet = self.sheet
        if sheet.after_the_end(deals):
            return Estimate.around(0.5 if sheet.winner is None else 1 - sheet.winner, 0)
        if self.chances is None:
            return None
        records = sheet.game.deals
        dealer = records[deals].dealer if deals < len(records) else records[-1].dealer + sheet.deals[-1].scored
        return self.chances.win(sheet.standings[deals], dealer)

    def split(self, team: int) -> Split:
        def net(deals: Iterable[Replayed]) -> int:
            return sum(deal.points[team] - deal.points[1 - team] for deal in deals)

        result, faults = net(self.sheet.deals), net(deal for deal in self.sheet.deals if deal.has("renege"))
        cards = total(deal.cards[team] for deal in self.deals)
        valued = (each for deal in self.deals for each in deal.decisions)
        decisions = -total(each.points_lost for each in valued if team_of(each.player) == team)
        luck = total([Estimate.around(result - faults, 0), -cards, -decisions])
        return Split(result=result, cards=cards, decisions=decisions, faults=faults, luck=luck)


def total(estimates: Iterable[Estimate]) -> Estimate:
    """The sum of independent estimates."""
    known = [(each.value, each.margin) for each in estimates if each.value is not None]
    return Estimate.around(sum(value for value, _ in known), math.hypot(*(margin for _, margin in known)))


def with_chances(sheets: Sequence[Scoresheet], method: Method, workers: Workers) -> list[ReviewedGame]:
    """The games with their chances of winning. Those under the same rules share a table."""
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

    return [ReviewedGame(sheet, chances_in(sheet)) for sheet in sheets]


def value_games(
    games: Sequence[ReviewedGame], method: Method, workers: Workers, advance: Callable[[float], None]
) -> None:
    """Fills in each game's deals. `advance` is told each share of the work as it is done."""
    deals = [(game, index, deal) for game in games for index, deal in enumerate(game.sheet.deals)]
    asked, tasks = sum(len(questions(deal, None)[0]) for *_, deal in deals), []
    for game, index, deal in deals:
        standing = game.sheet.standing_at_stake(index) if game.chances and not method.total_points else None
        valuer = Valuer(method, deal.record, index, game.chances, asked)
        tasks.append(functools.partial(_value_deal, deal, standing, valuer))
    for (game, *_), valued in zip(deals, workers.map(operator.call, tasks, asked * _SECONDS_A_DECISION), strict=True):
        game.deals.append(valued)
        advance(1 / len(tasks))


def _value_deal(deal: Replayed, standing: Standing | None, valuer: Valuer) -> ValuedDeal:
    (asked, unvalued), record, cards = questions(deal, standing), deal.record, [EXACTLY_ZERO] * len(TEAMS)
    if deal.scored and deal.known and record.upcard and not deal.has("renege"):
        upcard, seating = CARD_BITS[record.upcard], quick_seating(valuer.seating)
        for team in TEAMS:
            keys = keys_for(valuer.method.seed, np.arange(_LAYOUTS_FOR_CARDS), f"cards {valuer.deal} {team} {upcard}")
            cards[team] = worth_of_cards(deal.known, upcard, record.seat_of(team), seating, deal.rules, keys)
    return ValuedDeal(list(map(valuer.value, asked)), unvalued, cards)


def worth_of_cards(known: Known, upcard: int, seat: int, seating: Seating, rules: Rules, keys: Keys) -> Estimate:
    """The net points of that seat's team, with its two hands and this upcard against any other hands.

    Where a card of its own is unknown, it is any of those that the record leaves open.
    """
    ours = (seat, partner_of(seat))
    held = [known.hands[each - 1] if each in ours else 0 for each in SEATS]
    open_cards = known.unplaced | (sum(known.held) & ~sum(known.hands))  # a swap may hide which cards were dealt
    piles = [
        Pile(HAND_SIZE - hand.bit_count(), open_cards if each in ours else ANY_CARD)
        for each, hand in zip(SEATS, held, strict=True)
    ]
    dealer = PileDealer(pack_of(rules) & ~upcard & ~sum(held), [*piles, Pile(KITTY_SIZE), Pile(int(rules.benny))])
    *drawn, kitty, _ = dealer.deal(keys)
    hands = tuple(cards | np.uint32(hand) for cards, hand in zip(drawn, held, strict=True))
    deals = Deal(hands, np.full(len(keys), upcard, np.uint32), kitty, rng_seeds(keys))
    nets = play_hands(deals, seating, rules).net_points(seat).astype(np.float64)
    return mean(len(nets), nets.sum(), np.square(nets).sum())
