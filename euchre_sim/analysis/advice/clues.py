"""Rejection sampling of layouts, by what the other seats' choices say about their cards.

A layout stays only if their strategies would have made the same bids, swaps, discards and lone defences in it. Cards
played only weigh it: a seat either plays as its strategy does, or is a person who now and then plays any legal card.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.layouts import LayoutDealer, Layouts, ListDealer, swap_choice
from euchre_sim.analysis.advice.position import Action, Position
from euchre_sim.engine.bidding import turns
from euchre_sim.engine.bits import Bits, count, first_nonempty
from euchre_sim.engine.cards import printed
from euchre_sim.engine.choices import BID_BITS, PASS, Decision
from euchre_sim.engine.hand import BATCH_ROWS, decide
from euchre_sim.engine.rng import Keys, draw, keys_for
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.errors import InputError
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.strategy import Strategy

STAND_IN = "standard"
DOUBT_OF_STRATEGIES, DOUBT_OF_PEOPLE = 0.01, 0.9  # the chance, before it has played a card, that a seat strays
STRAY_CARDS = 0.4  # the share of such a seat's cards; as a model of `standard`, the expert is that far out

_BID_NAMES = {bit: name for name, bit in BID_BITS.items()}
_SLOT_BITS = 18
_SCATTER = np.uint64(0x9E37_79B9_7F4A_7C15)
_PROBES = 256
_SECONDS_TO_CACHE = 0.002
_SECONDS_A_LAYOUT = 0.45e-6  # to deal it and look up its clues
_SMALLEST_BATCH = 1024
_WORTH_LISTING, _RARE = 150_000, 20  # layouts still to deal, in all and for each find, before every hand is listed
_LEAST_GAIN = 1.5  # in finds; lists lose where two seats' plays are best explained by the same cards
# Choices count as never made if a trial of this many layouts, or this long, finds too few that fit them.
_TRIAL_LAYOUTS, _TRIAL_SECONDS, _TRIAL_FINDS = 8 * BATCH_ROWS, 0.3, 8
_PILOT_LAYOUTS, _PILOT_SECONDS = 2048, 0.03  # in which to look for the layout that best explains the cards played


class Clue:
    """One seat's choices, read through a strategy. A seat has only some thousands of hands, so answers are cached."""

    def __init__(self, position: Position, actions: Sequence[Action], strategy: Strategy) -> None:
        self.position, self.actions, self.strategy = position, actions, strategy
        self.seat, self.decision = actions[0].seat, actions[0].decision
        self.seconds = 0.0  # nominal, spent on asking
        self._trust(strategy)

    def _trust(self, judge: Strategy) -> None:
        self.judge, self._seconds_each = judge, len(self.actions) * judge.decider(self.decision).seconds
        self.caches: bool | None = None  # which it does only for a judge that uses no chance
        self._keys, self._answers = np.zeros(0, np.uint64), np.zeros(0)

    def _recalled(self, layouts: Layouts, work_out: Callable[[Layouts], NDArray[Any]]) -> NDArray[Any]:
        """`work_out(layouts)`. Once it pays, and unless the judge uses chance, answers come from a hash table."""
        if self.caches is None and self.seconds + len(layouts) * self._seconds_each > _SECONDS_TO_CACHE:
            twice = layouts.take(np.tile(np.arange(min(len(layouts), _PROBES)), 2))
            probed = work_out(twice.replace(deal=twice.deal.replace(rng_seed=np.arange(len(twice), dtype=np.uint32))))
            self.caches = bool((probed == np.roll(probed, len(twice) // 2)).all())
            self._keys, self._answers = np.zeros(1 << _SLOT_BITS, np.uint64), np.zeros(1 << _SLOT_BITS, probed.dtype)
        if not self.caches:
            self.seconds += len(layouts) * self._seconds_each
            return work_out(layouts)
        keys = np.zeros(len(layouts), np.uint64)
        for cards in self._known(layouts):
            keys = (keys ^ cards) * _SCATTER
        slots = (keys >> np.uint64(64 - _SLOT_BITS)).astype(np.intp)
        answers, missed = self._answers.take(slots), np.flatnonzero(self._keys.take(slots) != keys)
        _, firsts, copies = np.unique(keys[missed], return_index=True, return_inverse=True)
        if len(new := missed[firsts]):
            self.seconds += len(new) * self._seconds_each
            answers[missed] = work_out(layouts.take(new))[copies]
            self._keys[slots[new]], self._answers[slots[new]] = keys[new], answers[new]
        return answers

    def _known(self, layouts: Layouts) -> list[Bits]:
        """The sets of cards, of all that differ between layouts, that the seat had seen."""
        has_discarded = self.seat == DEALER and self.decision in (Decision.DEFEND_ALONE, Decision.PLAY)
        return [
            layouts.deal.hands[self.seat - 1],
            layouts.deal.upcard,
            *([layouts.gave, layouts.deal.kitty] if self.seat == self.position.farmer else []),
            *([layouts.discard] if has_discarded else []),
            *(layouts.forgotten if self.decision is Decision.PLAY else []),
        ]


class CardClue(Clue):
    """All the cards that one other seat has played. None rules a layout out: an odd one shows that the seat strays."""

    def likelihood(self, layouts: Layouts, doubt: float) -> NDArray[np.float64]:
        """The chance, in each layout, that the seat would play just those cards."""

        def work_out(new: Layouts) -> NDArray[np.float64]:
            faithful, straying = np.ones((2, len(new)))
            actions = {action.step: action for action in self.actions}
            for step, table in enumerate(new.replaying(self.position, max(actions))):
                if step in actions:
                    as_usual = decide(table, [self.judge] * len(SEATS)) == new.choice(self.position, step, table)
                    faithful *= as_usual
                    straying *= (1 - STRAY_CARDS) * as_usual + STRAY_CARDS / count(table.legal)
            return np.asarray((1 - doubt) * faithful + doubt * straying)

        return self._recalled(layouts, work_out)


class ChoiceClue(Clue):
    """One bid, swap, discard or lone defence. It can be eased, if hardly any layout fits it."""

    seen = kept = 0
    is_ignored = False

    def relax(self) -> None:
        """Falls back on a stand-in's judgement, and then on none."""
        stand_in = load_strategy(STAND_IN)
        self.is_ignored = self.judge.decider(self.decision).definition == stand_in.decider(self.decision).definition
        self.seen = self.kept = 0
        self._trust(stand_in)

    @property
    def assumption(self) -> str | None:
        """A sentence that says how it was eased, if it was."""
        if self.judge is self.strategy and not self.is_ignored:
            return None
        instead = "the choice says nothing about its cards" if self.is_ignored else f"it chose as {STAND_IN} would"
        return (
            f"Seat {self.seat} ({self.strategy.name}) would never, or almost never, {self._deed}. "
            f"The advice assumes that {instead}."
        )

    def sift(self, layouts: Layouts) -> Layouts:
        """Those in which the judge makes the same choice."""
        if self.is_ignored or not len(layouts):
            return layouts
        chosen, made = self._recalled(layouts, self._chosen), self.actions[0].choice
        if self.decision is not Decision.DISCARD:
            fits = chosen == (swap_choice(layouts.deal.hands[self.seat - 1], layouts.gave) if made is None else made)
        elif self.position.voids[DEALER] or self.position.forgotten:
            fits = chosen == layouts.discard
        else:  # each unplayed card was as likely to be dealt as the discard, so the strategy's own may take its place
            layouts, fits = layouts.replace(discard=chosen), chosen & np.uint32(self.position.played[DEALER]) == 0
        self.seen += len(layouts)
        self.kept += int(fits.sum())
        return layouts.take(np.flatnonzero(fits))

    def _chosen(self, layouts: Layouts) -> Bits:
        """A discard comes as a printed card. A seat that cannot swap looks like one that passes."""
        table: Any = layouts.replayed(self.position, self.actions[0].step)
        chosen = decide(table, [self.judge] * len(SEATS))
        if self.decision is Decision.DISCARD:
            return printed(chosen, table.contract.trump)
        return first_nonempty(chosen, np.full_like(chosen, PASS))

    @property
    def _deed(self) -> str:
        step, *_, choice = self.actions[0]
        if self.decision is Decision.BID:
            round_ = turns(self.position.rules)[step].round
            return f"pass in round {round_}" if choice == PASS else f"bid {_BID_NAMES[choice or 0]}"
        if self.decision is Decision.SWAP:
            return "keep its cards" if choice == PASS else "swap"
        if self.decision is Decision.DEFEND_ALONE:
            return "decline to defend alone" if choice == PASS else "defend alone"
        return "keep the cards that it has played"


class Sampler:
    """Deals layouts and keeps those that fit the clues, which it eases if hardly any do.

    With a `doubt`, it keeps each with a chance in proportion to that of the cards played, so all count alike.
    """

    _stock: Layouts
    _to_list: Position | None = None  # while its hands may yet be listed

    def __init__(
        self,
        position: Position,
        seating: Sequence[Strategy],
        seed: int,
        doubt: float | None = None,
        deal: Callable[[Keys], Layouts] | None = None,
    ) -> None:
        self._deal, self._seed, self._doubt = deal or LayoutDealer(position).deal, seed, doubt or 0
        self._dealt = self._wasted = self._taken = 0  # layouts; failed trials waste them
        others = [action for action in position.actions if action.seat != position.seat and action.choice != 0]
        told = [action for action in others if action.decision not in (Decision.PLAY, Decision.NAME_TRUMP)]
        self._choices = [ChoiceClue(position, [action], seating[action.seat - 1]) for action in told]
        self._cards: list[CardClue] = []
        while not self._passes_trial():
            self._wasted = self._dealt
            if not (strict := [clue for clue in self._choices if clue.kept < clue.seen]):
                raise InputError("No deal fits this position. Check the cards played, those forgotten, and any swap.")
            min(strict, key=lambda clue: (clue.kept + 1) / (clue.seen + 2)).relax()
        by_seat = ([each for each in others if each.seat == seat and each.decision is Decision.PLAY] for seat in SEATS)
        cards = [CardClue(position, played, seating[played[0].seat - 1]) for played in by_seat if played]
        if cards and doubt is not None:
            # The likeliest layout of a pilot is always kept, so a card that no strategy would play costs no layouts.
            self._fill(_PILOT_LAYOUTS, self.seconds + _PILOT_SECONDS)
            self._cards = cards
            self._likeliest = self._likelihoods(self._stock).max()
            self._stock = self._thinned(self._stock)
        self._to_list = position if position.cards and not (position.farmer or position.forgotten or deal) else None

    @property
    def assumptions(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (clue.assumption for clue in self._choices))))

    @property
    def seconds(self) -> float:
        """The nominal time spent so far."""
        return self._dealt * _SECONDS_A_LAYOUT + self.seconds_of_clues

    @property
    def seconds_of_clues(self) -> float:
        """The part of it spent on asking strategies, which mostly ends once they have seen every hand."""
        return sum(clue.seconds for clue in (*self._choices, *self._cards))

    @property
    def seconds_a_find(self) -> float:
        """The nominal time that it takes to deal enough layouts for one to be kept."""
        return _SECONDS_A_LAYOUT * (self._dealt - self._wasted) / (self._taken + len(self._stock))

    def take(self, count: int, until: float = math.inf) -> Layouts:
        """That many new layouts, or as many as can be found before `seconds` reaches `until`."""
        self._fill(count, until)
        layouts, self._stock = map(self._stock.take, np.split(np.arange(len(self._stock)), [count]))
        self._taken += len(layouts)
        return layouts

    def _fill(self, count: int, until: float) -> None:
        while len(self._stock) < count and self.seconds < until:
            needed = (count - len(self._stock)) * (tries_a_find := self.seconds_a_find / _SECONDS_A_LAYOUT)
            if self._to_list and needed > max(_WORTH_LISTING, _RARE * count):
                dealer, self._to_list = ListDealer(self._to_list, self._weighed), None
                gain = len(dealer.deal(keys_for(0, np.arange(BATCH_ROWS)))) / BATCH_ROWS * tries_a_find
                if gain > _LEAST_GAIN and all(clue.caches is not False for clue in (*self._choices, *self._cards)):
                    self._deal, self._cards = dealer.deal, []
                    self._wasted, self._taken = self._dealt, 1 - len(self._stock)  # the rate of finds starts afresh
            self._stock = self._stock.followed_by(self._draw(int(np.clip(needed, _SMALLEST_BATCH, BATCH_ROWS))))

    def _weighed(self, seat: int, layouts: Layouts) -> tuple[Layouts, NDArray[np.float64]]:
        """Those that fit one seat's choices, and the likelihood of its cards in each."""
        for clue in (*self._choices, *self._cards):
            clue.seconds += _SECONDS_TO_CACHE * (clue.caches is None)  # so that it finds out whether it can
            sifted = clue.sift(layouts) if clue.seat == seat and isinstance(clue, ChoiceClue) else layouts
            layouts = sifted if clue.caches else layouts
        weights = (clue.likelihood(layouts, self._doubt) for clue in self._cards if clue.seat == seat)
        return layouts, next(weights, np.ones(len(layouts)))

    def _likelihoods(self, layouts: Layouts) -> NDArray[np.float64]:
        return np.asarray(np.prod([clue.likelihood(layouts, self._doubt) for clue in self._cards], axis=0))

    def _thinned(self, layouts: Layouts) -> Layouts:
        lots = draw(layouts.deal.rng_seed.astype(np.uint64), "reading") / 2.0**64
        return layouts.take(np.flatnonzero(lots * self._likeliest <= self._likelihoods(layouts)))

    def _passes_trial(self) -> bool:
        began, until = self._wasted, self.seconds + _TRIAL_SECONDS
        self._stock = self._draw(_SMALLEST_BATCH)
        while len(self._stock) < _TRIAL_FINDS and self._dealt - began < _TRIAL_LAYOUTS and self.seconds < until:
            self._stock = self._stock.followed_by(self._draw(min(self._dealt - began, BATCH_ROWS)))
        return len(self._stock) >= _TRIAL_FINDS

    def _draw(self, count: int) -> Layouts:
        layouts = self._deal(keys_for(self._seed, np.arange(self._dealt, self._dealt + count), "layouts"))
        self._dealt += count
        for clue in sorted(self._choices, key=_turn_to_sift):
            layouts = clue.sift(layouts)
        return self._thinned(layouts) if self._cards and len(layouts) else layouts


def _turn_to_sift(clue: ChoiceClue) -> int:
    """A call says the most, so it is tried first. Then come the passes, and then what followed the bidding."""
    return clue.actions[0].choice == PASS if clue.decision in (Decision.SWAP, Decision.BID) else 2
