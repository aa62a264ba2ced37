"""The speed of the three reports, and of starting up."""

import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.speed import inputs
from benchmarks.speed.measure import BIN, Job, Row, from_nothing, side_by_side

_LOG = ["git", "log", "--format=%ad%x00%s"]
_ITERPARSE = """
from xml.etree.ElementTree import iterparse
for _, element in iterparse("junit.xml"):
    element.clear()
"""


def reflect() -> list[Row]:
    clone = inputs.pytest_clone()
    commits = int(inputs.git(clone, "rev-list", "--count", "HEAD"))
    ours, log = side_by_side(from_nothing(clone, "reflect"), Job(_LOG, clone), goes=11)
    ratio = ours.over(log)
    work = f"`reflect` on pytest ({commits:,} commits), nothing cached"
    return [
        Row(work, "at most 4 times one `git log`", f"{ratio:.1f} times ({ours}, {log})", ratio <= 4)
    ]


def history() -> list[Row]:
    folder = inputs.long_history(500_000, 50)
    ours, log = side_by_side(from_nothing(folder, "reflect"), Job(_LOG, folder), goes=3)
    ratio = ours.over(log)
    return [
        Row(
            "`reflect` on 500,000 commits with 50 worktrees",
            "at most 2 times that `git log`, under 300 MB",
            f"{ratio:.1f} times ({ours}, {log}), {ours.megabytes:.0f} MB; "
            f"`git log` alone takes {log.megabytes:.0f} MB",
            ratio <= 2 and ours.megabytes < 300,
        )
    ]


def _install_allure(folder: Path) -> None:
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, "allure@3"], check=True)


def reckon() -> list[Row]:
    folder = inputs.repository("cases", {"test-results/junit.xml": inputs.junit(10_000)})
    program = inputs.kept("allure", _install_allure) / "node_modules" / ".bin" / "allure"
    report = inputs.WORK / "allure-report"
    peer = Job(
        [program, "generate", "test-results", "--output", report],
        folder,
        lambda: shutil.rmtree(report, ignore_errors=True),
    )
    ours, allure = side_by_side(from_nothing(folder, "reckon"), peer, goes=3)
    ratio = allure.over(ours)
    return [
        Row(
            "`reckon` on 10,000 cases, all three files written",
            "at least 5 times faster than Allure 3",
            f"{ratio:.1f} times faster ({ours}, {allure})",
            ratio >= 5,
        )
    ]


def cases() -> list[Row]:
    small, large = (
        inputs.repository(f"cases-{count}", {"junit.xml": inputs.junit(count)})
        for count in (10_000, 100_000)
    )
    ours, tenth, bare = side_by_side(
        from_nothing(large, "reckon"),
        from_nothing(small, "reckon"),
        Job([sys.executable, "-c", _ITERPARSE], large),
        goes=5,
    )
    return [
        Row(
            "`reckon` on 100,000 cases",
            "at most 12 times the 10,000, 20 times a bare `iterparse`, under 600 MB",
            f"{ours.over(tenth):.1f} times ({ours}, {tenth}), "
            f"{ours.over(bare):.1f} times ({bare}), {ours.megabytes:.0f} MB",
            ours.over(tenth) <= 12 and ours.over(bare) <= 20 and ours.megabytes < 600,
        )
    ]


def join() -> list[Row]:
    def project(briefs: int) -> Job:
        reasons = briefs * 5 // 2
        files = {"junit.xml": inputs.junit(reasons * 2, reasons=reasons, skip_one_in=2)}
        return from_nothing(
            inputs.repository(f"join-{briefs}", files | inputs.briefs(briefs)), "reckon"
        )

    whole, tenth, idle = side_by_side(project(2000), project(200), project(2), goes=5)
    ratio = (whole.median - idle.median) / (tenth.median - idle.median)
    return [
        Row(
            "The join and causes, at 2,000 briefs and 5,000 skip reasons",
            "at most 12 times the cost at a tenth",
            f"{whole.over(tenth):.1f} times ({whole}, {tenth}); {ratio:.1f} times without start-up",
            whole.over(tenth) <= 12,
        )
    ]


def prospect() -> list[Row]:
    clone = inputs.pytest_clone()
    paths = inputs.git(clone, "ls-files", "src/_pytest/*.py").split()
    plan = inputs.WORK / "plan.md"
    plan.write_text(inputs.plan(paths, 30), "utf-8")
    ours, other = side_by_side(
        from_nothing(clone, "prospect", plan), from_nothing(clone, "reflect")
    )
    ratio = ours.over(other)
    measured = f"{ratio:.1f} times ({ours}, {other})"
    return [
        Row(
            "`prospect`, 30 steps, on pytest",
            "at most 2 times `reflect` there",
            measured,
            ratio <= 2,
        )
    ]


def start() -> list[Row]:
    ours, bare = side_by_side(
        Job([BIN / "tallymark", "--help"], Path.cwd()),
        Job([sys.executable, "-c", "import click"], Path.cwd()),
        goes=21,
    )
    ratio = ours.over(bare)
    measured = f"{ratio:.1f} times ({ours}, {bare})"
    return [Row("`tallymark --help`", "at most 2 times `import click`", measured, ratio <= 2)]
