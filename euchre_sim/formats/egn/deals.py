"""One deal of an EGN file, from any of the format's notations for calls and cards.

Besides real suits, a card may have a *generic* one: `t` for trump, `n` for next, `g` for a green suit (one of the other
colour) and `h` for the second green suit. `X` stands for an unknown rank or suit.
"""

import re
import reprlib
from collections.abc import Sequence
from itertools import chain

from euchre_sim.engine.cards import RANKS, SUITS
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import card_set, next_suit
from euchre_sim.formats.egn import schema
from euchre_sim.formats.egn.packed import unpacked
from euchre_sim.formats.recorded.game import EVERYONE, UNKNOWN_CALL, RecordedDeal, Swap, Unknown

_SUIT_SIGNS = str.maketrans("♣♦♠♥", SUITS, "\ufe0f")
_CARD = re.compile(r"([789NTJQKAX]|10)([CDSHXTNG])")
_BOWERS = {"R": "JT", "L": "JN"}
_DEFAULT_TRUMP = "S"  # for a deal of generic suits alone: with spades as trump, the green `h` can be hearts


def recorded_deal(deal: schema.Deal | str, place: str) -> RecordedDeal:
    """One of a file's deals. `place` is its JSON path, for errors."""
    deal = unpacked(deal, place) if isinstance(deal, str) else deal
    state, phases = deal.initial_state, deal.phases or []
    hands = [[*filter(None, hand or [])] for hand in state.player_cards or []]
    tricks = [trick for phase in phases for trick in phase.tricks or [] if trick]
    suit_letters = {_normalised(card)[-1:] for card in chain(*hands, *tricks)}
    offered = _normalised(state.up_card)[-1:]
    if offered == "T" and not suit_letters & set("CDS"):  # a scenario that names no real suit
        offered = _DEFAULT_TRUMP
    written = [call for phase in phases for call in phase.calls or []]
    calls = tuple(_call(call, offered, place, last=turn == len(written)) for turn, call in enumerate(written, 1))
    if _normalised(state.up_card) == "B" and len(calls) == 2 * len(EVERYONE) and calls[-1] != "pass":
        calls = calls[len(EVERYONE) :]  # the dealer's blind call, which the format can hold only in round 2
    trump = next((call for call in calls if call in tuple(SUITS)), None)
    generic = _generic_suits(trump or offered, suit_letters) if trump or offered == _DEFAULT_TRUMP else {}

    def known(cards: Sequence[str | None] | None) -> tuple[str, ...]:
        return tuple(name for card in cards or [] if (name := _card(card, generic, place)))

    exchanges = [exchange for phase in phases for exchange in phase.card_exchanges or []]
    swaps = tuple(
        Swap(
            player,
            gave=known([card for each in exchanges if each.sender == player for card in each.cards]),
            took=known([card for each in exchanges if _comes_from_kitty(each, player) for card in each.cards]),
        )
        for player in EVERYONE
        if any(player in (each.sender, each.receiver) for each in exchanges)
    )
    hands += [[]] * (len(EVERYONE) - len(hands))
    return RecordedDeal(
        dealer=state.dealer,
        upcard=_card(state.up_card, generic, place) or None,
        hands=tuple(tuple(_card(card, generic, place) or None for card in hand) for hand in hands),
        calls=calls,
        alone=any(phase.is_alone for phase in phases),
        lone_defender=next((phase.alone_defender for phase in phases if phase.alone_defender in EVERYONE), None),
        discard=next(iter(known([phase.discard for phase in phases])), None),
        tricks=tuple(tuple(_card(card, generic, place) for card in trick) for trick in tricks),
        swaps=swaps,
        kitty=known(state.kitty),
        leader=next((each for phase in phases for each in EVERYONE if phase.initial_lead in (each, str(each))), None),
    )


def _comes_from_kitty(exchange: schema.Exchange, player: int) -> bool:
    return exchange.receiver == player and exchange.sender not in EVERYONE


def _normalised(written: str | None) -> str:
    """A card or call in capitals, with letters for suit symbols and the bowers as generic jacks."""
    text = (written or "").strip().upper().translate(_SUIT_SIGNS)
    return _BOWERS.get(text, text)


def _call(written: str, offered: str, place: str, *, last: bool) -> str:
    """`pass`, a suit or `UNKNOWN_CALL`. An unknown call is a pass if the bidding went on after it."""
    call = _normalised(written)
    if call in ("PASS", "P") or (call == "X" and not last):
        return "pass"
    if call not in ("ORDER", "O", "N", "X", *SUITS):
        raise InputError(f"{reprlib.repr(written)} in `{place}` is no call. Write Pass, Order, s, h, d or c")
    suit = offered if call in ("ORDER", "O") else call
    return suit if suit in tuple(SUITS) else UNKNOWN_CALL


def _generic_suits(trump: str, letters: set[str]) -> dict[str, str]:
    """The real suits that each generic one may stand for, in a deal whose cards have these suit letters."""
    suits = {"T": trump, "N": next_suit(trump)}
    green = "".join(suit for suit in SUITS if suit not in suits.values())
    unnamed = [suit for suit in green if suit not in letters]
    hearts_go_by_another_letter = any(suit == "H" and letter in letters for letter, suit in suits.items())
    if "G" in letters and len(unnamed) == len(green) and hearts_go_by_another_letter:
        suits["H"] = green[1]
    return suits | {"G": unnamed[0] if unnamed else green}


def _card(written: str | None, generic: dict[str, str], place: str) -> str | Unknown:
    """A card's name, or the set of cards that a partly known one may be."""
    text = _normalised(written)
    if text in ("", "B"):
        return "BB" if text else Unknown()
    if not (found := _CARD.fullmatch(text)):
        raise InputError(f"{reprlib.repr(written)} in `{place}` is no card. Write cards as Jh, Ts or 9c")
    ranks = {"N": "9", "10": "T", "X": RANKS}.get(found[1], found[1])
    suits = generic.get(found[2], found[2] if found[2] in SUITS else SUITS)
    cards = {rank + suit for rank in ranks for suit in suits}
    if len(cards) == 1:
        return cards.pop()
    if text == "XX" or ranks not in RANKS:
        return Unknown()
    if text in ("XT", "XN") and generic:  # the left bower and Benny are trumps
        left = "J" + generic["N"]
        cards = cards | {left, "BB"} if text == "XT" else cards - {left}
    return Unknown(card_set(cards))
