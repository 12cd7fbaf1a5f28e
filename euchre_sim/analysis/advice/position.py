"""A position: what one seat knows when it must decide."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from euchre_sim.analysis.advice.forgotten import forgotten_name
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.cards import BENNY, CARD_BITS, suit_of
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import HandState
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.engine.views import BidView
from euchre_sim.formats.card_text import possible_cards
from euchre_sim.simulation.hand import FACE_DOWN, Hand, known_deal, one


class Action(NamedTuple):
    """One step of the engine, as the asker saw it."""

    step: int
    decision: Decision
    seat: int
    choice: int | None  # a bit; 0 if nobody was asked; None if it was made face down, or is forgotten


@dataclass(frozen=True, eq=False)
class Position:
    """A hand as one seat, the asker, has seen it. Cards are printed sets."""

    hand: Hand  # in which no other seat holds cards
    seat: int
    # Cards of others that nobody remembers: what each may be, by step. The hand has a stand-in in its place, with
    # which the right seat wins the trick.
    forgotten: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, hand: Hand) -> Self:
        """What the seat in turn knows of a hand. A dealer who names trump on a turned-up Benny has not looked yet."""
        if hand.decision is not Decision.NAME_TRUMP:
            return cls(hand.seen_by(hand.seat), hand.seat)
        farmers = [before.seat for before, choice in hand.moves if choice != "pass" and before.seat != DEALER]
        blind = Hand.start(known_deal([0] * len(SEATS), int(BENNY)), hand.rules, hand.table.score)
        while blind.decision is Decision.SWAP:
            blind = blind.after(FACE_DOWN if blind.seat in farmers else "pass")
        return cls(blind, DEALER)

    @property
    def table(self) -> HandState:
        return self.hand.table

    @property
    def rules(self) -> Rules:
        return self.hand.rules

    @property
    def decision(self) -> Decision:
        return self.hand.decision

    @property
    def choices(self) -> dict[str, int]:
        return self.hand.legal

    @property
    def cards(self) -> int:
        """The asker's five, as dealt."""
        return int(self.table.deal.hands[self.seat - 1][0])

    @property
    def upcard(self) -> int:
        return int(self.table.deal.upcard[0])

    @property
    def farmer(self) -> int:
        """The seat that swapped with the kitty, or nobody."""
        return int((self.table if isinstance(self.table, Bidding) else self.table.contract).farmer[0])

    @property
    def took(self) -> int:
        """What the asker took from the kitty."""
        return int(self.table.deal.kitty[0])

    @property
    def standing(self) -> Standing | None:
        if (score := self.table.score) is None:
            return None
        ours, theirs = score.seen_from(self.table.seat)
        return Standing(int(ours[0]), int(theirs[0]), score.hands_left)

    @property
    def steps(self) -> int:
        """How many steps of the engine lead here."""
        return len(self.hand.steps)

    @property
    def bids(self) -> list[tuple[int, str]]:
        """The seat and name of each bid so far."""
        return [(before.seat, bid) for before, bid in self.hand.moves if before.decision is Decision.BID]

    @cached_property
    def tricks(self) -> list[list[tuple[int, str]]]:
        """The seat and name of each card, with `?` or `?C` for a forgotten one. The last is the trick being played."""
        tricks: list[list[tuple[int, str]]] = (
            [[] for _ in self.table.tricks.leaders] if isinstance(self.table, Play) else [[]]
        )
        for before, card in self.hand.moves:
            if isinstance(before.table, Play):
                possible = self.forgotten.get(len(before.steps))
                name = forgotten_name(possible, before.trump) if possible else card
                tricks[before.table.tricks.number].append((before.seat, name))
        return tricks

    @cached_property
    def played(self) -> dict[int, int]:
        """The cards that each seat is known to have played."""
        known = [(seat, CARD_BITS.get(name, 0)) for trick in self.tricks for seat, name in trick]
        return {seat: sum(card for player, card in known if player == seat) for seat in SEATS}

    @cached_property
    def voids(self) -> dict[int, int]:
        """For each seat, every card of the suits that it surely lacks."""
        voids, trump = dict.fromkeys(SEATS, 0), self.hand.trump
        for trick in filter(None, self.tricks):
            suit_led = possible_cards(forgotten_name(possible_cards(trick[0][1], trump), trump), trump)
            for seat, name in trick:
                voids[seat] |= 0 if possible_cards(name, trump) & suit_led else suit_led
        return voids

    @cached_property
    def equals(self) -> dict[str, tuple[str, ...]]:
        """Each choice with those that equal it, itself among them, and cards from the lowest up.

        Cards of a suit are equal when no unseen card, and no card of this trick, lies between them.
        """
        view = self.table.view()
        if isinstance(view, BidView) or self.decision is Decision.DEFEND_ALONE:
            return {name: (name,) for name in self.choices}
        stand_ins = [self.hand.steps[step].bit or 0 for step in self.forgotten]
        dividers = int(view.unseen[0]) | sum(int(card[0]) for card in view.tricks.current) | sum(stand_ins)

        def gap_of(name: str) -> tuple[int, int]:
            """Its suit, and the dividers below it."""
            return int(suit_of(one(self.choices[name]))[0]), dividers & self.choices[name] - 1

        runs = (tuple(run) for _, run in itertools.groupby(reversed(self.choices), gap_of))
        return {name: run for run in runs for name in run}

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        return tuple(
            Action(step, table.decision, int(table.seat[0]), None if step in self.forgotten else bit)
            for step, (table, bit) in enumerate(self.hand.steps)
        )
