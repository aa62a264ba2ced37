"""A real git repository, and the real command run in it."""

import io
import json
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from tallymark.cli.main import run

IDENTITY = {
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.org",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.org",
}


def epoch(moment):
    """`SOURCE_DATE_EPOCH` for a day (at noon) or an ISO time, in UTC."""
    moment = moment if "T" in moment else f"{moment}T12:00:00"
    return str(int(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()))


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


@dataclass
class Repo:
    path: Path

    @classmethod
    def create(cls, path, *options):
        path.mkdir(parents=True)
        repo = cls(path)
        repo.git("init", "-q", "-b", "main", *options)
        return repo

    @property
    def archive(self):
        return self.path / ".tallymark" / "archive"

    def git(self, *args, env=None, stdin=None):
        done = subprocess.run(
            ["git", *map(str, args)],
            cwd=self.path,
            env=os.environ | IDENTITY | (env or {}),
            input=stdin,
            capture_output=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.decode("utf-8", "replace").strip()

    def write(self, files):
        """Writes text or bytes by path. None deletes."""
        for name, content in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, subject="Work", files=None, date=None):
        """Commits those files, and no others. Gives the commit's name."""
        self.write(files or {})
        if files:
            self.git("--literal-pathspecs", "add", "-A", "--", *files)
        moment = date if not date or "T" in date or " " in date else f"{date}T10:00:00+00:00"
        dates = {"GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment} if moment else {}
        self.git("commit", "-q", "--allow-empty", "-m", subject, env=dates)
        return self.git("rev-parse", "HEAD")

    def run(self, *args, on=None, stdin="", env=None):
        """Runs a command line in this process, which is quick. `on` sets the clock."""
        out, err, source = (
            io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", write_through=True)
            for data in (b"", b"", stdin.encode())
        )
        with (
            chdir(self.path),
            patch.dict(os.environ, _environment(on, env)),
            patch.object(sys, "stdin", source),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            code = run([str(arg) for arg in args])
        return Outcome(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    def spawn(self, *args, module="tallymark", on=None, stdin="", env=None):
        """The same as a process of its own."""
        done = subprocess.run(
            [sys.executable, "-m", module, *map(str, args)],
            cwd=self.path,
            env=os.environ | _environment(on, env),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        return Outcome(done.returncode, done.stdout, done.stderr)


def _environment(on, env):
    return ({"SOURCE_DATE_EPOCH": epoch(on)} if on else {}) | (env or {})
