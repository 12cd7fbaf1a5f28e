"""A deal packed into bits and written in base 64, in versions 0 to 3.

The format's prose has the suits in alphabetical order, and three bits for the dealer in every version. Its files have
the order below, and two bits in versions 0 and 1.
"""

import base64
from collections.abc import Sequence
from contextlib import suppress

from euchre_sim.engine.cards import RANKS
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import PLAYERS
from euchre_sim.errors import InputError
from euchre_sim.formats.egn.schema import Deal, InitialState, Phase

_SUITS = "shcd"
_PACK = [rank + suit for rank in RANKS for suit in _SUITS]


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


def unpacked(text: str, place: str) -> Deal:
    for read in (_deal, _deal_of_version_0):  # version 0 has no header, so its first bits may look like one
        with suppress(ValueError, IndexError):
            return read(_Bits(base64.urlsafe_b64decode(text.strip().rstrip("=") + "===")))
    raise InputError(
        f"the packed deal at `{place}` is damaged, stops in the middle of the bidding or a trick, or is not for four "
        "players and 24 cards. Get the game as plain EGN"
    )


def _expect(holds: bool) -> None:
    if not holds:
        raise ValueError


def _deal(bits: _Bits) -> Deal:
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
    return Deal(state, [phase])


def _deal_of_version_0(bits: _Bits) -> Deal:
    state, phase = InitialState(bits.number(2), upcard := bits.one_of(_PACK)), Phase()
    _read_bidding(bits, phase, upcard, 0)
    _read_tricks(bits, phase, TRICKS if bits.rest else 0)
    _expect(not bits.rest)
    return Deal(state, [phase])


def _read_bidding(bits: _Bits, phase: Phase, upcard: str, version: int) -> None:
    first_round, second_round = ["Pass", "Order"], ["Pass", *_SUITS.replace(upcard[1], "")]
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
