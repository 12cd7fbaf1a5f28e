"""Example hands. Each is put to `hand`, and is shown only if `hand` agrees."""

from typing import Any

import euchre_sim
from results.study.setting import SEED, STRONGEST, Study
from results.study.writing import percent, side

LAYOUTS = 10_000

_SYMBOLS = str.maketrans({"S": "♠", "H": "♥", "D": "♦", "C": "♣", "T": "10"})


def shown(cards: str, upcard: str) -> str:
    return f"{cards.translate(_SYMBOLS)} with {upcard.translate(_SYMBOLS)} up"


def in_words(choice: str, seat: int) -> str:
    """A first-round choice, as `hand` or `decisions` names it."""
    if choice == "pass":
        return choice
    return "go alone" if choice.endswith("alone") else "pick up" if seat == 4 else "order"


def bid_or_pass(options: list[Any], seat: int, *, in_games: bool = False) -> tuple[bool, bool, str]:
    """Whether the best choice is a bid; whether it clearly beats the best of the other kind; and both in words."""
    best, *others = sorted(options, key=lambda option: float(option.behind))
    bids = best.choice != "pass"
    gap = next(option.behind for option in others if (option.choice != "pass") != bids)
    by = f"{percent(gap)} of games" if in_games else gap
    return bids, side(gap) > 0, f"{in_words(best.choice, seat)}, by {by}"


def checked(study: Study, cards: str, upcard: str, seat: int, *, bids: bool, **table: Any) -> str:
    """What `hand` says, which must clearly be a bid if the page says that the hand `bids`, and else a pass."""
    table = {"strategy": STRONGEST, "against": STRONGEST, "play": STRONGEST} | table
    advice = euchre_sim.hand(cards, upcard, seat, hands=study.scaled(LAYOUTS), seed=SEED, **table)
    best_is_a_bid, clear, words = bid_or_pass(advice.options, seat, in_games="score" in table)
    claim = f"seat {seat} should {'bid' if bids else 'pass'} {cards} with {upcard} up (`hand` says {words})"
    study.require(clear and best_is_a_bid == bids, claim)
    return words
