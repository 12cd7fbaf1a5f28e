"""Saving a plot, whole or not at all."""

from pathlib import Path

from matplotlib.figure import Figure

from euchre_sim.display.plots.style import image
from euchre_sim.formats.output_files import write_whole


def save_plot(figure: Figure, path: Path) -> None:
    write_whole(path, image(figure, path.suffix[1:].lower()))
