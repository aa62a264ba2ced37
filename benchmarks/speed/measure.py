"""Times commands in turn, so that a ratio holds even when the machine's speed drifts."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

BIN = Path(sys.executable).parent


@dataclass(frozen=True)
class Job:
    command: Sequence[str | Path]
    folder: Path
    before: Callable[[], object] = lambda: None
    """Runs before each go, and is not timed."""
    exit_code: int = 0


@dataclass(frozen=True)
class Timing:
    seconds: list[float]
    megabytes: float
    """The peak of the largest single process."""

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def over(self, other: "Timing") -> float:
        """The median ratio, taken go by go."""
        return statistics.median(a / b for a, b in zip(self.seconds, other.seconds, strict=True))

    def __str__(self) -> str:
        return f"{self.median:.2f} s"


@dataclass(frozen=True)
class Row:
    work: str
    target: str
    measured: str
    met: bool


def from_nothing(folder: Path, *arguments: str | Path, exit_code: int = 0) -> Job:
    """Tallymark with no archive and no cache."""

    def clear() -> None:
        for name in (".tallymark", ".git/tallymark"):
            shutil.rmtree(folder / name, ignore_errors=True)

    return Job([BIN / "tallymark", *arguments], folder, clear, exit_code)


def side_by_side(*jobs: Job, goes: int = 7, warm_up: bool = True) -> list[Timing]:
    for job in jobs if warm_up else ():
        _once(job)
    rounds = [[_once(job) for job in jobs] for _ in range(goes)]
    return [
        Timing([seconds for seconds, _ in results], max(peak for _, peak in results))
        for results in zip(*rounds, strict=True)
    ]


def _once(job: Job) -> tuple[float, float]:
    job.before()
    with tempfile.TemporaryDirectory() as scratch:
        peak, errors = Path(scratch, "peak"), Path(scratch, "errors")
        # Through GNU time, since a child of this process would inherit its peak.
        command = ["time", "--quiet", "--format=%M", f"--output={peak}", *job.command]
        with Path(os.devnull).open("r+b") as nothing, errors.open("wb") as stderr:
            started = time.perf_counter()
            done = subprocess.run(
                command, cwd=job.folder, stdin=nothing, stdout=nothing, stderr=stderr
            )
            seconds = time.perf_counter() - started
        if done.returncode != job.exit_code:
            sys.exit(f"{job.command} exited {done.returncode}:\n{errors.read_text('utf-8')}")
        return seconds, int(peak.read_text("utf-8")) * 1024 / 1e6
