"""Example hands. Each is put to `hand`, and is shown only if `hand` agrees."""

from collections.abc import Iterable
from typing import Any

import euchre_sim
from results.study.setting import SEED, STRONGEST, Study
from results.study.writing import percent, side

LAYOUTS = 4_000

_SYMBOLS = str.maketrans({"S": "♠", "H": "♥", "D": "♦", "C": "♣", "T": "10"})


def shown(cards: str, upcard: str, round_: int = 1) -> str:
    return f"{cards.translate(_SYMBOLS)} with {upcard.translate(_SYMBOLS)} {'up' if round_ == 1 else 'turned down'}"


def in_words(choice: str, seat: int, round_: int) -> str:
    """A choice that `hand` or `decisions` names, as a player would say it."""
    if choice == "pass":
        return choice
    return "go alone" if choice.endswith("alone") else "call" if round_ == 2 else "pick up" if seat == 4 else "order"


def bid_or_pass(options: list[Any], seat: int, round_: int = 1, *, in_games: bool = False) -> tuple[bool, bool, str]:
    """Whether the best choice is a bid; whether it clearly beats the best of the other kind; and both in words."""
    best, *others = sorted(options, key=lambda option: float(option.behind))
    bids = best.choice != "pass"
    gap = next(option.behind for option in others if (option.choice != "pass") != bids)
    by = f"{percent(gap)} of games" if in_games else gap
    return bids, side(gap) > 0, f"{in_words(best.choice, seat, round_)}, by {by}"


def _advice(study: Study, cards: str, upcard: str, seat: int, bids: bool, **table: Any) -> tuple[bool, str]:
    """Whether `hand` clearly says to bid, or to pass, as expected, and what it says."""
    table = {"strategy": STRONGEST, "against": STRONGEST, "play": STRONGEST} | table
    advice = euchre_sim.hand(cards, upcard, seat, hands=study.scaled(LAYOUTS), seed=SEED, jobs=study.jobs, **table)
    best_is_a_bid, clear, words = bid_or_pass(advice.options, seat, table.get("round", 1), in_games="score" in table)
    return clear and best_is_a_bid == bids, words


def checked(study: Study, cards: str, upcard: str, seat: int, *, bids: bool, **table: Any) -> str:
    """What `hand` says, which must clearly be a bid if the page says that the hand `bids`, and else a pass."""
    agrees, words = _advice(study, cards, upcard, seat, bids, **table)
    study.require(agrees, f"seat {seat} should {'bid' if bids else 'pass'} {cards} with {upcard} up ({words})")
    return words


def first_agreed(study: Study, hands: Iterable[tuple[str, str]], seat: int, *, bids: bool) -> list[str]:
    """The first of those cards and upcards that `hand` clearly bids, or passes, and what it says."""
    for cards, upcard in hands:
        agrees, words = _advice(study, cards, upcard, seat, bids)
        if agrees or study.size < 1:
            return [shown(cards, upcard), words]
    return ["", ""]
