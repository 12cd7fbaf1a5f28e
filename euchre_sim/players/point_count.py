"""The point-count bidder: count the hand, and bid when the count reaches the seat's threshold."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bidding import Turn, limits_bids
from euchre_sim.engine.bits import Bits, Flags, count, first_nonempty, look_up, when
from euchre_sim.engine.cards import LEFT_BOWER, RIGHT_BOWER, TRUMP, Suits, rank_of, ranked, suit_of
from euchre_sim.engine.choices import (
    ALONE,
    BID_BITS,
    DEFEND_ALONE,
    PASS,
    WITH_PARTNER,
    Decision,
    call,
    calls_of,
    or_pass,
)
from euchre_sim.engine.hand import Policy, formula
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points
from euchre_sim.engine.scoring import EUCHRE_POINTS, MARCH_POINTS
from euchre_sim.engine.seats import DEALER, DEALERS_PARTNER, everywhere
from euchre_sim.engine.tape import is_stand_in
from euchre_sim.engine.views import BidView, PlayView
from euchre_sim.players.bid_tables import WITHOUT_DISCARD, Answers, Tabulated, all_answers, table_for
from euchre_sim.players.counting import TOO_FEW_TRUMPS, Counts, HandCounter, units
from euchre_sim.players.holdings import best_discard, best_swap
from euchre_sim.players.settings import RANK_WORDS, THRESHOLDS, Settings, Value

_RULED_OUT = 2 * TOO_FEW_TRUMPS
_SUIT_BITS = 2
_PATIENCE = 3  # counting is quick, so it waits this many times as long as other bidders to fill a table
_STOPPERS = (RIGHT_BOWER, LEFT_BOWER, LEFT_BOWER >> np.uint32(1))  # of a loner, with no guard, one and two


@dataclass(frozen=True)
class Appraisal(Batch):
    """A hand's best suit and its counts. Thresholds play no part, so one appraisal serves a whole sweep of them."""

    suit: Suits
    count: Counts
    lone_count: Counts


