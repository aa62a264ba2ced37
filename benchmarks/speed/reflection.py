"""The speed of a reflection that follows another."""

import os
import shutil
import subprocess

from benchmarks.speed import inputs
from benchmarks.speed.measure import BIN, Job, Row, side_by_side


def onefetch() -> list[Row]:
    """Needs `onefetch` on the PATH."""
    source = inputs.pytest_clone()
    clone = inputs.WORK / "pytest-one-more"
    shutil.rmtree(clone, ignore_errors=True)
    inputs.git(source, "clone", "-q", "--shared", ".", str(clone))
    inputs.git(clone, "fetch", "-q", "origin", "+refs/remotes/origin/*:refs/remotes/origin/*")
    # Dated as the last one is, or a stale clone would have no recent work to read.
    date = inputs.git(clone, "log", "-1", "--format=%cI")

    def commit() -> None:
        with (clone / "README.rst").open("a", encoding="utf-8") as file:
            file.write("One more line.\n")
        who = ("-c", "user.name=Bench", "-c", "user.email=bench@example.org")
        command = ["git", *who, "commit", "-qam", "Fix the README"]
        subprocess.run(
            command, cwd=clone, env=os.environ | {"GIT_COMMITTER_DATE": date}, check=True
        )

    jobs = Job([BIN / "tallymark", "reflect"], clone, commit), Job(["onefetch"], clone)
    ours, peer = side_by_side(*jobs, goes=11)
    ratio = ours.over(peer)
    work = "`reflect` on pytest, second run after one new commit"
    return [Row(work, "no slower than onefetch", f"{ratio:.2f} times ({ours}, {peer})", ratio <= 1)]
