"""Table lore as lines in words: those of a team that follows it, and those of a team that does not."""

import functools
from typing import NamedTuple


class Case(NamedTuple):
    when: str
    follow: list[str]
    refuse: list[str]
    key: str = "bids"  # or leads, plays or discards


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


def _card(key: str, when: str, condition: str, follow: list[str], refuse: list[str]) -> Case:
    """Each team plays the first of its kinds of card that it can."""
    return Case(when, [f"{kind} if {condition}" for kind in follow], [f"{kind} if {condition}" for kind in refuse], key)


_lead, _play, _discard = (functools.partial(_card, key) for key in ("leads", "plays", "discards"))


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

_SECOND = "place = 2 and can_follow and can_win"
_THIRD = "place = 3 and can_follow and can_win and not partner_winning"
_CAN_TRUMP = "place > 1 and not can_follow and not trump_led and trumps >= 1"
_PARTNERS_ACE = f"{_CAN_TRUMP} and partner_winning and boss_winning and not trumped"
_BOY = f"{_CAN_TRUMP} and place < 4 and not trumped and not partner_winning and trumps >= 2"
_MAKERS_LEAD = "place = 1 and role = maker and not alone and trumps >= 1 and trumps_out >= 1 and not they_lack_trump"
_DEFENDERS_LEAD = "place = 1 and role = defender and trumps >= 1"
_GUARD = f"{_CAN_TRUMP} and role = defender and left and trumps = 2 and not boss_trump and not partner_winning"
_THROWING = f"{_LONER} and place > 1 and not can_follow and not can_win"
_SIDE = ["boss", "lowest"]  # the usual lead of one who does not lead trump

CARD_SAYINGS = {
    "Second hand low": [
        _play("even with the best card of a side suit", f"{_SECOND} and not trump_led", ["lowest"], ["boss", "lowest"]),
        _play("without it", f"{_SECOND} and not trump_led", ["boss", "lowest"], ["highest_winner"]),
        _play("when trump is led", f"{_SECOND} and trump_led", ["lowest"], ["highest_winner"]),
    ],
    "Third hand high": [
        _play("rather than low", _THIRD, ["highest_winner"], ["lowest"]),
        _play("rather than just high enough", _THIRD, ["highest_winner"], ["cheapest_winner"]),
    ],
    "Never trump your partner's ace": [
        _play("with an opponent still to play", f"{_PARTNERS_ACE} and place = 3", ["lowest"], ["low_trump"]),
        _play("as the last to play", f"{_PARTNERS_ACE} and place = 4", ["lowest"], ["low_trump"]),
    ],
    "Don't send a boy": [
        _play("trump with your higher trump", f"{_BOY} and not boss_trump", ["top_trump"], ["low_trump"]),
        _play("even with the best trump left", f"{_BOY} and boss_trump", ["top_trump"], ["low_trump"]),
    ],
    "Lead trump as maker": [
        _play("with the best trump left", f"{_MAKERS_LEAD} and boss_trump", ["top_trump"], _SIDE),
        _play("without it, from three", f"{_MAKERS_LEAD} and not boss_trump and trumps >= 3", ["low_trump"], _SIDE),
        _play("without it, from fewer", f"{_MAKERS_LEAD} and not boss_trump and trumps <= 2", ["low_trump"], _SIDE),
    ],
    "Never lead trump on defence": [
        _play("without the best trump left", f"{_DEFENDERS_LEAD} and not boss_trump", _SIDE, ["top_trump"]),
        _play("even with it", f"{_DEFENDERS_LEAD} and boss_trump", _SIDE, ["top_trump"]),
    ],
    "Keep the left guarded": [
        _play("throw off, rather than trump with its guard", _GUARD, ["lowest"], ["cheapest_winner"]),
        _play("trump with the left, rather than with its guard", _GUARD, ["highest_winner"], ["cheapest_winner"]),
    ],
    "Discard to make a void": [
        _discard("a lone card that is no ace, not your lowest", "trumps >= 1", ["singleton", "lowest"], ["lowest"]),
    ],
    "What to keep against a loner": [
        _play("a side ace, or any best card of a suit", _THROWING, ["lowest"], ["boss", "lowest"]),
        _play("high cards over low ones", _THROWING, ["lowest"], ["high_side", "lowest"]),
        _play("two of a suit over a lone card", _THROWING, ["singleton", "lowest"], ["long_suit"]),
    ],
}

# Habits that are seen at real tables, each as the list that gives it to a player.
HABITS = {
    "Taking a trick that your partner is winning": ("plays", "cheapest_winner if partner_winning"),
    "Always winning with your highest card": ("plays", "highest_winner if not partner_winning"),
    "Always playing low in second place": ("plays", "lowest if place = 2"),
    "Trumping your partner's ace": ("plays", f"low_trump if {_PARTNERS_ACE}"),
    "Saving your trumps on defence until the third trick": (
        "plays",
        f"lowest if {_CAN_TRUMP} and role = defender and trick < 3",
    ),
    "Leading your lowest card as maker": ("plays", "lowest if place = 1 and role = maker"),
    "Leading trump on defence": ("plays", "top_trump if place = 1 and role = defender"),
    "Leading low on defence, even with an ace": ("plays", "low_side if place = 1 and role = defender"),
    "Discarding your lowest card, void or not": ("discards", "lowest"),
}
