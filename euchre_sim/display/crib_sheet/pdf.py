"""A crib sheet as a PDF, in the largest type that fits a page of both A4 and Letter. Lengths are points."""

import bisect
import html
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
from reportlab import platypus
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics, ttfonts

_WIDTH, _HEIGHT, _MARGIN, _PADDING = 576, 763, 22, 8
_SIZES = [quarter / 4 for quarter in range(52, 23, -1)]  # the smallest that can be read is 6
_SIZE_FOR_SEVERAL_PAGES = 9
# For each tag: the size of its type, and the space above it, as multiples of the sheet's size.
_STYLES = {"h1": (1.6, 0), "h2": (1.15, 0.9), "p": (1, 0.35), "ol": (1, 0.25), "ul": (0.85, 0.2), "table": (1, 0.3)}

for _font in ("DejaVuSans", "DejaVuSans-Bold"):  # these have the suits
    pdfmetrics.registerFont(ttfonts.TTFont(_font, Path(mpl.get_data_path(), "fonts", "ttf", f"{_font}.ttf")))
pdfmetrics.registerFontFamily("DejaVuSans", bold="DejaVuSans-Bold")


def typeset(
    title: str, parts: Sequence[tuple[str, list[str]]], footer: str, *, is_quarter: bool
) -> tuple[float, int, bytes]:
    """The size of the type, the number of pages, and the file. Each part is a tag and its paragraphs in HTML."""
    width, height = (_WIDTH / 2, _HEIGHT / 2) if is_quarter else (_WIDTH - 2 * _MARGIN, _HEIGHT - 2 * _MARGIN)
    every = [("h1", [html.escape(title)]), *parts, ("ul", [footer])]

    def built(size: float) -> tuple[float, int, bytes]:
        file, bottom = io.BytesIO(), _HEIGHT - _MARGIN - height
        frame = platypus.Frame(_MARGIN, bottom, width, height, *[_PADDING] * 4, showBoundary=is_quarter)
        document = platypus.BaseDocTemplate(file, pagesize=(_WIDTH, _HEIGHT), title=title, invariant=True)
        document.addPageTemplates(platypus.PageTemplate(frames=[frame]))
        document.build([each for tag, texts in every for each in _flowables(tag, texts, size)])
        return size, document.page, file.getvalue()

    fitting = bisect.bisect_left(_SIZES, True, key=lambda size: built(size)[1] == 1)
    return built([*_SIZES, _SIZE_FOR_SEVERAL_PAGES][fitting])


def missing_letters(text: str) -> str:
    known = pdfmetrics.getFont("DejaVuSans-Bold").face.charToGlyph
    return "".join(letter for letter in dict.fromkeys(text) if ord(letter) not in known)


def _flowables(tag: str, texts: list[str], size: float) -> Iterator[Any]:
    own, above = (size * share for share in _STYLES[tag])
    font = "DejaVuSans-Bold" if tag.startswith("h") else "DejaVuSans"
    style = ParagraphStyle(tag, fontName=font, fontSize=own, leading=1.22 * own, spaceBefore=above)
    style.leftIndent, style.bulletFontName, style.bulletFontSize = 2.2 * size * (tag == "ol"), font, own
    if tag == "table":
        looks = [("FONT", (0, 0), (-1, -1), font, own), ("ALIGN", (1, 0), (-1, -1), "RIGHT")]
        looks += [("LINEBELOW", (0, 0), (-1, -1), 0.3, "grey")]
        looks += [(f"{side}PADDING", (0, 0), (-1, -1), own / 5) for side in ("TOP", "BOTTOM")]
        rows = [[*map(html.unescape, texts[at : at + 5])] for at in range(0, len(texts), 5)]
        yield platypus.Table(rows, style=looks, hAlign="LEFT", spaceBefore=above)
        return
    yield from (platypus.Paragraph(text, style, f"{at}." * (tag == "ol")) for at, text in enumerate(texts, 1))
    if tag == "h2":
        yield platypus.HRFlowable("100%", 0.6, color="grey", spaceAfter=0)
