"""What every page of the study is written with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from matplotlib.figure import Figure

from euchre_sim.display.plots.files import save_plot
from euchre_sim.formats.output_files import write_whole
from euchre_sim.formats.tables import write_table

_FEWEST = 200
_DECIMALS = 5


@dataclass(frozen=True)
class Study:
    folder: Path
    size: float = 1  # the share of the full counts to play
    jobs: int | None = None

    def scaled(self, count: int) -> int:
        """A count of hands or games at this size."""
        return max(round(count * self.size), _FEWEST)

    def figure(self, name: str, figure: Figure) -> str:
        """Saves it, and gives the Markdown that shows it."""
        save_plot(figure, self.folder / "figures" / f"{name}.png")
        return f"![{figure.get_label()}](figures/{name}.png)"

    def csv(self, name: str, frame: pl.DataFrame) -> str:
        """Saves it, and gives the Markdown that links to it."""
        write_table(frame.with_columns(pl.col(pl.Float64).round(_DECIMALS)), self.folder / "tables" / f"{name}.csv")
        return f"[{name}.csv](tables/{name}.csv)"

    def page(self, file: str, *paragraphs: str) -> None:
        trial = f" This copy was built at {self.size:g} of the full size." if self.size != 1 else ""
        footer = f"*`make results` rebuilds this page. Every ± is a 95% interval.{trial}*"
        write_whole(self.folder / file, "\n\n".join([*paragraphs, footer]) + "\n")


def table(columns: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """In Markdown. The columns after the first `labels` hold figures."""
    rule = ["---" if index < labels else "---:" for index in range(len(columns))]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (columns, rule, *rows))


def stacked(frames: Mapping[str, pl.DataFrame]) -> pl.DataFrame:
    """One under another, with their names in a first column."""
    labelled = (frame.select(pl.lit(case).alias("case"), pl.all()) for case, frame in frames.items())
    return pl.concat(labelled, how="diagonal_relaxed")


@dataclass(frozen=True)
class Section:
    question: str
    answer: str  # in a sentence or two
    paragraphs: Sequence[str]
