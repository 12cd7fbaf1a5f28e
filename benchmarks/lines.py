"""Rules in words beside a point count, each against itself on one core."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure, scaled, timed

BIDS = """
bids = [
  "pass if round = 1 and seat = 3 and upcard = J",
  "pass if voids = 0 and trumps < 3",
  "alone if bowers = 2 and trumps >= 3 and suits <= 2",
  "order if trumps >= 3 and aces >= 1",
  "order if dealer and trumps >= 2 and suits <= 2",
  "call next if seat = 1 and trumps >= 2",
]
"""
LEADS = 'leads = ["ace if role = defender and alone and aces >= 2", "top_trump if role = partner"]'
CARD_LINES = """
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
    Path("bids.toml").write_text(f'base = "standard"{BIDS}')
    Path("leads.toml").write_text(f'base = "standard"{BIDS}{LEADS}')
    Path("cards.toml").write_text(CARD_LINES)
    peer, lined = (_hands_a_second(name, "hands", scaled(60_000_000, scale)) for name in ("standard", "cards.toml"))
    yield Figure("Ten lines of card play", lined / peer, "times", at_least=0.6)
    for unit, count in (("hands", scaled(100_000_000, scale)), ("games", scaled(4_000_000, scale))):
        peer = _hands_a_second("standard", unit, count)
        for name, file in (("bids", "bids.toml"), ("bids and leads", "leads.toml")):
            yield Figure(
                f"Lines of {name}, in {unit}", _hands_a_second(file, unit, count) / peer, "times", at_least=0.8
            )


def _hands_a_second(strategy: str, unit: str, count: int) -> float:
    run = timed(
        "run", "--strategy", strategy, "--against", strategy, f"--{unit}", count, "--jobs", 1, "--no-save", "--json"
    )
    return float(run.json["hands"] / run.seconds)
