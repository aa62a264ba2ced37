"""Whether time and memory grow in line with each kind of input."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from benchmarks.speed import inputs
from benchmarks.speed.measure import Job, Row, from_nothing, side_by_side


@dataclass(frozen=True)
class Input:
    usual: int
    files: Callable[[int], dict[str, str]]
    command: tuple[str, ...] = ("reckon", "--results", "input")


def _lines(values: Iterable[object]) -> dict[str, str]:
    return {"input": "".join(f"{v if isinstance(v, str) else json.dumps(v)}\n" for v in values)}


def _trx(size: int) -> dict[str, str]:
    results = (f"<UnitTestResult testName='t{n}' outcome='Passed'/>" for n in range(size))
    return _lines(["<TestRun><Results>", *results, "</Results></TestRun>"])


def _cucumber(size: int) -> dict[str, str]:
    steps = [{"name": "a step", "result": {"status": "passed"}}]
    scenarios = [
        {"type": "scenario", "name": f"s{n}", "line": n, "steps": steps} for n in range(size)
    ]
    return _lines([[{"uri": "a.feature", "name": "a", "elements": scenarios}]])


def _ctrf(size: int) -> dict[str, str]:
    tests = [{"name": f"t{n}", "status": "passed"} for n in range(size)]
    return _lines([{"results": {"tool": {"name": "a"}, "tests": tests}}])


def _go(size: int) -> dict[str, str]:
    return _lines(
        {"Action": action, "Package": "a", "Test": f"Test{n}"}
        for n in range(size)
        for action in ("run", "pass")
    )


def _issues(size: int) -> dict[str, str]:
    issues = [
        {
            "number": n + 1,
            "title": inputs.words(n, 6),
            "body": inputs.words(-n, 60),
            "state": "OPEN",
        }
        for n in range(size)
    ]
    return _lines([issues])


def _campaign(size: int) -> dict[str, str]:
    cases = [{"id": f"CASE-{n}", "req": f"REQ-{n}", "status": "pass"} for n in range(size)]
    promises = [
        {"id": f"REQ-{n}", "text": inputs.words(n, 8), "evidence": "observed"} for n in range(size)
    ]
    return {
        "docs/test-campaign/cases.json": json.dumps(cases),
        "docs/test-campaign/inventory.json": json.dumps({"requirement": promises}),
    }


def _waivers(size: int) -> dict[str, str]:
    waivers = (f"- {{id: '*_{n}', reason: later, who: the team}}\n" for n in range(size))
    return {"waivers.yml": "".join(waivers), "junit.xml": inputs.junit(size * 20)}


def _board(size: int) -> dict[str, str]:
    card = {
        "ts": "2026-01-01T00:00:00Z",
        "actor": "a",
        "points": 1,
        "from": "claimed",
        "to": "done",
    }
    events = [
        {**card, "event": event, "card": f"T-{n}"}
        for n in range(size)
        for event in ("created", "claimed", "moved")
    ]
    lines = (
        f"qstackBoardEvent({json.dumps(e)});\n" for e in [{"event": "board", "format": 1}, *events]
    )
    folder = "compound-engineering/plans/a"
    return {f"{folder}/plan.md": "# A\n", f"{folder}/board-events.js": "".join(lines)}


def _plan(size: int) -> dict[str, str]:
    paths = [f"src/f{n}.py" for n in range(size)]
    return {"input": inputs.plan(paths, size), **dict.fromkeys(paths, "x = 1\n")}


_INPUTS = {
    "JUnit cases": Input(5000, lambda size: {"input": inputs.junit(size)}),
    "TRX cases": Input(5000, _trx),
    "TAP points": Input(
        5000, lambda size: _lines([f"1..{size}", *(f"ok {n + 1} t{n}" for n in range(size))])
    ),
    "Cucumber scenarios": Input(5000, _cucumber),
    "CTRF tests": Input(5000, _ctrf),
    "Go tests": Input(5000, _go),
    "requirements": Input(
        500, lambda size: {"requirements.md": inputs.requirements(size)}, ("reckon",)
    ),
    "briefs": Input(200, inputs.briefs, ("reckon",)),
    "issues": Input(500, _issues, ("reckon", "--issues", "input")),
    "campaign cases": Input(500, _campaign, ("reckon",)),
    "waivers": Input(100, _waivers, ("reckon",)),
    "board cards": Input(1000, _board, ("reflect",)),
    "plan steps": Input(100, _plan, ("prospect", "file", "input")),
}


def growth() -> list[Row]:
    rows = []
    for name, given in _INPUTS.items():

        def job(size: int, given: Input = given) -> Job:
            return from_nothing(
                inputs.repository(f"growth-{size}", given.files(size)), *given.command
            )

        tenfold, usual = side_by_side(
            job(given.usual * 10), job(given.usual), goes=3, warm_up=False
        )
        time, memory = tenfold.over(usual), tenfold.megabytes / usual.megabytes
        rows.append(
            Row(
                f"{given.usual * 10:,} {name} against {given.usual:,}",
                "at most 10 times the time and memory",
                f"{time:.1f} times the time ({tenfold}), {memory:.1f} times the memory",
                max(time, memory) <= 10,
            )
        )
    return rows
