"""Who plays in the study, on which deals, and where its work is kept."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import euchre_sim
from euchre_sim import Estimate

STRONGEST = "master"  # the bidder and card player that checks each headline
CLUB, STRONG, PLAY = "standard", "expert", "sharp"  # the large tables' bidders, and their card play
EASY = "easy"  # the count to carry
SEED = 101  # whatever was fitted or chosen was so on other deals than these

_FEWEST = 200


@dataclass(frozen=True)
class Study:
    folder: Path
    size: float = 1  # the share of the full counts to play
    jobs: int | None = None

    def scaled(self, count: int) -> int:
        """A count of hands or games at this size."""
        return max(round(count * self.size), _FEWEST)

    def path(self, name: str) -> Path:
        """The path of a file to write."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def fresh_path(self, name: str) -> Path:
        """The path of a file for euchre-sim to write, which would keep one that git or an editor had changed."""
        self.path(name).unlink(missing_ok=True)
        return self.path(name)

    def saved(self, name: str, seed: int = SEED) -> dict[str, Any]:
        """The options that keep an experiment, so that the next build plays only what has changed."""
        return {"out": self.folder / "runs" / "study" / name, "overwrite": True, "seed": seed, "jobs": self.jobs}

    def duel(self, name: str, a: str | Path, b: str | Path, hands: int, play: str = PLAY, **rules: Any) -> Estimate:
        """The net points a hand of a against b."""
        result = euchre_sim.compare(a, b, play=play, hands=self.scaled(hands), **rules, **self.saved(name))
        return result.pairs[0].net_points

    def games_won(self, name: str, a: str | Path, b: str | Path, games: int, play: str = PLAY) -> Estimate:
        """The share of games to 10 that a wins against b."""
        result = euchre_sim.compare(a, b, play=play, games=self.scaled(games), **self.saved(f"{name}-games"))
        return result.pairs[0].win_rate or Estimate()

    def require(self, holds: bool, claim: str) -> None:
        """Stops the build before a page says what the figures do not bear out. A trial is too small to judge by."""
        if not holds and self.size >= 1:
            raise SystemExit(f"The figures do not bear out that {claim}. Change what the page says.")
