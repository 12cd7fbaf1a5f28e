"""Rebuilds the study: `python -m results.study [PAGE...] [--size 0.01] [--jobs N] [--to DIR]`."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from results.study import answers, card_play, chart, crib_sheet, lore
from results.study.setting import Study

PAGES = {
    "answers": answers.write,
    "lore": lore.write,
    "card-play": card_play.write,
    "crib-sheet": crib_sheet.write,
    "chart": chart.write,
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m results.study", description="Rebuilds the study in results/.")
    parser.add_argument("pages", nargs="*", metavar="PAGE", help=f"any of {', '.join(PAGES)}; by default all")
    parser.add_argument("--size", type=float, default=1, help="the share of the full counts to play, for a trial")
    parser.add_argument("--jobs", type=int, help="worker processes; by default all cores")
    parser.add_argument("--to", type=Path, default=Path(__file__).parents[1], help="the folder to write in")
    chosen = parser.parse_args(arguments)
    if unknown := set(chosen.pages) - set(PAGES):
        parser.error(f"there is no page {min(unknown)!r}; choose from {', '.join(PAGES)}")
    if not 0 < chosen.size <= 1000:
        parser.error("--size must be above 0, and at most 1000")
    for page in chosen.pages or PAGES:
        print(f"Writing {page}", file=sys.stderr)
        PAGES[page](Study(chosen.to, chosen.size, chosen.jobs))


if __name__ == "__main__":
    main()
