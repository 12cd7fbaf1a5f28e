"""Ten lines of card play in front of `standard`, beside `standard` alone, each against itself on one core."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, scaled, timed

LINES = """
base = "standard"
discards = ["singleton if trumps >= 2"]
plays = [
  "top_trump if place = 1 and role = maker and boss_trump and trumps_out >= 2",
  "low_trump if place = 1 and role = partner and trick = 1",
  "boss if place = 1 and role = defender",
  "long_suit if place = 1 and they_lack_trump",
  "lowest if partner_winning and boss_winning",
  "lowest if place = 4 and partner_winning",
  "highest_winner if place = 3 and not trump_led and can_follow",
  "cheapest_winner if their_tricks = 2",
  "singleton if not can_follow and not can_win and trumps >= 1",
]
"""


def figures(scale: float) -> Iterator[Figure]:
    Path("lines.toml").write_text(LINES)
    hands = scaled(60_000_000, scale)
    peer, lined = (
        timed("run", "--strategy", name, "--against", name, "--hands", hands, "--jobs", 1, "--no-save").seconds
        for name in ("standard", "lines.toml")
    )
    yield Figure("Ten lines of card play, beside standard's speed", peer / lined, "times", at_least=0.6)
