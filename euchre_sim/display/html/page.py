"""Filling the templates. Every value is escaped, so a user's text stays text."""

import base64
from collections.abc import Sequence
from typing import TYPE_CHECKING

import jinja2

from euchre_sim import __version__
from euchre_sim.display.document import Block, Table
from euchre_sim.formats.plain_text import without_controls

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("euchre_sim.display.html"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.tests["table"] = lambda block: isinstance(block, Table)


def render(template: str, *, title: str, **values: object) -> str:
    """A whole page, from a template that extends `base.html`."""
    return without_controls(_TEMPLATES.get_template(template).render(title=title, version=__version__, **values))


def fragment(blocks: Sequence[Block]) -> str:
    """The blocks as HTML for a notebook. Its classes keep Jupyter from reading dollar signs as maths."""
    return render("fragment.html", title="", blocks=blocks)


def report_page(sections: Sequence[tuple[Sequence[Block], "Figure | None"]]) -> str:
    """One page that needs no other file, with each result's words, tables and picture."""
    shown = [(blocks, None if figure is None else picture(figure)) for blocks, figure in sections]
    return render("report.html", title="Euchre, simulated", sections=shown)


def picture(figure: "Figure") -> dict[str, str]:
    from euchre_sim.display.plots.style import image

    return {"data": base64.b64encode(image(figure, "svg")).decode(), "description": str(figure.get_label())}
