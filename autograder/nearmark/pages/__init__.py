"""What Nearmark's web pages share: one look, and templates that keep text as text."""

import re
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from nearmark.runtime.verdict import format_points, to_html


@cache
def template(package: str, name: str) -> Template:
    """A template of `nearmark/<package>/templates/`. It may extend `base.html`."""
    loaders = [PackageLoader(f"nearmark.{package}"), PackageLoader("nearmark.pages", ".")]
    environment = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["points"] = format_points
    environment.filters["prose"] = lambda text: Markup(to_html(text))
    environment.filters["without_marks"] = lambda text: re.sub(r"\*\*|[$\\]", "", text)
    return environment.get_template(name)
