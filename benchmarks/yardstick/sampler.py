"""A search player to measure card play against: it solves 30 layouts of the unseen cards for every card it plays.

    euchre-sim run --strategy standard --against benchmarks/yardstick/sampler.py --hands 20k

It is a plain Python strategy file, and leaves bids and discards to `standard`.
It knows the default rules and stick-the-dealer, draws nothing from the bidding, and needs a C compiler.
"""

import ctypes
import functools
import subprocess
import tempfile
from pathlib import Path
from typing import Any

LAYOUTS = 30
SAME_COLOUR = {"S": "C", "C": "S", "H": "D", "D": "H"}


@functools.cache
def _search() -> Any:
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "sampler.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, Path(__file__).with_suffix(".c")], check=True)
        search = ctypes.CDLL(str(built)).sampled_card
    search.restype = ctypes.c_uint32
    search.argtypes = [ctypes.c_uint32] * 3 + [ctypes.POINTER(ctypes.c_uint32)] + [ctypes.c_int] * 5
    return search


@functools.cache
def _bits(trump: str) -> dict[str, int]:
    trumps = [rank + trump for rank in "9TQKA"] + ["J" + SAME_COLOUR[trump], "J" + trump]
    suits = [[rank + suit for rank in "9TJQKA" if rank + suit not in trumps] for suit in "SHDC" if suit != trump]
    return {card: 1 << 8 * byte + rank for byte, suit in enumerate([*suits, trumps]) for rank, card in enumerate(suit)}


def play(view: Any) -> str:
    if len(view.legal) == 1:
        return view.legal[0]
    bits = _bits(view.trump)
    plays = [bits[card] for _, card in view.plays]
    known = {*view.hand, *(card for _, card in view.plays), view.upcard, view.discard}
    maker = view.maker - 1
    sitting = 1 << (maker + 2) % 4 if view.alone else 0
    dealer_picked_up = view.round == 1 and not sitting & 1 << 3
    choice = _search()(
        sum(bits[card] for card in view.hand),
        sum(bit for card, bit in bits.items() if card not in known),
        bits[view.upcard] if dealer_picked_up else 0,
        (ctypes.c_uint32 * 20)(*plays),
        len(plays),
        (view.plays[0][0] if plays else view.seat) - 1,
        maker,
        sitting,
        LAYOUTS,
    )
    return next(card for card in view.legal if bits[card] == choice)
