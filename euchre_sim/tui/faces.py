"""What a card is once trump is named, and how a person would hold a hand of them."""

import itertools
import os

from euchre_sim.display import wording
from euchre_sim.engine.cards import BENNY, LEFT_BOWER, RANKS, RIGHT_BOWER, SUITS, TRUMP, names_by_bit

RED_SUITS = "DH"
CROWN, STAR = "♛", "★"

_ROLES = {int(BENNY): "benny", int(RIGHT_BOWER): "right", int(LEFT_BOWER): "left"}


def suit_mark(suit: str) -> str:
    return _legible(wording.SUIT_SYMBOLS[suit])


def short_name(card: str) -> str:
    return _legible(wording.card(card))


def _legible(text: str) -> str:
    """The text with hollow red suits, if the terminal has no colour."""
    return text.replace("♥", "♡").replace("♦", "♢") if os.environ.get("NO_COLOR") else text


def role_of(card: str, trump: str | None) -> str | None:
    """A card's role: `benny`, `right`, `left` or `trump`, and None for a side card."""
    if trump is None:
        return "benny" if card == "BB" else None
    bit = _ranked(card, trump)
    return _ROLES.get(bit, "trump") if bit & int(TRUMP) else None


def suit_in_play(card: str, trump: str) -> str:
    return trump if role_of(card, trump) else card[1]


def arranged(cards: list[str], trump: str | None) -> list[str]:
    """The cards sorted for holding: trumps, then suits in alternating colours, each from its highest card."""
    trumps = sorted((card for card in cards if role_of(card, trump)), key=lambda card: -_ranked(card, trump or "C"))
    side = sorted((card for card in cards if card not in trumps), key=lambda card: -RANKS.index(card[0]))
    lead = [trump] if trump and trumps else []

    def clashes(suits: tuple[str, ...]) -> int:
        return sum((one in RED_SUITS) == (other in RED_SUITS) for one, other in itertools.pairwise([*lead, *suits]))

    order = min(itertools.permutations(sorted({card[1] for card in side})), key=clashes)
    return trumps + sorted(side, key=lambda card: order.index(card[1]))


def _ranked(card: str, trump: str) -> int:
    return next(bit for bit, name in names_by_bit(SUITS.index(trump)).items() if name == card)
