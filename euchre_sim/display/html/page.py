"""Filling the templates. Every value is escaped, so a user's text stays text."""

import jinja2

from euchre_sim import __version__

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("euchre_sim.display.html"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, *, title: str, **values: object) -> str:
    """A whole page, from a template that extends `base.html`."""
    return _TEMPLATES.get_template(template).render(title=title, version=__version__, **values)
