"""Renders templates. Every value is escaped for its kind of file unless it is `Markup`.

In a template, never glue text to a macro's result with `~`, `+` or `format`: Jinja would escape it
for HTML alone. Write the two side by side, or use `join`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import (
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    StrictUndefined,
)
from markupsafe import Markup

import tallymark_theme
from tallymark import __version__
from tallymark.core import escaping, wording
from tallymark.core.record import anchor
from tallymark.core.tickets import is_ticket_shaped
from tallymark.render import forge

THEME = Path(tallymark_theme.__path__[0])


def render(template: str, **values: Any) -> str:
    """`x.md.j2` gives Markdown; any other name gives HTML, SVG or XML."""
    escape = escaping.markdown if template.endswith(".md.j2") else escaping.markup
    return _environment(escape).get_template(template).render(values)


@cache
def _environment(escape: Callable[[str], str]) -> Environment:
    def as_text(value: Any) -> Markup:
        if isinstance(value, Markup):
            return value
        if isinstance(value, int) and not isinstance(value, bool):
            return Markup(f"{value:,}")
        return Markup(escape(str(value))) if value is not None else Markup("not known")

    def join(values: Iterable[Any], separator: str = ", ") -> Markup:
        return Markup(separator).join(map(as_text, values))

    environment = Environment(
        loader=FileSystemLoader(THEME / "pages"),
        autoescape=True,
        finalize=as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        # Jinja escapes constants as it compiles, so each release and kind of file has its own.
        bytecode_cache=FileSystemBytecodeCache(
            pattern=f"tallymark-{__version__}-{escape.__name__}-%s.cache"
        ),
    )
    environment.filters.update(
        join=join,
        code=lambda value: Markup("<code>{}</code>").format(as_text(value)),
        raw_block=lambda text: Markup(escaping.raw_block(text)),
        counted=wording.counted,
        listed=wording.listed,
        shortened=wording.shortened,
    )
    environment.globals.update(
        anchor_of=anchor,
        commit_url=lambda *given: Markup(forge.commit_url(*given)),
        file_url=lambda *given: Markup(forge.file_url(*given)),
    )
    environment.tests.update(ticket=is_ticket_shaped)
    return environment
