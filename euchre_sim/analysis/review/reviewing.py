"""Whole games: what every decision cost, and each team's result split into cards, decisions and luck.

A glance with rule players clears most choices. For the rest, one sample picks the best choice and a fresh one measures
the gap, so that picking adds nothing to the cost.
"""

import functools
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_
from typing import Any

import numpy as np

from euchre_sim.analysis.advice.advise import advise, club_seating
from euchre_sim.analysis.advice.layouts import ANY_CARD
from euchre_sim.analysis.advice.playouts import is_slow, with_sharp_play
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.valuation import Advice
from euchre_sim.analysis.odds.win_chances import WinChances, win_chances
from euchre_sim.analysis.review.findings import DealFindings, GameFindings, Split, Valued, game_findings, total
from euchre_sim.analysis.review.questions import Question, filled_deals, questions, why_none
from euchre_sim.analysis.review.replay import Replayed, Scoresheet
from euchre_sim.engine.cards import CARD_BITS, card_names
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.games import Standing
from euchre_sim.engine.hand import Seating, play_hands
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, partner_of, team_of
from euchre_sim.errors import InputError, StrategyError
from euchre_sim.formats.recorded.game import RecordedDeal
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.hand import Hand
from euchre_sim.simulation.workers import Workers
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, level_for, mean
from euchre_sim.storage.store import Store

TEAMS = (0, 1)  # and each team's first player
SLACK = 0.15  # points that a mistake must surely exceed, as smaller gaps hang on the stand-ins' own habits

_LAYOUTS_FOR_CARDS = 1000
_SECONDS_FOR_CHANCES = 1
_CLEARED = 0.07  # points: a choice this near the best at a glance costs nothing
_EFFORTS = {"glance": 0.01, "pick": 0.04, "rough": 0.04, "fine": 0.25, "club": 0.05}  # by the use of a sample
_PRECISION = 0.03  # points


@dataclass(frozen=True)
class Method:
    """How a review values its decisions."""

    players: Sequence[Strategy]  # the stand-ins for players 0 to 3
    seed: int
    doubt: float | None  # as `advise` takes it
    club: bool  # whether a mistake must be one at the club table too
    total_points: bool
    few_decisions: int = 24  # a review of no more takes no glance, and measures all but trifles finely

    def seconds_for(self, decisions: int) -> float:
        return decisions * (0.1 if is_slow(self.players) else 0.02)  # at the least


@dataclass(frozen=True)
class Valuer:
    """Values the decisions in one deal."""

    method: Method
    record: RecordedDeal
    deal: int  # its index, for the seeds
    chances: WinChances | None  # for players 0 and 2
    decisions: int  # in the whole review

    @property
    def seating(self) -> list[Strategy]:
        return [self.method.players[self.record.player_in(seat)] for seat in SEATS]

    def value(self, question: Question) -> Valued:
        (first, *others), choice, valued = question.positions, question.choice, self._as_good_as_any(question)
        if not (rivals := self._rivals(first, choice)):
            return valued
        best = rivals[0]
        if not set(rivals) <= set(first.equals[best]):
            best = self._advise(first, self.seating, "pick", among=[*rivals, choice], until_clear=choice).best
        if best in first.equals[choice]:
            return valued
        measured = self._measured(valued, first, best)
        for position in others:  # a mistake only if it is one whatever the discard was, and then at its least cost
            if measured.mistake:
                other = self._measured(valued, position, best)
                measured = min(measured, other, key=lambda each: (each.mistake, each.points_lost.value))
        return measured

    def _rivals(self, position: Position, choice: str) -> list[str]:
        """The choices that are worth the stand-ins' time. A glance leaves only those that may be much better."""
        same = position.equals[choice]
        rivals = [each for each in reversed(position.choices) if each not in same]  # cards from the lowest
        quick = club_seating(self.seating, position.seat) if self.method.club else quick_seating(self.seating)
        if self.decisions <= self.method.few_decisions or quick == self.seating:
            return rivals
        is_early = len(position.tricks) <= 1  # later on, reading the play finds what both of them miss
        if is_early and all(position.hand.choice_of(seating) in same for seating in (quick, self.seating)):
            return []
        glance = self._advise(position, quick, "glance", until_clear=choice)
        return [each for each in rivals if float(glance.gap(each, choice)) > _CLEARED * glance.stakes.a_point]

    def _measured(self, valued: Valued, position: Position, best: str) -> Valued:
        """The decision with its cost beside `best`. A small sample serves, unless it leaves the verdict in doubt.

        With few decisions, it serves only for a cost that is clearly small.
        """
        pair, level = (best, valued.choice), level_for(self.decisions)
        for use in ("rough", "fine"):
            advice = self._advise(position, self.seating, use, among=pair)
            gap, slack = replace(advice, confidence=level).gap(*pair), SLACK * advice.stakes.a_point
            mistake, hurries = gap.side_of(slack) > 0, self.decisions > self.method.few_decisions
            if (mistake or float(gap) < slack) if hurries else gap.side_of(slack) < 0:
                break
        if mistake and self.method.club:
            club = self._advise(position, club_seating(self.seating, position.seat), "club", confidence=level)
            mistake = club.is_mistake(valued.choice, SLACK)
        found: dict[str, Any] = {"assumptions": advice.assumptions}
        if float(gap) > 0:
            found |= {"best": best, "kind": _kind(position.hand, *pair), "cost": advice.points_gap(*pair)}
            if advice.stakes is not advice.points:
                found["own_cost" if self.method.total_points else "win_cost"] = advice.gap(*pair)
        return Valued.of(valued, mistake=mistake, **found)

    def _advise(self, position: Position, seating: Sequence[Strategy], use: str, **more: Any) -> Advice:
        """Each sample has its own seed, so that the errors of many decisions add up as independent ones do."""
        method, seed = self.method, int.from_bytes(f"{self.method.seed} {self.deal} {position.steps} {use}".encode())
        chances = self.chances and self.chances.seen_by(self.record.player_in(position.seat))
        more |= {"chances": chances, "total_points": method.total_points, "doubt": method.doubt}
        return advise(position, seating, seed=seed, precision=_PRECISION, effort=_EFFORTS[use], **more)

    def _as_good_as_any(self, question: Question) -> Valued:
        hand = question.hands[0]
        held = hand.held(hand.seat)
        if question.discard_unknown and hand.decision is Decision.BID:
            held = card_names(reduce(and_, (int(each.table.deal.hands[hand.seat - 1][0]) for each in question.hands)))
        return Valued(
            player=self.record.player_in(hand.seat),
            decision=hand.decision,
            seat=hand.seat,
            round=hand.round if hand.decision is Decision.BID else None,
            trick=hand.table.tricks.number + 1 if isinstance(hand.table, Play) else None,
            hand=held,
            choice=question.choice,
            best=question.choice,
            cost=EXACTLY_ZERO,
            own_cost=EXACTLY_ZERO if self.method.total_points else None,
            win_cost=EXACTLY_ZERO if hand.table.score else None,
            mistake=False,
            discard_unknown=question.discard_unknown,
            assumptions=[],
        )


