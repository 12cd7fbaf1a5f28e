"""Cards that others played and nobody remembers. Each gets a stand-in, with which the hand could have gone as told.

Who won a trick follows from where the asker's own card falls in the next, so any stand-ins that fit give the right one.
"""

import itertools
from collections.abc import Iterator, Sequence

from euchre_sim.engine.cards import SUITS, card_names, names_by_bit
from euchre_sim.engine.play import Play
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import UNKNOWN, is_unknown, possible_cards
from euchre_sim.simulation.hand import Hand

MAX_FORGOTTEN = 8  # each makes a layout that fits about three times as rare

_MAX_TRIES = 2000


def with_stand_ins(hand: Hand, seat: int, names: Sequence[str]) -> tuple[Hand, dict[int, int]]:
    """The hand after those cards, found by backtracking, and what each forgotten one may be, by step."""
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


def forgotten_name(cards: int, trump: str | None) -> str:
    """`?C` if all those cards play as clubs, and otherwise `?`."""
    names = (UNKNOWN + suit for suit in SUITS)
    return next((name for name in names if not cards & ~possible_cards(name, trump)), UNKNOWN)
