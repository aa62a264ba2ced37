"""`reckon` beside a plain converter of results, and beside the release with no source index."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.speed import inputs
from benchmarks.speed.measure import BIN, Job, Row, from_nothing, side_by_side

_NETWORKX = os.environ.get("NETWORKX_REPO", "https://github.com/networkx/networkx")
_RELEASE = "234ea61"


def _installed(name: str, *packages: str) -> Path:
    """The programs of an environment of its own."""

    def make(folder: Path) -> None:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "-q", *packages], check=True)

    return inputs.kept(name, make) / "bin"


def converter() -> list[Row]:
    folder = inputs.repository("converted", {"junit.xml": inputs.junit(10_000)})
    program = _installed("junit2html", "junit2html") / "junit2html"
    peer = Job([program, "junit.xml", inputs.WORK / "junit.html"], folder)
    ours, theirs = side_by_side(from_nothing(folder, "reckon"), peer)
    ratio = ours.over(theirs)
    measured = f"{ratio:.1f} times ({ours}, {theirs})"
    return [Row("`reckon` on 10,000 cases", "no slower than junit2html", measured, ratio <= 1)]


def _clone_and_test(folder: Path) -> None:
    """The tests take minutes. `NETWORKX_RESULTS` may name the JUnit file of an earlier run."""
    inputs.git(folder, "clone", "-q", _NETWORKX, ".")
    if results := os.environ.get("NETWORKX_RESULTS"):
        (folder / "junit.xml").write_bytes(Path(results).read_bytes())
        return
    python = _installed("scientific", "pytest", "numpy", "scipy", "pandas") / "python"
    subprocess.run([python, "-m", "pytest", "-q", "--junitxml=junit.xml"], cwd=folder, check=True)


def networkx() -> list[Row]:
    clone = inputs.kept("networkx", _clone_and_test)
    twin = inputs.emptied("networkx-released")
    inputs.git(twin, "clone", "-q", "--shared", clone, ".")
    (twin / "junit.xml").write_bytes((clone / "junit.xml").read_bytes())
    source = f"git+{Path(__file__).parents[2].as_uri()}@{_RELEASE}"
    released: list[str | Path] = [_installed("released", source) / "tallymark", "reckon"]
    cold, released_cold, warm, released_warm = side_by_side(
        from_nothing(clone, "reckon"),
        Job(released, twin, from_nothing(twin).before),
        Job([BIN / "tallymark", "reckon"], clone),
        Job(released, twin),
        goes=5,
    )
    return [
        Row(
            f"`reckon` on networkx, {state}",
            f"at most {most} times the release with no source index, under 300 MB",
            f"{ours.over(theirs):.1f} times ({ours}, {theirs}), {ours.megabytes:.0f} MB",
            ours.over(theirs) <= most and ours.megabytes < 300,
        )
        for state, most, ours, theirs in (
            ("nothing cached", 3, cold, released_cold),
            ("cached", 1.3, warm, released_warm),
        )
    ]
