"""The one style of every plot. Nothing here needs a display, and a user's own matplotlib settings are left alone."""

import contextlib
import functools
import io
import logging
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import matplotlib.style
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from euchre_sim.errors import warn
from euchre_sim.formats.plain_text import one_line

# Okabe and Ito's palette, which stays distinct under every common colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, "#000000")
MARKERS = ("o", "s", "^", "D", "v", "P", "X")  # so that colour is never the only cue
INK, GREY, PALE = "#222222", "#666666", "#E4E4E4"
DIVERGING = LinearSegmentedColormap.from_list("diverging", [RED, "#F7F7F7", BLUE])
SEQUENTIAL = LinearSegmentedColormap.from_list("sequential", ["#F7F7F7", SKY, BLUE])
BAND_ALPHA = 0.2

_LONGEST_LABEL = 32
_TITLE_LETTERS_AN_INCH, _CAPTION_LETTERS_AN_INCH = 9.5, 16
_INCHES_A_LINE = 0.17
_STYLE: Any = {
    "text.parse_math": False,  # a strategy may be called $x^$
    "font.size": 10,
    "text.color": INK,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.formatter.useoffset": False,
    "grid.color": PALE,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "lines.markersize": 5,
    "savefig.dpi": 150,
    "svg.hashsalt": "euchre-sim",  # the same result gives the same file
    "pdf.fonttype": 42,
}
_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_USUAL_FONT = "DejaVu Sans"  # comes with matplotlib
_PLACEHOLDER_FONTS = ("Last Resort", ".LastResort", "LastResort")  # has a box for every letter


@contextmanager
def styled() -> Iterator[None]:
    with mpl.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


class Plot(Figure):
    """A figure that keeps the style whenever it is drawn, since matplotlib makes tick labels only then."""

    def draw(self, renderer: Any) -> None:
        with styled():
            super().draw(renderer)

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with styled():
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        return image(self, "png", dpi=100)


@contextmanager
def new_plot(title: str, caption: str, size: tuple[float, float] = (8, 4.8)) -> Iterator[Figure]:
    """An empty figure, to be drawn on inside the block. The caption says who played, under which rules, how often."""
    with styled():
        width, height = size
        heading = _wrapped(title, width * _TITLE_LETTERS_AN_INCH)
        footing = _wrapped(caption, width * _CAPTION_LETTERS_AN_INCH)
        figure = Plot(figsize=(width, height + _INCHES_A_LINE * (heading + footing).count("\n")))
        figure.set_label(one_line(title))
        figure.suptitle(heading, x=0.012, ha="left", fontsize=12, fontweight="bold")
        figure.supxlabel(footing, x=0.012, ha="left", fontsize=8, color=GREY)
        yield figure
        add_fallback_fonts(figure)


def label(name: str) -> str:
    """A user's text, short enough for an axis. The middle goes, as settings and paths differ at their ends."""
    name, half = one_line(name), _LONGEST_LABEL // 2
    return name if len(name) <= _LONGEST_LABEL else f"{name[: half - 1]}…{name[-half:]}"


def zero_line(axes: Axes, *, vertical: bool = False) -> None:
    (axes.axvline if vertical else axes.axhline)(0, color=GREY, linewidth=0.8, zorder=1)


def unframed(axes: Axes) -> None:
    """Removes the frame and grid, which a heat map does not need."""
    axes.grid(False)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def image(figure: Figure, kind: str, dpi: int | None = None) -> bytes:
    """The figure as the contents of a `png`, `svg` or `pdf` file."""
    file = io.BytesIO()
    figure.savefig(file, format=kind, dpi=dpi, metadata=_UNDATED.get(kind))
    return file.getvalue()


def _wrapped(text: str, width: float) -> str:
    return textwrap.fill(one_line(text), int(width), max_lines=6, placeholder=" …", break_on_hyphens=False)


def add_fallback_fonts(picture: Figure | Axes) -> None:
    """Lets the picture's texts draw on whichever installed fonts have their letters, and warns if none has."""
    for axes in picture.findobj(Axes):
        axes.get_xticklabels(), axes.get_yticklabels()  # fills them in
    texts = picture.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text() if not letter.isascii()}
    if not (missing := letters - _letters_in(font_manager.findfont(_USUAL_FONT))):
        return
    families = [_USUAL_FONT]
    for font in _installed_fonts():
        if missing and not font.name.startswith(_PLACEHOLDER_FONTS) and (found := missing & _letters_in(font.fname)):
            families.append(font.name)
            missing -= found
    logging.getLogger(font_manager.__name__).addFilter(_is_not_about_weight)
    for text in texts:
        text.set_fontfamily(families)
    if missing:
        warn(
            f"No installed font has {''.join(sorted(missing))[:20]}, so the plot shows boxes there. "
            "Install one that does, such as Noto Sans CJK, or use another name."
        )


def _is_not_about_weight(record: logging.LogRecord) -> bool:
    """A fallback font without a bold face will do."""
    return "font weight" not in record.getMessage()


def _installed_fonts() -> list[font_manager.FontEntry]:
    """The system's fonts, sans-serif first. Matplotlib's own list lacks those installed since it was first run."""
    manager = font_manager.fontManager
    for file in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with contextlib.suppress(OSError, RuntimeError, NotImplementedError):
            manager.addfont(file)
    return sorted(manager.ttflist, key=lambda font: (font.style != "normal", "Sans" not in font.name, font.name))


@functools.lru_cache(maxsize=1)
def _letters_in(file: str) -> set[str]:
    try:
        return set(map(chr, font_manager.get_font(file).get_charmap()))
    except (OSError, RuntimeError):
        return set()
