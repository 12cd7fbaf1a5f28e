"""The typesetting of a crib sheet: the largest type that fits a page of both A4 and Letter. Lengths are points."""

import bisect
import functools
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from euchre_sim.display.crib_sheet.page import Page
from euchre_sim.display.plots.fonts import add_fallback_fonts
from euchre_sim.display.plots.style import GREY, INK, Plot, styled
from euchre_sim.players.sentences.writing import Sentence

_WIDTH, _HEIGHT, _MARGIN = 576, 763, 30
_CUT = 22  # from the edge of the paper to that of a quarter page
_SIZES = [quarter / 4 for quarter in range(52, 23, -1)]  # the smallest that can be read is 6
_SIZE_FOR_SEVERAL_PAGES = 9
_LEADING = 1.25
_LABELS = 1.5  # the width of a table's first column, as a multiple of each other's
_WORDS = re.compile(r"[^ ]{1,30} *| +")  # a longer one may break


class _Style(NamedTuple):
    scale: float
    gap: float  # above each paragraph, as a share of the type's size
    indent: float = 0


_STYLES = {
    "title": _Style(1.6, 0),
    "heading": _Style(1.15, 0.9),
    "plain": _Style(1, 0.35),
    "lines": _Style(1, 0.3, 2.4),
    "table": _Style(1, 0.4),
    "notes": _Style(0.8, 0.25),
    "footer": _Style(0.7, 1),
}


class Run(NamedTuple):
    """Words of one weight on one row."""

    text: str
    left: float
    baseline: float
    size: float
    bold: bool
    role: str


def typeset(page: Page) -> tuple[float, list[list[Run]]]:
    """The size of the type, and what stands on each sheet of paper."""
    with styled():
        fitting = bisect.bisect_left(_SIZES, True, key=lambda size: len(_sheets(page, size)) == 1)
        size = [*_SIZES, _SIZE_FOR_SEVERAL_PAGES][fitting]
        return size, _sheets(page, size)


def as_pdf(sheets: list[list[Run]], page: Page) -> bytes:
    file = io.BytesIO()
    right, lower = _edges(page)
    with styled(), PdfPages(file, metadata={"Title": page.title, "CreationDate": None}) as pdf:
        for runs in sheets:
            figure = Plot(figsize=(_WIDTH / 72, _HEIGHT / 72))
            figure.set_layout_engine("none")
            for run in runs:
                left, bottom = run.left / _WIDTH, 1 - run.baseline / _HEIGHT
                weight, colour = "bold" if run.bold else "normal", GREY if run.role == "footer" else INK
                figure.text(left, bottom, run.text, size=run.size, weight=weight, color=colour)
                if run.role == "heading":
                    under = [bottom - 0.3 * run.size / _HEIGHT] * 2
                    figure.add_artist(Line2D([left, right / _WIDTH], under, color=GREY, linewidth=0.6))
            if page.is_quarter:  # the line to cut along
                corner, width, height = (
                    (_CUT / _WIDTH, 1 - _CUT / _HEIGHT),
                    right + _MARGIN - 2 * _CUT,
                    lower + _MARGIN - 2 * _CUT,
                )
                figure.add_artist(
                    Rectangle(corner, width / _WIDTH, -height / _HEIGHT, fill=False, color=GREY, ls="--", lw=0.5)
                )
            add_fallback_fonts(figure)
            pdf.savefig(figure)
    return file.getvalue()


def _edges(page: Page) -> tuple[float, float]:
    """The right and the lower edge of the text."""
    if page.is_quarter:
        return _WIDTH / 2 + 2 * _CUT - _MARGIN, _HEIGHT / 2 + 2 * _CUT - _MARGIN
    return _WIDTH - _MARGIN, _HEIGHT - _MARGIN


def _sheets(page: Page, size: float) -> list[list[Run]]:
    sheets: list[list[Run]] = [[]]
    top, (right, lower) = float(_MARGIN), _edges(page)
    title, footer = ([Sentence(text)] for text in (page.title, page.footer))
    for role, paragraphs, table in (("title", title, ()), *page.parts, ("footer", footer, ())):
        style = _STYLES[role]
        own, left = size * style.scale, _MARGIN + size * style.indent
        room = (right - left) / own
        blocks = [list(_rows(each, room, all_bold=role in ("title", "heading"))) for each in paragraphs]
        for number, rows in enumerate([list(_table_rows(table, room))] if table else blocks, 1):
            top += size * style.gap
            if top + len(rows) * own * _LEADING > lower:
                sheets.append([])
                top = _MARGIN
            if role == "lines":
                mark = f"{number}. "
                sheets[-1].append(Run(mark, left - own * _width(mark, False), top + own, own, False, role))
            for row in rows:
                sheets[-1] += (Run(text, left + at * own, top + own, own, bold, role) for text, at, bold in row)
                top += own * _LEADING
    return sheets


def _table_rows(table: Sequence[Sequence[str]], room: float) -> Iterator[list[tuple[str, float, bool]]]:
    """As `_rows`. The labels are bold and flush left, and the figures flush right."""
    column = min(room / (len(table[0]) - 1 + _LABELS), 7)
    for number, (label, *cells) in enumerate(table):
        ends = (column * (_LABELS + place) for place in range(1, len(cells) + 1))
        yield [
            (label, 0, True),
            *((cell, end - _width(cell, not number), not number) for cell, end in zip(cells, ends, strict=True)),
        ]


def _rows(paragraph: Sentence, room: float, *, all_bold: bool) -> Iterator[list[tuple[str, float, bool]]]:
    """Each row's runs: the text, where it starts in type of size 1, and whether it is bold."""
    placed, row, at = [], 0, 0.0
    for text, bold in zip(paragraph, (all_bold, True, all_bold), strict=True):
        for word in _WORDS.findall(text):
            if at + _width(word.rstrip(), bold) > room and word[0] not in " .":
                row, at = row + 1, 0
            placed.append((row, bold, at, word))
            at += _width(word, bold)
    for _, words in itertools.groupby(placed, lambda each: each[0]):
        runs = (list(run) for _, run in itertools.groupby(words, lambda each: each[1]))
        yield [("".join(word for *_, word in run), run[0][2], run[0][1]) for run in runs]


@functools.cache
def _width(text: str, bold: bool) -> float:
    """With its spaces, which count only between letters."""
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=1)
    full, bare = (text_to_path.get_text_width_height_descent(f"|{each}|", font, False)[0] for each in (text, ""))
    return float(full - bare)
