"""The cost of a portfolio of many projects, at first and after one new report."""

import datetime as dt
import json
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.speed import inputs
from benchmarks.speed.measure import BIN, Job, Row, side_by_side
from tallymark import api
from tallymark.core import layout

_PROJECTS, _DAYS, _CASES = 200, 365, 40
_REF = "refs/heads/tallymark-archive"

Fields = dict[str, Any]


def portfolio() -> list[Row]:
    """Each project has a year of daily reckonings and weekly reflections, on a bare remote."""
    ledgers, reflection = _samples()
    today = dt.datetime.now(dt.UTC).date()

    def year(project: str) -> Iterator[Fields]:
        for n in range(_DAYS):
            day = today - dt.timedelta(days=_DAYS - n)
            yield _dated(ledgers[n % len(ledgers)], project, day)
            yield from [_dated(reflection, project, day)] if n % 7 == 0 else []

    top, names = inputs.emptied("portfolio"), [f"project-{n}.git" for n in range(_PROJECTS)]
    for name in names:
        inputs.git(top, "init", "-q", "--bare", "-b", "main", name)
        _commit(top / name, year(name))
    command: list[str | Path] = [
        BIN / "tallymark",
        "portfolio",
        *((top / n).as_uri() for n in names),
    ]

    def add_one_report(project: str) -> None:
        _commit(top / project, [_dated(ledgers[0], project, today)], f"from {_REF}^0\n")

    first, second = side_by_side(
        Job(command, top),
        Job(command, top, lambda: add_one_report(names[0])),
        goes=1,
        warm_up=False,
    )
    add_one_report(names[1])
    done = subprocess.run([*command, "--json"], cwd=top, check=True, capture_output=True)
    parsed = json.loads(done.stdout)["records_parsed"]
    return [
        Row(
            f"`portfolio` of {_PROJECTS} projects of a year each, again after one new report",
            "at most a fifth of the first build, with 1 record parsed",
            f"{second.over(first):.2f} of it ({second}, {first}), with {parsed:,} parsed",
            second.over(first) <= 0.2 and parsed == 1,
        )
    ]


def _samples() -> tuple[list[Fields], Fields]:
    folder, ledgers = inputs.repository("portfolio-samples", inputs.briefs(6)), []
    for seed in range(5):
        (folder / "junit.xml").write_text(inputs.junit(_CASES, seed), "utf-8")
        ledgers.append(api.reckon(folder).record.model_dump(mode="json"))
    return ledgers, api.reflect(folder).record.model_dump(mode="json")


def _dated(record: Fields, project: str, day: dt.date) -> Fields:
    envelope = {"id": f"{day}-abcdef", "date": str(day), "created": f"{day}T12:00:00Z"}
    return record | envelope | {"project": project, "sequence": day.toordinal()}


def _commit(remote: Path, records: Iterable[Fields], parent: str = "") -> None:
    lines = [f"commit {_REF}\ncommitter Bench <bench@example.org> 0 +0000\ndata 0\n{parent}"]
    for record in records:
        path, text = layout.record_path(record["kind"], record["id"]), json.dumps(record)
        lines.append(f"M 644 inline {path}\ndata {len(text)}\n{text}\n")
    inputs.git(remote, "fast-import", "--quiet", stdin="".join(lines).encode())
