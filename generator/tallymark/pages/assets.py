"""The style and scripts that an archive carries, so that it looks right with no plugin."""

import json
from importlib.util import find_spec
from pathlib import Path

from tallymark.core import layout
from tallymark.core.errors import TallymarkError
from tallymark.render.templates import THEME

PLOTLY = f"{layout.ASSETS}/plotly.min.js"


def own_assets(tests_page: str) -> dict[str, str]:
    """One style sheet and one script, each joined from its parts in the order of their names."""
    script = f'const TESTS_PAGE = "{tests_page}";\n\n{_joined("scripts")}'
    return {
        f"{layout.ASSETS}/tallymark.css": _joined("styles"),
        f"{layout.ASSETS}/tallymark.js": f'(() => {{\n"use strict";\n\n{script}}})();\n',
    }


def data_script(name: str, data: object) -> str:
    """Data for `loadData`. It is a script, since a page that is opened as a file may not fetch."""
    text = json.dumps(data, separators=(",", ":"))
    return f"(window.tallymarkData ??= {{}}).{name} = {text};\n"


def plotly_script() -> Path:
    """Plotly's own copy, found without the cost of importing it."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise TallymarkError("plotly is not installed", remedy="Install Tallymark again.")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def _joined(folder: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted((THEME / folder).iterdir()))
