"""Fonts for users' names that the usual one cannot draw, as in Chinese."""

import contextlib
import functools
import logging

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from euchre_sim.errors import warn

_USUAL = "DejaVu Sans"  # comes with matplotlib
_PLACEHOLDERS = ("Last Resort", ".LastResort", "LastResort")  # has a box for every letter


def add_fallback_fonts(picture: Figure | Axes) -> None:
    """Lets the picture's texts draw on whichever installed fonts have their letters, and warns if none has."""
    for axes in picture.findobj(Axes):
        axes.get_xticklabels(), axes.get_yticklabels()  # fills them in
    texts = picture.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text() if not letter.isascii()}
    if not (missing := letters - _letters_in(font_manager.findfont(_USUAL))):
        return
    families = [_USUAL]
    for font in _installed():
        if missing and not font.name.startswith(_PLACEHOLDERS) and (found := missing & _letters_in(font.fname)):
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


def _installed() -> list[font_manager.FontEntry]:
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
