"""The cost of an archive that has grown for years."""

import os
import subprocess
from itertools import count
from pathlib import Path

from benchmarks.speed import inputs
from benchmarks.speed.measure import BIN, Job, Row, side_by_side
from tallymark import api

_DAY = 86_400
_FIRST_DAY = 1_767_268_800  # Noon on 1 January 2026.

# The same pages under the same theme, and already kept out of the navigation.
_PLAIN = """\
site_name: Plain
docs_dir: .tallymark/archive
theme: tallymark
plugins: [search]
markdown_extensions: [toc: {permalink: true, toc_depth: 3}]
nav: [index.md]
not_in_nav: "*"
"""


def _set_day(day: int) -> None:
    os.environ["SOURCE_DATE_EPOCH"] = str(_FIRST_DAY + day * _DAY)


def _reckon_on(folder: Path, day: int, cases: int) -> None:
    """After a change of the code, or each failure that heals would be a flaky test."""
    _set_day(day)
    (folder / "day.py").write_text(f"DAY = {day}\n", "utf-8")
    inputs.git(folder, "add", "day.py")
    inputs.git(folder, "commit", "-q", "-m", f"Fix {day}", f"--date={_FIRST_DAY + day * _DAY}")
    (folder / "junit.xml").write_text(inputs.junit(cases, day), "utf-8")
    api.reckon(folder)


def rebuild() -> list[Row]:
    files = {"plain.yml": _PLAIN, "src/a.py": "", **inputs.briefs(6)}
    folder = inputs.repository("thousand", files)
    for day in range(450):
        _reckon_on(folder, day, 400)
        api.reflect(folder)
        if day < 100:
            api.prospect(folder, text=inputs.plan(["src/a.py"], 8))
    more = count(451)

    def add_one_report() -> None:
        (folder / "junit.xml").write_text(inputs.junit(next(more)), "utf-8")

    subprocess.run([BIN / "tallymark", "build"], cwd=folder, check=True, capture_output=True)
    ours, plain = side_by_side(
        Job([BIN / "tallymark", "build"], folder, add_one_report),
        Job([BIN / "mkdocs", "build", "-q", "-f", "plain.yml"], folder),
        goes=1,
        warm_up=False,
    )
    del os.environ["SOURCE_DATE_EPOCH"]
    return [
        Row(
            "A rebuild after one new report, with 1,000 in the archive",
            "at least 8 times faster than plain MkDocs",
            f"{plain.over(ours):.1f} times faster ({ours}, {plain})",
            plain.over(ours) >= 8,
        )
    ]


def year(days: int = 365) -> list[Row]:
    folder = inputs.repository("year", {})
    remote = inputs.emptied("year.git")
    inputs.git(remote, "init", "-q", "--bare")
    inputs.git(folder, "remote", "add", "origin", remote)
    for day in range(days):
        _reckon_on(folder, day, 10_000)
    inputs.git(folder, "push", "-q", "origin", "main")
    subprocess.run([BIN / "tallymark", "publish"], cwd=folder, check=True, capture_output=True)
    del os.environ["SOURCE_DATE_EPOCH"]
    inputs.git(remote, "gc", "-q")
    ledgers = len(list(folder.glob(".tallymark/site/reckonings/*/ledger.json*")))
    built, packed = _megabytes(folder / ".tallymark" / "site"), _megabytes(remote / "objects")
    return [
        Row(
            "A year of daily reckonings of 10,000 cases",
            "a site under 400 MB, a branch under 100 MB packed",
            f"{built:.0f} MB and {packed:.1f} MB, with {ledgers} ledgers",
            built < 400 and packed < 100 and ledgers >= days,
        )
    ]


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
