"""A position: what one seat knows when it must decide, and what it has forgotten."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.cards import BENNY, CARD_BITS, SUITS, card_names, names_by_bit, suit_of
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.games import Standing
from euchre_sim.engine.hand import HandState
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.engine.views import BidView
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import UNKNOWN, is_unknown, possible_cards
from euchre_sim.simulation.hand import FACE_DOWN, Hand, known_deal, one

MAX_FORGOTTEN = 8  # each makes a layout that fits about three times as rare

_MAX_TRIES = 2000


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
        begun = len(self.table.tricks.leaders) if isinstance(self.table, Play) else 1
        tricks: list[list[tuple[int, str]]] = [[] for _ in range(begun)]
        for before, card in self.hand.moves:
            if isinstance(before.table, Play):
                possible = self.forgotten.get(len(before.steps))
                name = _forgotten_name(possible, before.trump) if possible else card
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
            suit_led = possible_cards(_forgotten_name(possible_cards(trick[0][1], trump), trump), trump)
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


def with_stand_ins(hand: Hand, seat: int, names: Sequence[str]) -> tuple[Hand, dict[int, int]]:
    """The hand after those cards, found by backtracking, and what each forgotten one may be, by step.

    Who won a trick follows from where the seat's own card falls in the next, so any stand-ins that fit will do.
    """
    forgotten = [name for name in names if is_unknown(name)]
    if not forgotten:
        return hand.after(*names, you=seat), {}
    if len(forgotten) > MAX_FORGOTTEN:
        raise InputError(f"{len(forgotten)} cards are forgotten, and at most {MAX_FORGOTTEN} may be.")
    dead_ends: list[tuple[int, str]] = []

    def replays(hand: Hand, done: int) -> Iterator[Hand]:
        if len(dead_ends) > _MAX_TRIES:
            return
        if done == len(names):
            if hand.seat == seat or hand.finished:
                yield hand
            dead_ends.append((done, f"It is seat {hand.seat}'s turn, not seat {seat}'s. Give --played up to yours."))
            return
        cards, refusal = _candidates(hand, seat, names[done], names)
        dead_ends.extend([(done, refusal)] if refusal else [])
        for card in cards:
            yield from replays(hand.after_unchecked(card), done + 1)

    if (found := next(replays(hand, 0), None)) is None:
        raise InputError(max(dead_ends, key=lambda dead_end: dead_end[0])[1])
    steps = [len(before.steps) for before, _ in found.moves[len(hand.moves) :]]
    told = zip(steps, names, strict=True)
    return found, {step: possible_cards(name, hand.trump) for step, name in told if is_unknown(name)}


def _candidates(hand: Hand, seat: int, name: str, named: Sequence[str]) -> tuple[list[str], str | None]:
    """The cards worth trying for a name, or why there are none. The lowest and highest of a suit stand for the rest."""
    if not is_unknown(name) or hand.finished:
        return ([], refusal) if (refusal := hand.refusal(name, seat)) else ([name], None)
    table, trump = hand.table, hand.trump
    assert isinstance(table, Play)
    trick = table.tricks.number + 1
    if hand.seat == seat:
        return [], f"Your own card in trick {trick} cannot be {name}. Say which it was."
    by_rank = dict(sorted(names_by_bit(int(table.contract.trump[0])).items()))
    free = set(card_names(possible_cards(name, trump))) - set(named) - (set() if hand.rules.benny else {"BB"})
    bits = [bit for bit, card in by_rank.items() if card in free and not hand.refusal(card)]
    suits = [list(suit) for _, suit in itertools.groupby(bits, lambda bit: (bit.bit_length() - 1) // 8)]
    suits.sort(key=lambda suit: not suit[0] & int(table.tricks.suit_led[0]))  # following suit shows no void
    cards = list(dict.fromkeys(by_rank[suit[end]] for suit in suits for end in (0, -1)))
    return cards, None if cards else f"Seat {hand.seat} cannot have played {name} to trick {trick}: it can hold none."


def _forgotten_name(cards: int, trump: str | None) -> str:
    """`?C` if all those cards play as clubs, and otherwise `?`."""
    names = (UNKNOWN + suit for suit in SUITS)
    return next((name for name in names if not cards & ~possible_cards(name, trump)), UNKNOWN)
