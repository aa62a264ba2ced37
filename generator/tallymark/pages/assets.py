"""The style and scripts that an archive carries, so that it looks right with no plugin."""

from importlib.util import find_spec
from pathlib import Path

from tallymark.core import layout
from tallymark.core.errors import TallymarkError
from tallymark.render.templates import THEME

PLOTLY = f"{layout.ASSETS}/plotly.min.js"


def own_assets() -> dict[str, str]:
    """One style sheet and one script, each joined from its parts in the order of their names."""
    script = _joined("scripts")
    return {
        f"{layout.ASSETS}/tallymark.css": _joined("styles"),
        f"{layout.ASSETS}/tallymark.js": f'(() => {{\n"use strict";\n\n{script}}})();\n',
    }


def plotly_script() -> Path:
    """Plotly's own copy, found without the cost of importing it."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise TallymarkError("plotly is not installed", remedy="Install Tallymark again.")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def _joined(folder: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted((THEME / folder).iterdir()))
