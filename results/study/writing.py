"""Figures, tables and pages as Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import polars as pl
from matplotlib.figure import Figure

from euchre_sim import Estimate
from results.study.setting import Study

_DECIMALS = 5
_DPI = 130


class Section(NamedTuple):
    question: str
    answer: str  # in a sentence or two
    paragraphs: Sequence[str]


def times(factor: float, estimate: Estimate) -> Estimate:
    if estimate.low is None or estimate.high is None:
        return estimate
    return Estimate(factor * float(estimate), *sorted((factor * estimate.low, factor * estimate.high)))


def side(estimate: Estimate) -> int:
    """1 if the whole interval is above zero, -1 if it is below, and otherwise 0."""
    return (float(estimate) > estimate.margin) - (float(estimate) < -estimate.margin)


def signed(estimate: Estimate) -> str:
    return f"+{estimate}" if str(estimate)[0].isdigit() else str(estimate)


def percent(estimate: Estimate) -> str:
    return str(times(100, estimate)).replace(" ±", "% ±")


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def table(columns: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """The columns after the first `labels` hold figures."""
    rule = ["---" if index < labels else "---:" for index in range(len(columns))]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (columns, rule, *rows))


def picture(study: Study, name: str, figure: Figure, words: str) -> str:
    """Saves it, and gives the Markdown that shows it."""
    figure.savefig(study.path(f"figures/{name}.png"), dpi=_DPI)
    return f"![{words}](figures/{name}.png)"


def csv(study: Study, name: str, frames: pl.DataFrame | Mapping[str, pl.DataFrame]) -> str:
    """Saves a frame, or several under each other with their names, and gives the Markdown that links to the file."""
    if isinstance(frames, Mapping):
        named = (frame.select(pl.lit(case).alias("case"), pl.all()) for case, frame in frames.items())
        frames = pl.concat(named, how="diagonal_relaxed")
    frames.with_columns(pl.col(pl.Float64).round(_DECIMALS)).write_csv(study.path(f"tables/{name}.csv"))
    return f"[{name}.csv](tables/{name}.csv)"


def page(study: Study, file: str, *paragraphs: str) -> None:
    trial = f" This copy was built at {study.size:g} of the full size, and is unchecked." if study.size < 1 else ""
    footer = f"*`make results` rebuilds this page. Every ± is a 95% interval.{trial}*"
    study.path(file).write_text("\n\n".join([*paragraphs, footer]) + "\n", "utf-8", newline="\n")
