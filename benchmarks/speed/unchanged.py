"""The cost of a build that has nothing new to show."""

import os
from itertools import count

from benchmarks.speed import inputs
from benchmarks.speed.measure import BIN, Job, Row, side_by_side

_OPENSPEC = os.environ.get("OPENSPEC_REPO", "https://github.com/Fission-AI/OpenSpec")


def unchanged() -> list[Row]:
    folder = inputs.kept("openspec-built", lambda to: inputs.git(to, "clone", "-q", _OPENSPEC, "."))
    config = "site_name: One\ntheme: material\n"
    one_page = inputs.repository("one-page", {"mkdocs.yml": config, "docs/index.md": "# One\n"})
    saves = count()

    def save_a_file() -> None:
        (folder / "notes.txt").write_text(str(next(saves)), "utf-8")

    saved, same, plain = side_by_side(
        Job([BIN / "tallymark", "build"], folder, save_a_file),
        Job([BIN / "tallymark", "build"], folder),
        Job([BIN / "mkdocs", "build", "-q"], one_page),
        goes=5,
    )
    return [
        Row(
            "`build` on OpenSpec with nothing changed",
            "at most 2 times a one-page Material site",
            f"{same.over(plain):.1f} times ({same}, {plain}); {saved.over(plain):.1f} after a save",
            same.over(plain) <= 2,
        )
    ]
