"""Users' Python strategies in all four seats, on one core."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, scaled, timed

BIDDING = """
def bid(view):
    return next((bid for bid in view.legal if len(bid) == 1 and len(view.trumps(bid)) >= 3), view.legal[0])
"""
CARD_PLAY = """
def discard(view):
    return min(view.legal, key=view.strength)

def play(view):
    return (min if view.trick else max)(view.legal, key=view.strength)
"""
BATCHED = """
import numpy as np
from euchre_sim.batched import *

@batched
def bid(view):
    wanted = np.zeros_like(view.legal)
    for number in range(4):
        suit = np.full(len(view), number, np.uint8)
        wanted |= calls_of(suit) & when(count(ranked(view.hand, suit) & TRUMP) >= 3)
    return first_nonempty(lowest(wanted & view.legal & WITH_PARTNER), view.legal & PASS, lowest(view.legal))

@batched
def discard(view):
    return weakest(view.legal)

@batched
def play(view):
    return weakest(view.legal) if view.tricks.place else strongest(view.legal)
"""


def figures(scale: float) -> Iterator[Figure]:
    whole = _hands_a_second(BIDDING + CARD_PLAY, scaled(100_000, scale))
    yield Figure("Plain: bids, discards and plays", whole, "hands/s", at_least=5000)
    bidder = _hands_a_second(BIDDING, scaled(400_000, scale))
    yield Figure("Plain: only bids", bidder, "hands/s")
    yield Figure("  against the first", bidder / whole, "times", at_least=3)
    yield Figure("Batched: bids, discards and plays", _hands_a_second(BATCHED, scaled(10_000_000, scale)), "hands/s")


def _hands_a_second(text: str, hands: int) -> float:
    Path("mine.py").write_text(text)
    teams = ("--strategy", "mine.py", "--against", "mine.py")
    return hands / timed("run", *teams, "--hands", hands, "--jobs", 1, "--no-save").seconds
