"""Collecting many open plans, and a plan that is made to be slow to parse."""

import sys

from benchmarks.speed import inputs
from benchmarks.speed.measure import Job, Row, from_nothing, side_by_side

_COLLECT = (
    "from pathlib import Path; from tallymark.collect import collect; "
    "from tallymark.project.workspace import Workspace; "
    "from tallymark.startup import open_session; "
    "assert not collect(open_session(Workspace.open(Path.cwd()), in_a_build=True)).failed"
)
_MILLION = 1_000_000


def open_plans() -> list[Row]:
    def job(count: int) -> Job:
        plans = {
            f"docs/plans/p{n}.md": inputs.plan([f"src/f{n}.py"], 5).replace("twice", f"{n} times")
            for n in range(count)
        }
        code = {f"src/f{n}.py": "def pytest_configure(): ...\n" for n in range(count)}
        folder = inputs.repository(f"plans-{count}", plans | code)
        return Job([sys.executable, "-c", _COLLECT], folder, from_nothing(folder).before)

    many, usual = side_by_side(job(1000), job(100), goes=3, warm_up=False)
    ratio = many.over(usual)
    work = "Collecting 1,000 open plans against 100"
    return [Row(work, "at most 12 times", f"{ratio:.1f} times ({many})", ratio <= 12)]


def brackets() -> list[Row]:
    files = {"brackets.md": "[" * _MILLION, "words.md": inputs.words(0, _MILLION // 5)[:_MILLION]}
    folder = inputs.repository("brackets", files)
    hostile, plain = side_by_side(
        from_nothing(folder, "prospect", "brackets.md", exit_code=65),
        from_nothing(folder, "prospect", "words.md"),
        goes=3,
    )
    ratio = hostile.over(plain)
    work = "A plan that is one line of a million `[`, against as much prose"
    return [Row(work, "no slower", f"refused in {ratio:.2f} of the time ({hostile})", ratio <= 1)]
