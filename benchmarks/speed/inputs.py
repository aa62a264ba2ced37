"""Makes the inputs, the same every time, under `.tools/bench`."""

import os
import random
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

WORK = Path(__file__).parents[2] / ".tools" / "bench"
_PYTEST = os.environ.get("PYTEST_REPO", "https://github.com/pytest-dev/pytest")
_IDENTITY = ["-c", "user.name=Bench", "-c", "user.email=bench@example.org"]


def git(folder: Path, *arguments: str | Path, stdin: bytes | None = None) -> str:
    command = ["git", *_IDENTITY, *arguments]
    return subprocess.run(
        command, cwd=folder, input=stdin, check=True, capture_output=True
    ).stdout.decode()


def kept(name: str, make: Callable[[Path], object]) -> Path:
    """A folder that is slow to make, made once."""
    folder, finished = WORK / name, WORK / f"{name}.finished"
    if not finished.exists():
        make(emptied(name))
        finished.touch()
    return folder


def emptied(name: str) -> Path:
    shutil.rmtree(WORK / name, ignore_errors=True)
    (WORK / name).mkdir(parents=True)
    return WORK / name


def repository(name: str, files: dict[str, str]) -> Path:
    """A new repository with one commit, and those files beside it."""
    folder = emptied(name)
    git(folder, "init", "-q", "-b", "main")
    git(folder, "commit", "-q", "--allow-empty", "-m", "Begin")
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    return folder


def pytest_clone() -> Path:
    return kept("pytest", lambda folder: git(folder, "clone", "-q", _PYTEST, "."))


def long_history(commits: int, worktrees: int) -> Path:
    """Each commit changes one of 200 files, and every 500th changes `AGENTS.md`."""

    def stream() -> Iterator[str]:
        for n in range(commits):
            subject = f"{'Fix' if n % 7 == 0 else 'Change'} part {n} of the work"
            path, text = f"src/m{n % 10}/f{n % 200}.py", f"{n % 1000}\n"
            if n % 500 == 0:
                path, text = "AGENTS.md", "A rule.\n" * (n // 500 % 90 + 1)
            moment = 1_500_000_000 + n * (250_000_000 // commits)
            yield f"commit refs/heads/main\ncommitter Bench <bench@example.org> {moment} +0000\n"
            yield f"data {len(subject)}\n{subject}\nM 644 inline {path}\ndata {len(text)}\n{text}\n"

    def make(top: Path) -> None:
        git(top, "init", "-q", "-b", "main", "main")
        git(top / "main", "fast-import", "--quiet", stdin="".join(stream()).encode())
        git(top / "main", "checkout", "-q", "main")
        for n in range(worktrees):
            git(top / "main", "worktree", "add", "-q", "-b", f"w{n}", f"../w{n}", f"main~{n * 20}")
            git(top / f"w{n}", "commit", "-q", "--allow-empty", "-m", "Unmerged")

    return kept(f"history-{commits}", make) / "main"


def words(seed: int, count: int, vocabulary: int = 4000) -> str:
    """Made-up words, of which a few are common and most are rare, as in real text."""
    chance = random.Random(seed)
    numbers = (int(vocabulary ** chance.random()) for _ in range(count))
    return " ".join("wo" + "".join("bdfgklmnpr"[int(d)] + "a" for d in str(n)) for n in numbers)


def junit(cases: int, day: int = 0, reasons: int = 12, skip_one_in: int = 25) -> str:
    """pytest's shape: 4% skipped, and 1% failing, of which a tenth differ from day to day."""
    chance = random.Random(day)
    lines = ["<testsuites><testsuite name='pytest'>"]
    for n in range(cases):
        body = ""
        if n % skip_one_in == 0:
            body = f"<skipped message='needs {words(n // skip_one_in % reasons, 5)}'/>"
        elif n % 111 == 1 or chance.random() < 0.001:
            body = f"<failure message='assert {n} == 0'>{'a line of traceback ' * 30}</failure>"
        name = f"test {words(n, 3)} {n}".replace(" ", "_")
        names = f"classname='tests.part{n // 1000}.test_module{n // 50}' name='{name}'"
        lines.append(f"<testcase {names} time='{chance.random():.3f}'>{body}</testcase>")
    return "\n".join([*lines, "</testsuite></testsuites>"])


def briefs(count: int) -> dict[str, str]:
    """Half cite a requirement, and half cite nothing and so need their near misses."""
    files = {"requirements.md": requirements(count // 2)}
    for n in range(count):
        cites = f"Covers REQ-{n // 2:05}." if n % 2 else ""
        files[f"docs/features-to-triage/b{n}.md"] = f"# {words(n, 5)}\n\n{words(-n, 60)} {cites}\n"
    return files


def requirements(count: int) -> str:
    return "".join(f"- REQ-{n:05} {words(n + 7, 10)}\n" for n in range(count))


def plan(paths: list[str], steps: int) -> str:
    tasks = (
        f"## Task {n + 1}: Rework {words(n, 2)}\n\nModify `{paths[n % len(paths)]}` so that "
        f"`pytest_configure` calls `helper_{n}`. Run `pytest`.\n\n"
        for n in range(steps)
    )
    return f"# Speed up collection\n\nGoal: collect tests twice as fast.\n\n{''.join(tasks)}"