class PointCount:
    """A bidder's policies, made from its settings."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_count, (tuple(self.settings.items()),)

    @property
    def count_hand(self) -> HandCounter:
        return _counter(self._values)

    @property
    def sees_score(self) -> bool:
        return any(value for key, value in self.settings.items() if key.startswith("score."))

    @cached_property
    def policies(self) -> dict[Decision, Policy]:
        return {
            Decision.SWAP: self.swap,
            Decision.NAME_TRUMP: self.name_trump,
            Decision.BID: Tabulated(self.bid, repr(self.settings), not self.sees_score, WITHOUT_DISCARD, _PATIENCE),
            Decision.DEFEND_ALONE: self.defend_alone,
        }

    @formula
    def bid(self, view: BidView) -> Bits:
        return self.bid_on(self.appraise(view), view)

    def bid_among(self, view: BidView) -> Bits:
        """The bid when some suits are ruled out, which no table of answers knows of."""
        return self.bid_on(self.appraise(view, by_table=False), view)

    def appraise(self, view: BidView, *, by_table: bool = True) -> Appraisal:
        table = table_for(view, self._values, self._answers, _PATIENCE) if by_table else None
        found = self._suit_and_count(view) if table is None else table.entries(view)
        suit, own = found.astype(np.uint8) & np.uint8(3), found >> _SUIT_BITS
        if view.round == 2 or view.seat == DEALER:
            return Appraisal(suit, own, own)
        count = own + look_up(np.array(self.upcard_values(view.seat), np.int32), rank_of(view.upcard))
        return Appraisal(suit, count, own if view.seat == DEALERS_PARTNER else count)

    def upcard_values(self, seat: int) -> list[int]:
        """What ordering up each rank adds. The dealer counts the upcard among the cards instead."""
        taker = "partner" if seat == DEALERS_PARTNER else "opponent"
        return [self._units(f"upcard.{taker}.{word}") * (seat != DEALER) for word in RANK_WORDS]

    def bonus(self, call: str, seat: int) -> int:
        """What is added to every hand for an `order`, a `next` or a `crossing`."""
        keys = ["bonus.round1"] if call == "order" else ["bonus.round2", call]
        return sum(self._units(f"{key}.seat{seat}") for key in keys)

    def threshold_keys(self, round_: int, seat: int) -> tuple[str, str]:
        """The settings that decide this turn: with a partner, and alone."""
        verb = "order" if round_ == 1 else "call"
        return f"{verb}.seat{seat}", f"{verb}_alone.seat{seat}"

    def bid_on(self, appraisal: Appraisal, view: BidView) -> Bits:
        least, least_alone = map(self._units, self.threshold_keys(view.round, view.seat))
        lone_hand = appraisal.lone_count >= least_alone
        if view.score is not None and view.score.hands_left is None:  # there is a winning score to heed
            worth_it, alone = _at_the_score(self.settings, view, appraisal.count, least, lone_hand)
        else:
            worth_it, alone = appraisal.count >= least, lone_hand
        wanted = or_pass(call(appraisal.suit, alone), worth_it | lone_hand)
        if _all_legal(wanted, view):
            return wanted & view.legal
        # Where a rule forbids that bid, a lone hand goes alone, and any other passes if it may.
        legal = view.legal & (calls_of(appraisal.suit) | PASS)
        return first_nonempty(legal & wanted, legal & ALONE & when(lone_hand), legal & PASS, legal & WITH_PARTNER)

    def swap(self, view: BidView) -> Bits:
        return best_swap(view) if self.settings["farmers_swap"] else view.legal & PASS

    def name_trump(self, view: BidView) -> Bits:
        return view.legal & np.uint32(BID_BITS[str(self.settings["benny_suit"])])

    @formula
    def defend_alone(self, view: PlayView) -> Bits:
        return or_pass(DEFEND_ALONE, self.count_hand(view.hand) >= self._units("defend_alone")) & view.legal

    @cached_property
    def _values(self) -> frozenset[tuple[str, Value]]:
        """The settings that an appraisal depends on."""
        return frozenset(item for item in self.settings.items() if item[0] not in THRESHOLDS)

    def _answers(self, turn: Turn, rules: Rules) -> Answers:
        return all_answers(self._suit_and_count, turn, rules, by_rank=(turn.round, turn.seat) == (1, DEALER))

    def _suit_and_count(self, view: BidView) -> Counts:
        """The best suit and its count, packed in one number. An upcard that another seat would take is left out."""
        if view.round == 2:
            suit, count = self._best_other_suit(view)
            return count << _SUIT_BITS | suit
        held = ranked(view.hand | view.upcard if view.seat == DEALER else view.hand, view.suit)
        count = self.count_hand(held ^ best_discard(held) if view.seat == DEALER else held)
        return (count + self.bonus("order", view.seat)) << _SUIT_BITS | view.suit

    def _best_other_suit(self, view: BidView) -> tuple[Suits, Counts]:
        """The best suit of round 2, and its count. Next wins a tie, and a suit that is ruled out comes last."""

        def counted(suit: Suits, kind: str) -> Counts:
            ruled_out: Counts = (view.legal & calls_of(suit) == 0) * np.int32(_RULED_OUT)
            return self.count_hand(ranked(view.hand, suit)) + ruled_out + self.bonus(kind, view.seat)

        suit, *crossings = view.suits_on_offer()
        count = counted(suit, "next")
        for crossing in crossings:
            crossing_count = counted(crossing, "crossing")
            suit = suit ^ ((suit ^ crossing) * (crossing_count > count))
            count = np.maximum(count, crossing_count)
        return suit, count

    def _units(self, key: str) -> int:
        return units(self.settings[key])


def _all_legal(bids: Bits, view: BidView) -> bool:
    """Whether all those bids are legal. On a tape only the rules can tell."""
    if is_stand_in(bids):
        return not limits_bids(Turn(view.decision, view.round, view.seat), view.rules)
    return bool(np.count_nonzero(bids & view.legal) == np.count_nonzero(view.legal))


@lru_cache(maxsize=64)  # of half a megabyte each
def _counter(values: frozenset[tuple[str, Value]]) -> HandCounter:
    return HandCounter(dict(values))


@lru_cache(maxsize=32)
def shared_count(settings: tuple[tuple[str, Value], ...]) -> PointCount:
    """The one point count with those settings. A worker keeps it from task to task, with its tables and tapes."""
    return PointCount(dict(settings))


def _at_the_score(settings: Settings, view: BidView, counts: Counts, least: int, lone: Flags) -> tuple[Flags, Flags]:
    """Whether to call, and whether alone, once the habits about the score have had their say."""
    assert view.score is not None
    we_need, they_need = (view.rules.game_to - points for points in view.score.seen_from(everywhere(view.seat, 1)))
    calls = counts >= least + _shift(settings, "we", we_need) + _shift(settings, "they", they_need)
    if settings["score.donate"] and (view.round, view.seat) == (1, 1):
        only_a_loner_wins = (they_need > EUCHRE_POINTS) & (they_need <= view.rules.lone_march_points)
        trumps = ranked(view.hand, suit_of(view.upcard)) & TRUMP
        stoppers = [(trumps & card != 0) & (count(trumps) > guards) for guards, card in enumerate(_STOPPERS)]
        calls |= (we_need == 1) & only_a_loner_wins & ~(stoppers[0] | stoppers[1] | stoppers[2])
    return calls, lone & (we_need > MARCH_POINTS) if settings["score.no_needless_loner"] else lone


def _shift(settings: Settings, team: str, need: Points) -> Counts:
    one, two = (np.int32(units(settings[f"score.{team}_need_{word}"])) for word in ("one", "two"))
    shift: Counts = (need == 1) * one + (need == 2) * two
    return shift
