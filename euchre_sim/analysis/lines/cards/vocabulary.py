"""The kinds of card and the conditions from which the search builds a line of discards or plays."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from euchre_sim.analysis.lines.editing import bounds, flags
from euchre_sim.players.card_kinds import DISCARD_KINDS
from euchre_sim.players.facts import ROLES, Moment

# What a line asks of a player, in units of one plain condition. These take counting, memory or a second look.
_EXTRA_EFFORT = {
    **dict.fromkeys(["trumps_out", "they_lack_trump", "partner_lacks_trump", "second_trump", "high_side"], 2.0),
    **dict.fromkeys(["long_suit", "next", "our_tricks", "their_tricks"], 1.0),
}

_CONTRACT = [
    *(f"role {sign} {role}" for sign in ("=", "!=") for role in ROLES),
    *flags("alone", "maker_on_left", "maker_on_right"),
]
_AT_A_CARD = [
    *_CONTRACT,
    *flags("boss_trump", "they_lack_trump", "partner_lacks_trump"),
    *bounds({"trumps": (0, 3), "side_bosses": (0, 2), "our_tricks": (0, 3), "their_tricks": (0, 3)}),
    *("trumps = 1", "trumps = 2", "our_tricks = 2", "their_tricks = 2"),
    *bounds({"trick": (1, 4), "trumps_out": (0, 3)}),
]
_OF_THE_TRICK = flags("trump_led", "can_follow", "partner_winning", "boss_winning", "trumped", "can_win")
_OF_SIX_CARDS = bounds({"trumps": (1, 5), "aces": (0, 2), "kings": (0, 1), "suits": (2, 4), "singletons": (0, 2)})
_PLACE_TESTS = {(2, 3, 4): "place >= 2", (3, 4): "place >= 3"}


class CardTopic(NamedTuple):
    """Leading, following or discarding. A line speaks of only one. Of kinds that gain alike, the earlier is taken."""

    places: tuple[int, ...]  # none at a discard
    kinds: Sequence[str]
    conditions: Sequence[str]


# Each list has its plainest kinds first. `lowest` says as much as `low_side`.
_LEADING = ["lowest", *(kind for kind in DISCARD_KINDS if kind not in ("lowest", "low_side"))]
_FOLLOWING = ["lowest", "cheapest_winner", "highest_winner", *_LEADING[1:]]
TOPICS: Mapping[Moment, Sequence[CardTopic]] = {
    "discard": [CardTopic((), _LEADING, [*_CONTRACT, *flags("right"), *_OF_SIX_CARDS])],
    "play": [
        CardTopic((1,), _LEADING, [*_AT_A_CARD, *bounds({"aces": (0, 1)}), *flags("right")]),
        CardTopic((2, 3, 4), _FOLLOWING, _OF_THE_TRICK + _AT_A_CARD),
    ],
}


def effort_of(kind: str, tests: Sequence[str]) -> float:
    """How hard a line is to follow, and so how many times the least penalty it must gain. Its place is free."""
    tests = [test for test in tests if not test.startswith("place")]
    return 1 + len(tests) + sum(_EXTRA_EFFORT.get(word, 0) for word in [kind, *" ".join(tests).split()])


def place_test(places: Sequence[int]) -> str:
    """The test that holds in just those places of the trick."""
    return f"place = {places[0]}" if len(places) == 1 else _PLACE_TESTS.get(tuple(places), f"place in {(*places,)}")
