"""The speed of a review, and of the source index."""

import os
import re
import shutil
import sys
from pathlib import Path

from benchmarks.speed import inputs
from benchmarks.speed.measure import Job, Row, from_nothing, side_by_side

_NETWORKX = os.environ.get("NETWORKX_REPO", "https://github.com/networkx/networkx")
_INDEX = """
from pathlib import Path
from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.readers.source.index import read_tests
index = read_tests(Tree(Git(Path.cwd())))
assert {"tests/test_huge.py", "bundle.test.js"} <= index.unread.keys()
"""


def review() -> list[Row]:
    """The change is to the last ten files of code and the last ten of tests that were edited."""
    clone = inputs.emptied("pytest-change")
    inputs.git(clone, "clone", "-q", "--shared", inputs.pytest_clone(), ".")
    edited = dict.fromkeys(inputs.git(clone, "log", "--name-only", "--format=", "-300").split())
    for pattern in (r"src/.*\.py", r"testing/test_\w+\.py"):
        paths = [it for it in edited if re.fullmatch(pattern, it) and (clone / it).exists()]
        for path in paths[:10]:
            _undo_last_edit(clone, path)
    ours, other = side_by_side(
        from_nothing(clone, "review", "--accept", "Timed"), from_nothing(clone, "reflect")
    )
    ratio = ours.over(other)
    work = "`review` of a 20-file change on pytest, nothing cached"
    measured = f"{ratio:.1f} times ({ours}, {other})"
    return [Row(work, "at most 2 times `reflect` there", measured, ratio <= 2)]


def _undo_last_edit(clone: Path, path: str) -> None:
    last = inputs.git(clone, "log", "-1", "--format=%H", "--", path).strip()
    has_earlier = inputs.git(clone, "ls-tree", f"{last}^", "--", path)
    inputs.git(clone, *(("checkout", f"{last}^") if has_earlier else ("rm", "-q")), "--", path)


def source_index() -> list[Row]:
    clone = inputs.kept("networkx-source", lambda it: inputs.git(it, "clone", "-q", _NETWORKX, "."))
    passed_over = {
        "tests/test_huge.py": "def test_a():\n    assert a()\n" * 200_000,
        "bundle.test.js": "it('a',()=>a());" * 50_000,
    }

    def copies(count: int) -> Job:
        folder = inputs.repository(f"networkx-{count}", passed_over)
        for number in range(count):
            shutil.copytree(clone / "networkx", folder / f"part{number}")
        return Job([sys.executable, "-c", _INDEX], folder)

    ten, one = side_by_side(copies(10), copies(1), goes=3, warm_up=False)
    ratio = ten.over(one)
    return [
        Row(
            "The source index at ten times networkx, nothing cached",
            "at most 12 times the time and memory; a huge or minified file is passed over",
            f"{ratio:.1f} times ({ten}, {one}); {ten.megabytes:.0f} MB and {one.megabytes:.0f} MB",
            ratio <= 12 and ten.megabytes <= 12 * one.megabytes,
        )
    ]
