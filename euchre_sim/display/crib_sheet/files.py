"""A crib sheet as a PDF, a web page, Markdown, or text in the terminal."""

import re
from collections.abc import Iterator
from pathlib import Path

from euchre_sim.display.crib_sheet.page import Page
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.errors import warn
from euchre_sim.formats.output_files import write_output
from euchre_sim.players.sentences.writing import Sentence

SUFFIXES = (".pdf", ".html", ".htm", ".md")

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]")


def write_page(page: Page, path: Path) -> None:
    if path.suffix.lower() == ".md":
        return write_output(path, "\n\n".join(markdown(page)) + "\n")
    from euchre_sim.display.html.page import render
    from euchre_sim.display.plots.crib_sheet import as_pdf, typeset

    size, sheets = typeset(page)
    if len(sheets) > 1:
        warn(
            f"These lines are too many to read on one page, so {path.name} runs to several. "
            "For a shorter list, try: tune --lines 10"
        )
    if path.suffix.lower() == ".pdf":
        return write_output(path, as_pdf(sheets, page))
    return write_output(path, render("crib_sheet.html", size=size, **page._asdict()))


def markdown(page: Page) -> Iterator[str]:
    """The page in Markdown, a paragraph at a time."""
    yield f"# {_escaped(page.title)}"
    for role, paragraphs, rows in page.parts:
        if role == "table":
            yield "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))
            continue
        texts = list(map(_in_markdown, paragraphs))
        marks = {"heading": "## ", "plain": "", "lines": "{}. ", "notes": "- " if len(texts) > 1 else ""}
        yield "\n".join(marks[role].format(number) + text for number, text in enumerate(texts, 1))
    yield f"*{page.footer}*"


def as_blocks(page: Page) -> Iterator[Block]:
    yield Text(page.title, "heading")
    for role, paragraphs, rows in page.parts:
        if role == "table":
            yield Table(rows[0], rows[1:])
        elif role == "lines":
            yield Table(["", ""], [[f"{at}.", str(each)] for at, each in enumerate(paragraphs, 1)], labels=2)
        else:
            yield Text("\n".join(map(str, paragraphs)), "note" if role == "notes" else role)


def _in_markdown(paragraph: Sentence) -> str:
    opening, action, rest = map(_escaped, paragraph)
    return f"{opening}**{action}**{rest}" if action else opening + rest


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
