"""The built-in bidders and card players by name, and the simplest of them: `random`, `never` and `beginner`."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from euchre_sim.engine.bits import Bits, count, first_nonempty, lowest, nth_lowest
from euchre_sim.engine.cards import Cards
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.hand import Policy, every_row
from euchre_sim.engine.views import PlayView, View
from euchre_sim.formats.text_files import read_settings
from euchre_sim.players import settings, sharp_play, standard_play
from euchre_sim.players.card_kinds import legal_winners
from euchre_sim.players.holdings import strongest, weakest
from euchre_sim.players.point_count import PointCount, shared_count
from euchre_sim.players.strategy import BIDDERS_DECISIONS, PolicySet

PRESETS = {
    "standard": "A sound club player",
    "cautious": "The standard values, with higher thresholds",
    "aggressive": "The standard values, with lower thresholds",
    "trump-count": "The beginner's rule: bid with three trumps",
    "fitz": "Luke Fitz's published point count",
    "ohio": "A point count from the Ohio Euchre forum",
    "tuned": "The best point count that `tune` has found",
}
BIDDERS = PRESETS | {
    "easy": "The best small count that `tune --count` has found: five facts to add up",
    "ten-rules": "The best list of ten lines that `tune --lines` has found",
    "expert": "Learned by self-play, and bids to the score",
    "master": "Learned by self-play, and expects all four to watch the score",
    "random": "Any legal choice",
    "never": "Passes whenever it may",
}
PLAYERS = {
    "master": "Learned by self-play, and plays to the score; the strongest",
    "expert": "Learned by self-play; five times as fast as master",
    "sharp": "The standard habits, with the exceptions that win most",
    "standard": "Remembers cards and voids, and plays for its partner",
    "by-the-book": "Fifteen rules in words, in front of beginner; a page to learn",
    "beginner": "Wins the trick if it can, else plays low",
    "random": "Any legal card",
}
STRONGEST_BIDDER = "master"
STRONGEST_PLAYER = "master"


def any_legal(view: View) -> Bits:
    """A legal choice at random, with each equally likely."""
    fraction = view.random_bits() >> np.uint64(32)
    return nth_lowest(view.legal, (fraction * count(view.legal) >> np.uint64(32)).astype(np.uint8))


def pass_or_first(view: View) -> Bits:
    return first_nonempty(view.legal & PASS, lowest(view.legal))


@every_row
def discard_lowest(view: PlayView) -> Cards:
    return weakest(view.legal)


@every_row
def win_or_play_low(view: PlayView) -> Cards:
    """Leads its best card. Takes a trick as cheaply as it can, even from its partner, and otherwise plays low."""
    if view.tricks.place == 0:
        return strongest(view.legal)
    return first_nonempty(lowest(legal_winners(view)), weakest(view.legal))


def preset_path(name: str) -> Path:
    """The file of a built-in point count or list of lines."""
    return Path(__file__).parent / "presets" / f"{name}.toml"


@functools.cache
def standard_count() -> PointCount:
    return PointCount({**settings.DEFAULTS, **settings.checked(read_settings(preset_path("standard")))})


def count_in(definition: Mapping[str, Any]) -> PointCount:
    """The point count behind the fact `count`, by a strategy's definition. It carries a small count's `count.` keys."""
    bidder = definition["bidder"].get("base", definition["bidder"])
    if small_count := {key: value for key, value in bidder.items() if key.startswith("count.")}:
        return shared_count(tuple({**standard_count().settings, **small_count}.items()))
    return PointCount(bidder["settings"]) if "settings" in bidder else standard_count()


def point_count_bidder(point_count: PointCount) -> PolicySet:
    definition = {"name": "point-count", "settings": dict(point_count.settings)}
    return PolicySet(definition, point_count.policies, point_count.sees_score, point_count=point_count)


def _player(name: str, discard: Policy, play: Policy) -> PolicySet:
    return PolicySet({"name": name}, {Decision.DISCARD: discard, Decision.PLAY: play})


FIXED_BIDDERS = {
    name: PolicySet({"name": name}, dict.fromkeys(BIDDERS_DECISIONS, policy))
    for name, policy in (("random", any_legal), ("never", pass_or_first))
}
FIXED_PLAYERS = {
    "sharp": _player("sharp", sharp_play.discard, sharp_play.play),
    "standard": _player("standard", standard_play.discard, standard_play.play),
    "beginner": _player("beginner", discard_lowest, win_or_play_low),
    "random": _player("random", any_legal, any_legal),
}
