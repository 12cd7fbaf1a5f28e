"""Table lore as lines in words: those of a team that follows it, and those of a team that does not."""

from typing import NamedTuple


class Case(NamedTuple):
    when: str
    follow: list[str]
    refuse: list[str]
    key: str = "bids"  # or leads


def _donate(when: str, upcard: str = "") -> Case:
    """Seat 3 is held back too, or it would donate in its partner's place and hide what a pass costs."""
    exposed = "us = 9 and them in (6, 7) and trumps <= 2 and not right and not (left and trumps = 2)"
    never = f"pass if round = 1 and seat in (1, 3) and {exposed}"
    return Case(when, [f"order if seat = 1 and {upcard}{exposed}", never], [never])


def _call(when: str, seat: int, call: str, holding: str) -> Case:
    """Nobody who believes in a thin call prefers it to a suit of three, so both teams call those first."""
    sound = f"call if seat = {seat} and trumps >= 3"
    follow = f"call {call} if seat = {seat} and {holding}"
    return Case(when, [sound, follow], [sound, f"pass if call = {call} and seat = {seat} and {holding}"])


def _order(when: str, condition: str) -> Case:
    return Case(when, [f"order if {condition}"], [f"pass if round = 1 and {condition}"])


def _wait(when: str, condition: str) -> Case:
    order = _order(when, condition)
    return Case(when, order.refuse, order.follow)


def _lead(when: str, condition: str, follow: list[str], refuse: list[str]) -> Case:
    return Case(
        when, [f"{kind} if {condition}" for kind in follow], [f"{kind} if {condition}" for kind in refuse], "leads"
    )


DONATE = "Donate at 9-6 or 9-7"
_LONER = "role = defender and alone"

SAYINGS = {
    DONATE: [
        _donate("with nothing to stop a loner"),
        _donate("the same, only with a jack up", "upcard = J and "),
    ],
    "Call next from seat 1": [
        _call("with two trumps", 1, "next", "trumps = 2"),
        _call("with one, and no jack of the other colour", 1, "next", "trumps = 1 and other_jacks = 0"),
    ],
    "Cross from seat 2": [
        _call("with two trumps", 2, "crossing", "trumps = 2"),
        _call("with one, and no jack of the colour turned down", 2, "crossing", "trumps = 1 and other_jacks = 0"),
    ],
    "Never turn down a jack": [
        _order("with one other trump", "dealer and upcard = J and trumps = 2"),
        _order("with no other trump, but a side ace", "dealer and upcard = J and trumps = 1 and aces >= 1"),
        _order("with neither", "dealer and upcard = J and trumps = 1 and aces = 0"),
    ],
    "Don't order from seat 3": [
        _wait("with three trumps, short of the right", "seat = 3 and trumps = 3 and not right"),
        _wait("with the right and two more", "seat = 3 and trumps = 3 and right"),
    ],
    "Wait for next in seat 1": [
        _wait("with three trumps, and two in next", "seat = 1 and trumps = 3 and bowers <= 1 and next_trumps >= 2"),
    ],
    "Assist with two trumps": [
        _order("and a bower or a side ace", "seat = 2 and trumps = 2 and bowers + aces >= 1 and upcard != J"),
        _order("and neither", "seat = 2 and trumps = 2 and bowers + aces = 0 and upcard != J"),
        _order("when a jack is up", "seat = 2 and trumps = 2 and upcard = J"),
    ],
    "Lead trump to a partner who called": [
        _lead("your best, not a side card", "role = partner and trumps >= 1", ["top_trump"], ["ace", "low_side"]),
    ],
    "Against a loner": [
        _lead(
            "keep your only ace, if you can lead a singleton", f"{_LONER} and aces = 1", ["singleton", "ace"], ["ace"]
        ),
        _lead("with two aces, lead one", f"{_LONER} and aces >= 2", ["ace"], ["singleton", "high_side"]),
    ],
}
