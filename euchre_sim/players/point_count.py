"""The point-count bidder: count the hand, and bid when the count reaches the seat's threshold."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Bits, first_nonempty, when
from euchre_sim.engine.cards import Suits, rank_of, ranked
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
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.seats import DEALER, DEALERS_PARTNER
from euchre_sim.engine.views import BidView, PlayView
from euchre_sim.players import score_habits
from euchre_sim.players.counting import TOO_FEW_TRUMPS, Counts, HandCounter, units
from euchre_sim.players.discarding import best_discard, best_swap
from euchre_sim.players.settings import RANK_WORDS, Settings

_RULED_OUT = 2 * TOO_FEW_TRUMPS


@dataclass(frozen=True)
class Appraisal(Batch):
    """A hand's best suit and its counts. Thresholds play no part, so one appraisal serves a whole sweep of them."""

    suit: Suits
    count: Counts
    lone_count: Counts


class PointCount:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.settings,)  # the tables are quicker to rebuild than to send

    @cached_property
    def count_hand(self) -> HandCounter:
        return HandCounter(self.settings)

    @property
    def policies(self) -> dict[Decision, Policy]:
        return {
            Decision.SWAP: self.swap,
            Decision.NAME_TRUMP: self.name_trump,
            Decision.BID: self.bid,
            Decision.DEFEND_ALONE: self.defend_alone,
        }

    def bid(self, view: BidView) -> Bits:
        return self.bid_on(self.appraise(view), view)

    def appraise(self, view: BidView) -> Appraisal:
        return self._appraise_upcard(view) if view.round == 1 else self._appraise_other_suits(view)

    def threshold_keys(self, round_: int, seat: int) -> tuple[str, str]:
        """The settings that decide this turn: with a partner, and alone."""
        verb = "order" if round_ == 1 else "call"
        return f"{verb}.seat{seat}", f"{verb}_alone.seat{seat}"

    def bid_on(self, appraisal: Appraisal, view: BidView) -> Bits:
        least, least_alone = map(self._units, self.threshold_keys(view.round, view.seat))
        lone_hand = appraisal.lone_count >= least_alone
        if score_habits.apply_to(view):
            worth_it, alone = score_habits.adjusted(self.settings, view, appraisal.count, least, lone_hand)
        else:
            worth_it, alone = appraisal.count >= least, lone_hand
        wanted = or_pass(call(appraisal.suit, alone), worth_it | lone_hand)
        if (wanted & view.legal).min(initial=1):
            return wanted
        # A rule forbids some of these bids. There a lone hand goes alone, and any other passes if it may.
        legal = view.legal & (calls_of(appraisal.suit) | PASS)
        return first_nonempty(legal & wanted, legal & ALONE & when(lone_hand), legal & PASS, legal & WITH_PARTNER)

    def swap(self, view: BidView) -> Bits:
        return best_swap(view) if self.settings["farmers_swap"] else view.legal & PASS

    def name_trump(self, view: BidView) -> Bits:
        return view.legal & np.uint32(BID_BITS[str(self.settings["benny_suit"])])

    def defend_alone(self, view: PlayView) -> Bits:
        return or_pass(view.legal & DEFEND_ALONE, self.count_hand(view.hand) >= self._units("defend_alone"))

    def _appraise_upcard(self, view: BidView) -> Appraisal:
        (suit,) = view.suits_on_offer()
        bonus = self._units(f"bonus.round1.seat{view.seat}")
        if view.seat == DEALER:
            six_cards = ranked(view.hand | view.upcard, suit)
            count = self.count_hand(six_cards ^ best_discard(six_cards)) + bonus
            return Appraisal(suit, count, count)
        own = self.count_hand(ranked(view.hand, suit)) + bonus
        to_partner = view.seat == DEALERS_PARTNER
        values = [self._units(f"upcard.{'partner' if to_partner else 'opponent'}.{word}") for word in RANK_WORDS]
        count = own + np.array(values, np.int32).take(rank_of(view.upcard), mode="wrap")
        return Appraisal(suit, count, own if to_partner else count)

    def _appraise_other_suits(self, view: BidView) -> Appraisal:
        """Next wins a tie. A suit that is not legal, as after a pass line, comes last."""

        def counted(suit: Suits, kind: str) -> Counts:
            ruled_out: Counts = (view.legal & calls_of(suit) == 0) * np.int32(_RULED_OUT)
            return self.count_hand(ranked(view.hand, suit)) + ruled_out + self._units(f"{kind}.seat{view.seat}")

        suit, *crossings = view.suits_on_offer()
        count = counted(suit, "next")
        for crossing in crossings:
            crossing_count = counted(crossing, "crossing")
            suit = suit ^ ((suit ^ crossing) * (crossing_count > count))
            count = np.maximum(count, crossing_count)
        count = count + self._units(f"bonus.round2.seat{view.seat}")
        return Appraisal(suit, count, count)

    def _units(self, key: str) -> int:
        return units(self.settings[key])
