import os
import subprocess
import sys
from dataclasses import dataclass

import pytest

from support.project import junit
from support.repo import Repo

TESTS = "tests/test_cart.py"
MARKS = {"skip": "@pytest.mark.skip(reason='needs Redis')\n"}


def source_of(cases):
    """A module whose tests really pass, fail or are skipped, each with a body of its own."""
    tests = (
        f"{MARKS.get(state, '')}def {name}():\n"
        f"    assert total([{sum(map(ord, name))}]) {'<' if state == 'fail' else '>'} 0\n"
        for name, state in cases.items()
    )
    return "\n".join(["import pytest\nfrom cart import total\n", *tests])


@dataclass
class Shop:
    """A project with code, tests and a requirement."""

    repo: Repo

    def declare(self, **cases):
        self.repo.write({TESTS: source_of(cases)})

    def commit(self, subject="Work", date=None):
        self.repo.git("add", "-A")
        return self.repo.commit(subject, date=date)

    def report(self, **cases):
        """Writes what a runner would."""
        words = {name: state.replace("skip", "skip: needs Redis") for name, state in cases.items()}
        self.repo.write({"junit.xml": junit(words)})

    def pytest(self, *options):
        command = [sys.executable, "-B", "-m", "pytest", "-q", "--junitxml=junit.xml", *options]
        env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        done = subprocess.run(command, cwd=self.repo.path, env=env, capture_output=True)
        assert done.returncode in (0, 1), done.stdout

    def step(self, *flags, on=None, **cases):
        """Declares the tests, commits, runs them all and reckons."""
        self.declare(**cases)
        self.commit()
        self.report(**cases)
        return self.reckon(*flags, on=on)

    def reckon(self, *flags, on=None):
        done = self.repo.run("reckon", "--json", *flags, on=on)
        return Run(done.code, done.json)

    def edit(self, path="cart.py"):
        file = self.repo.path / path
        self.repo.write({path: f"{file.read_text('utf-8') if file.exists() else ''}# More.\n"})

    def worktree(self, branch):
        folder = self.repo.path.with_name(branch)
        self.repo.git("worktree", "add", "-q", "-b", branch, folder)
        return Shop(Repo(folder))


@dataclass
class Run:
    code: int
    ledger: dict

    def __getitem__(self, name):
        """A row by its id, or a case of the usual file by its name."""
        rows = {row["id"]: row for row in self.ledger["rows"]}
        return rows.get(name) or rows.get(f"{TESTS}::{name}")

    @property
    def tripped(self):
        return [each["id"].rpartition("::")[2] for each in self.ledger["ratchet"]["tripped"]]

    @property
    def not_run(self):
        return self.ledger["ratchet"].get("not_run", 0)


@pytest.fixture
def shop(repo):
    files = {
        ".gitignore": "junit*.xml\n.pytest_cache\n",
        "cart.py": "def total(items):\n    return sum(items)\n",
        "requirements.md": "- REQ-001 Totals add up\n",
    }
    repo.commit("Begin", files)
    return Shop(repo)