def quick_seating(seating: Sequence[Strategy]) -> list[Strategy]:
    """The same players, with a rule player's card play in the place of a network's. Users' code stays as it is."""
    return [with_sharp_play(each) if is_slow([each]) and not each.users_parts else each for each in seating]


def _kind(hand: Hand, best: str, choice: str) -> str:
    """The kind of error, in a player's words."""
    if hand.decision is Decision.BID:
        if "pass" in (choice, best):
            return "missed call" if choice == "pass" else "thin call"
        return "wrong suit" if choice[0] != best[0] else "missed loner" if "alone" in best else "thin loner"
    if not isinstance(table := hand.table, Play):
        return {Decision.DEFEND_ALONE: "lone defence"}.get(hand.decision, hand.decision.value)
    if table.tricks.place == 0:
        return "later lead" if table.tricks.number else "first lead"
    return "following suit" if (table.legal & table.tricks.suit_led)[0] else "trumping or throwing off"


def review_games(
    sheets: Sequence[Scoresheet], method: Method, workers: Workers, advance: Callable[[float], None], *, quick: bool
) -> list[GameFindings]:
    """The games with their chances of winning, and unless it is quick, their decisions and their luck."""
    chances = _chances(sheets, method, workers)
    games = list(map(game_findings, sheets, chances))
    if quick:
        return games
    asked = sum(len(questions(deal, None)[0]) for sheet in sheets for deal in sheet.deals)
    # A few deals would leave workers idle, so their decisions are shared out instead.
    by_deal, by_decision = (workers, Workers()) if asked > method.few_decisions else (Workers(), workers)
    tasks = []
    for game, sheet, table in zip(games, sheets, chances, strict=True):
        for index, deal in enumerate(sheet.deals):
            standing = sheet.standing_at_stake(index) if table and not method.total_points else None
            valuer = Valuer(method, deal.record, index, table, asked)
            tasks.append(functools.partial(_valued, game.deals[index], deal, standing, valuer, by_decision))
    answers = []
    for answer in by_deal.map(operator.call, tasks, method.seconds_for(asked)):
        answers.append(answer)
        advance(1 / len(tasks))
    for game in games:
        own, answers = answers[: len(game.deals)], answers[len(game.deals) :]
        game.deals = [deal for deal, _ in own]
        game.split = [_split(game.deals, team, total(cards[team] for _, cards in own)) for team in TEAMS]
    return games


def _chances(sheets: Sequence[Scoresheet], method: Method, workers: Workers) -> list[WinChances | None]:
    """Each game's chances of winning, if it ends in one way. Games under the same rules share a table."""
    players, store = quick_seating(method.players), Store(workers)

    @functools.cache
    def chances(rules: Rules, start: Standing) -> WinChances | None:
        try:
            return win_chances(players, rules, start, seed=method.seed, seconds=_SECONDS_FOR_CHANCES, store=store)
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
    found: DealFindings, deal: Replayed, standing: Standing | None, valuer: Valuer, workers: Workers
) -> tuple[DealFindings, list[Estimate]]:
    """A deal's findings with its decisions, and the worth of each team's cards."""
    (asked, found.unvalued), cards = questions(deal, standing), [EXACTLY_ZERO] * len(TEAMS)
    found.decisions = list(workers.map(valuer.value, asked, valuer.method.seconds_for(len(asked))))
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
