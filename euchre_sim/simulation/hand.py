"""One hand at one table: the rules, a deal and a list of named choices. Every front end steps the engine through it.

Choices are named as in `legal_choices`: `pass`, `H alone`, `JD`, `alone`, or a farmer's `9C TC 9D`. A deal may leave
cards out, as a position or a record does. A seat whose cards are unknown may then play any card that it could hold.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeVar, cast

import numpy as np

from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Bits
from euchre_sim.engine.cards import CARD_BITS, CARD_NAMES, SUITS, TRUMP, card_names, names_by_bit, ranked
from euchre_sim.engine.choices import BID_BITS, DEFENCE_BITS, Decision
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import HAND_SIZE, Deal
from euchre_sim.engine.hand import HandState, Seating, decide
from euchre_sim.engine.naming import legal_choices
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, NOBODY, SEATS
from euchre_sim.engine.tricks import PLACES
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import SUIT_NAMES

FACE_DOWN = "?"  # a discard or a swap whose cards were not seen

_Hand = TypeVar("_Hand", bound="Hand")


class Move(NamedTuple, Generic[_Hand]):
    """A choice, and the hand as it stood when the choice was made."""

    before: _Hand
    choice: str


class Step(NamedTuple):
    """One `apply` of the engine, for replaying a hand on other deals."""

    table: HandState
    bit: int | None  # 0 where nobody was asked; None for a choice made face down


def one(bits: int) -> Bits:
    """A set of bits as a batch of one table."""
    return np.array([bits], np.uint32)


def known_deal(hands: Sequence[int], upcard: int, kitty: int = 0) -> Deal:
    """A deal of one table, from printed sets of cards. Whatever is unknown is left out."""
    return Deal(tuple(map(one, hands)), one(upcard), one(kitty), one(0))


@dataclass(frozen=True, eq=False, repr=False)
class Hand:
    """A hand at a moment when a seat must choose, or at its end. It never changes: each step gives a new one."""

    table: HandState
    moves: tuple[Move[Self], ...] = ()
    steps: tuple[Step, ...] = ()

    @classmethod
    def start(cls, deal: Deal, rules: Rules, score: Score | None = None, **fields: Any) -> Self:
        """Before the first choice. `fields` are those of a subclass."""
        return cls(Bidding.start(deal, rules, score), **fields)._past_idle_turns()

    def after(self, *choices: str, you: int = NOBODY) -> Self:
        """The checked step. The error for an impossible choice gives the cause, and calls the seat `you` "you"."""
        hand = self
        for choice in choices:
            if refusal := hand.refusal(choice, you):
                raise InputError(refusal)
            hand = hand.after_unchecked(choice)
        return hand

    def after_unchecked(self, choice: str) -> Self:
        """The step that was made at a real table, even a renege or a bid that the rules forbid."""
        bit = self._bit_of(choice)
        table = self.table.apply(one(bit or 0))
        if bit is None and isinstance(table, Bidding):
            table = table.replace(farmer=self.table.seat)
        moves, steps = (*self.moves, Move(self, choice)), (*self.steps, Step(self.table, bit))
        return replace(self, table=table, moves=cast(Any, moves), steps=steps)._past_idle_turns()

    def after_bids(self, bids: Sequence[str]) -> Self:
        """After bids as people list them, from seat 1. Nobody else swaps, and a bid on Benny names trump too."""
        hand = self
        while hand.decision is Decision.SWAP:
            hand = hand.after("pass")
        if hand.decision is Decision.NAME_TRUMP and bids:
            bids = bids[DEALER - 1 :] if list(bids[: DEALER - 1]) == ["pass"] * (DEALER - 1) else bids
            if not bids or bids[0] == "pass":
                raise InputError("With Benny turned up only the dealer bids, and must. Give that bid, as in --bids H.")
            hand = hand.after(bids[0][0])
        return hand.after(*bids)

    def after_defenders(self, lone_defender: int = NOBODY) -> Self:
        """After any defenders have been asked to play alone, when only that seat does."""
        hand = self
        while hand.decision is Decision.DEFEND_ALONE:
            hand = hand.after("alone" if hand.seat == lone_defender else "pass")
        if lone_defender and not (hand.contract and hand.contract.lone_defender[0] == lone_defender):
            raise InputError(
                f"Seat {lone_defender} cannot defend alone: that takes --defend-alone and an opponent's loner."
            )
        return hand

    def seen_by(self, seat: int) -> "Hand":
        """The same moment, with only the cards and choices that the seat has seen."""
        deal, mine = self.table.deal, [move for move in self.moves if move.before.seat == seat]
        swapped = any(before.decision is Decision.SWAP and choice != "pass" for before, choice in mine)
        hands = [int(deal.hands[each - 1][0]) * (each == seat) for each in SEATS]
        own = known_deal(hands, int(deal.upcard[0]), int(deal.kitty[0]) * swapped)
        seen, made = Hand.start(own, self.rules, self.table.score), {len(m.before.steps): m.choice for m in self.moves}
        while len(seen.steps) < len(self.steps):
            choice = made.get(len(seen.steps), "pass")  # nobody sees who could have swapped
            hidden = seen.decision in (Decision.SWAP, Decision.DISCARD) and choice != "pass" and seen.seat != seat
            seen = seen.after_unchecked(FACE_DOWN if hidden else choice)
        return seen

    @property
    def rules(self) -> Rules:
        return self.table.rules if isinstance(self.table, Bidding) else self.table.contract.rules

    @property
    def choices(self) -> tuple[str, ...]:
        """Those made so far."""
        return tuple(move.choice for move in self.moves)

    @property
    def finished(self) -> bool:
        return isinstance(self.table, Play) and self.table.finished

    @property
    def seat(self) -> int:
        """The seat in turn."""
        return int(self.table.seat[0])

    @property
    def decision(self) -> Decision:
        return self.table.decision

    @cached_property
    def legal(self) -> dict[str, int]:
        """The bit of each open choice, by name. Of cards, it has only those that the seat is known to hold."""
        return legal_choices(self.table.view(), 0)

    @property
    def round(self) -> int | None:
        """The round of bidding, while the bidding lasts."""
        return self.table.turn.round if isinstance(self.table, Bidding) else None

    @property
    def upcard(self) -> str:
        return CARD_NAMES[int(self.table.deal.upcard[0])]

    @property
    def contract(self) -> Contract | None:
        """The contract, once somebody has named trump."""
        return None if isinstance(self.table, Bidding) or not self.table.contract.made[0] else self.table.contract

    @property
    def trump(self) -> str | None:
        return SUITS[self.contract.trump[0]] if self.contract else None

    def held(self, seat: int) -> list[str]:
        """The cards that a seat is known to hold. One that sits out holds none once the play begins."""
        table = self.table
        if isinstance(table, Bidding):
            return card_names(int(table.hands[seat - 1][0]))
        first_seat = int(table.tricks.leaders[-1][0]) if isinstance(table, Play) else 1
        return card_names(int(table.hands[(seat - first_seat) % PLACES][0]), int(table.contract.trump[0]))

    def knows(self, seat: int) -> bool:
        """Whether all that seat's cards are known."""
        face_down = any(choice == FACE_DOWN and before.seat == seat for before, choice in self.moves)
        return int(self.table.deal.hands[seat - 1][0]).bit_count() == HAND_SIZE and not face_down

    def choice_of(self, seating: Seating) -> str:
        """What the strategy in turn would choose."""
        chosen = decide(self.table, seating)[0]
        return next(name for name, bit in self.legal.items() if bit == chosen)

    def refusal(self, choice: str, you: int = NOBODY) -> str | None:
        """A sentence that says why the choice is impossible, if it is."""
        who, it = ("You", "you") if self.seat == you else (f"Seat {self.seat}", "it")
        if choice in BID_BITS and not isinstance(self.table, Bidding) and self.decision is not Decision.DEFEND_ALONE:
            return f"The bidding was over before the last {choice!r}. It ends with the first call."
        if self.finished:
            return f"{choice} comes after the last trick."
        if choice == FACE_DOWN and self.decision in (Decision.SWAP, Decision.DISCARD):
            return None
        if isinstance(self.table, Play) and choice in CARD_BITS:
            cause = self._against_card(self.table, choice, it, you)
            return cause and f"{who} cannot have played {choice} to trick {self.table.tricks.number + 1}: {cause}."
        if choice in self.legal or (self.decision is Decision.SWAP and self._bit_of(choice)):
            return None
        if self.decision is Decision.DISCARD:
            who = who if self.seat == you else "The dealer"
            return f"{who} cannot have discarded {choice}: {it} held {' '.join(self.legal)}."
        if self.decision is Decision.BID:
            moment = f"in round {self.round} with {self.upcard} turned"
            return f"Seat {self.seat} cannot bid {choice!r} {moment}. It could bid: {', '.join(self.legal)}."
        return f"{who} cannot choose {choice!r} here. The choices are: {', '.join(self.legal)}."

    def _against_card(self, table: Play, card: str, it: str, you: int) -> str | None:
        """What rules out this play, if anything does."""
        for before, choice in self.moves:
            if card in choice.split():
                put_down = "you put it down" if before.seat == you else f"seat {before.seat} put it down"
                return "it was played already" if before.decision is Decision.PLAY else put_down
        if self.knows(self.seat):
            if card in self.legal:
                return None
            if card in (held := self.held(self.seat)):
                return f"{it} had to follow suit with {' or '.join(self.legal)}"
            return "you did not hold it" if self.seat == you else f"it held {' '.join(held)}"
        bit, deal, contract = CARD_BITS[card], table.deal, table.contract
        for seat, dealt in zip(SEATS, deal.hands, strict=True):
            if seat != self.seat and bit & int(dealt[0] | deal.kitty[0] * (contract.farmer[0] == seat)):
                return "it is in your hand" if seat == you else f"it is in seat {seat}'s hand"
        if bit == deal.upcard[0] and not (self.seat == DEALER and contract.picked_up[0]):
            return "the dealer took it" if contract.picked_up[0] else "nobody took the upcard"
        if (in_rank := ranked(one(bit), contract.trump)[0]) & table.tricks.voids[table.tricks.place][0]:
            return f"it did not follow {'trump' if in_rank & TRUMP else SUIT_NAMES[card[1]]} earlier"
        return None

    def _bit_of(self, choice: str) -> int | None:
        if choice == FACE_DOWN:
            return None
        if self.decision is Decision.SWAP:  # its cards may come in any order
            return sum(bit for name, bit in self.legal.items() if sorted(name.split()) == sorted(choice.split()))
        if isinstance(self.table, Bidding):
            return BID_BITS[choice]
        if self.decision is Decision.DEFEND_ALONE:
            return DEFENCE_BITS[choice]
        return next(bit for bit, name in names_by_bit(int(self.table.contract.trump[0])).items() if name == choice)

    def _past_idle_turns(self) -> Self:
        """Skips the engine's turns on which nobody is asked."""
        table, steps = self.table, list(self.steps)
        while _is_idle(table):
            steps.append(Step(table, 0))
            table = table.apply(one(0))
        return self if table is self.table else replace(self, table=table, steps=tuple(steps))


def _is_idle(table: HandState) -> bool:
    if isinstance(table, Play):
        return not table.finished and bool(table.contract.sits_out(table.seat)[0])
    return not table.legal[0]
