"""One deal of an EGN file, from any of the format's notations for calls and cards.

Besides real suits, a card may have a *generic* one: `t` for trump, `n` for next, `g` for a green suit (one of the other
colour) and `h` for the second green suit. `X` stands for an unknown rank or suit.

A *packed* deal is bits in base 64, in versions 0 to 3. The format's prose has its suits in alphabetical order, and
three bits for the dealer in every version. Its files have the order below, and two bits in versions 0 and 1.
"""

import base64
import re
import reprlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from euchre_sim.engine.cards import RANKS, SUITS
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import PLAYERS
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import card_set, next_suit
from euchre_sim.formats.egn.schema import EgnDeal, InitialState, Phase
from euchre_sim.formats.recorded.game import EVERYONE, UNKNOWN_CALL, RecordedDeal, Swap, Unknown

_SUIT_SIGNS = str.maketrans("♣♦♠♥", SUITS, "\ufe0f")
_CARD = re.compile(r"([789NTJQKAX]|10)([CDSHXTNG])")
_BOWERS = {"R": "JT", "L": "JN"}
_DEFAULT_TRUMP = "S"  # for a deal of generic suits alone: with spades as trump, the green `h` can be hearts
_PACKED_SUITS = "shcd"
_PACK = [rank + suit for rank in RANKS for suit in _PACKED_SUITS]


def recorded_deal(deal: EgnDeal | str, place: str) -> RecordedDeal:
    """One of a file's deals. `place` is its JSON path, for errors."""
    deal = _unpacked(deal, place) if isinstance(deal, str) else deal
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
    from_kitty = [each for each in exchanges if each.sender not in EVERYONE]
    swaps = tuple(
        Swap(
            player,
            gave=known([card for each in exchanges if each.sender == player for card in each.cards]),
            took=known([card for each in from_kitty if each.receiver == player for card in each.cards]),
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


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._bits, self._at = "".join(f"{byte:08b}" for byte in data), 0

    def number(self, width: int) -> int:
        self.skip(width)
        return int(self._bits[self._at - width : self._at], 2)

    def skip(self, width: int) -> None:
        self._at += width
        _expect(self._at <= len(self._bits))

    def one_of(self, among: Sequence[str]) -> str:
        return among[self.number(max((len(among) - 1).bit_length(), 1))]

    @property
    def rest(self) -> str:
        """Without the zeros that fill the last byte."""
        return self._bits[self._at :].rstrip("0")


def _unpacked(text: str, place: str) -> EgnDeal:
    for read in (_packed_deal, _deal_of_version_0):  # version 0 has no header, so its first bits may look like one
        with suppress(ValueError, IndexError):
            return read(_Bits(base64.urlsafe_b64decode(text.strip().rstrip("=") + "===")))
    raise InputError(
        f"the packed deal at `{place}` is damaged, stops in the middle of the bidding or a trick, or is not for four "
        "players and 24 cards. Get the game as plain EGN"
    )


def _expect(holds: bool) -> None:
    if not holds:
        raise ValueError


def _packed_deal(bits: _Bits) -> EgnDeal:
    version = bits.number(4)
    dealer = bits.number(2 if version == 1 else 3)
    _expect(version in (1, 2, 3) and dealer < PLAYERS)
    if version > 1:
        _expect((bits.number(3), bits.number(2)) == (PLAYERS - 1, 0))  # the players less one, and the lowest rank
    state = InitialState(dealer, upcard := bits.one_of(_PACK))
    if version > 2 and bits.number(1):
        state.player_cards = [[bits.one_of(_PACK) for _ in range(bits.number(4))] for _ in range(PLAYERS)]
    phase = Phase()
    for _ in range(bits.number(3)):
        if bits.number(1):
            _read_tricks(bits, phase, bits.number(3))
        else:
            _read_bidding(bits, phase, upcard, version)
        for _ in range(bits.number(1) and bits.number(8)):  # annotations: an index, and texts that give their length
            bits.skip(8)
            for _ in range(bits.number(8)):
                bits.skip(8 * bits.number(16))
    has_side_lines = bits.number(1)
    _expect(bits.rest.endswith("101") if has_side_lines else bits.rest == "101")
    return EgnDeal(state, [phase])


def _deal_of_version_0(bits: _Bits) -> EgnDeal:
    state, phase = InitialState(bits.number(2), upcard := bits.one_of(_PACK)), Phase()
    _read_bidding(bits, phase, upcard, 0)
    _read_tricks(bits, phase, TRICKS if bits.rest else 0)
    _expect(not bits.rest)
    return EgnDeal(state, [phase])


def _read_bidding(bits: _Bits, phase: Phase, upcard: str, version: int) -> None:
    first_round, second_round = ["Pass", "Order"], ["Pass", *_PACKED_SUITS.replace(upcard[1], "")]
    phase.calls = []
    while len(phase.calls) < 2 * PLAYERS and set(phase.calls) <= {"Pass"}:
        phase.calls.append(bits.one_of(first_round if len(phase.calls) < PLAYERS else second_round))
    phase.is_alone = bool(bits.number(1))
    if version > 1 and phase.is_alone and bits.number(1):
        phase.alone_defender = bits.number(3)
    if version > 2 and bits.number(1):
        phase.discard = bits.one_of(_PACK)


def _read_tricks(bits: _Bits, phase: Phase, count: int) -> None:
    """Each card is its place among those not yet played."""
    left, players = list(_PACK), PLAYERS - bool(phase.is_alone) - (phase.alone_defender is not None)
    phase.tricks = [[left.pop(left.index(bits.one_of(left))) for _ in range(players)] for _ in range(count)]
