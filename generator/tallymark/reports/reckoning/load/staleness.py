"""Tells whether a file of results is about the code as it is now."""

import datetime as dt
import json
import re
from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from tallymark.archive.cache import file_mark
from tallymark.core.wording import listed
from tallymark.evidence.file_kinds import INSTALLED_FOLDERS, is_source, is_test
from tallymark.git.code_state import Blobs, CodeState, differing
from tallymark.project.session import Session
from tallymark.readers.results import discovery
from tallymark.readers.results.report import ParsedResults

# What no test's verdict depends on, unless it is source code.
_NO_CODE = re.compile(
    r"""(?ix)
    \.(?:md|mdx|markdown|rst|adoc|pdf|png|jpe?g|gif|svg|webp)$
    | (?:^|/)(?:
        \.(?!env|babelrc|mocharc|rspec|cargo/|mvn/|[\w-]+-version$)
        | (?:docs?|openspec|plans)/
        | (?:readme|licen[cs]e|changelog|changes|authors|notice|notes|todo|codeowners)(?:\.txt)?$
        | (?:mkdocs|waivers|ties|issues)\.\w+$
    )
    """
)
_COMMIT = re.compile(r"[0-9a-f]{7,64}")
# A time with no zone may be this far behind UTC.
_WIDEST_ZONE = dt.timedelta(hours=12)
_CACHE = "results-seen"


def commit_of(report: ParsedResults) -> str | None:
    commit = (report.commit or "").lower()
    return commit if _COMMIT.fullmatch(commit) else None


class Staleness:
    """`inputs` are the files that the reckoning reads, which are no code whatever their names."""

    def __init__(self, session: Session, inputs: Collection[str]) -> None:
        self._session = session
        self._inputs = frozenset(inputs)
        self._own_output = tuple(f"{path}/" for path in session.workspace.own_output())
        self._fresh: list[str] = []
        dirty = session.committed.changed if session.head else ()
        self.code = CodeState(
            session.tree_at(None), session.head, dirty, self._is_code, as_committed=session.public
        )

    def why_stale(self, path: Path, report: ParsedResults) -> str:
        """Empty for results of this code."""
        mark, moment = file_mark(path), _written(path, report)
        if seen := self._seen.get(mark):
            changed = self._changed_since_seen(seen, moment)
        else:
            checked_out, named = self.code.commit_at(moment), commit_of(report)
            if named and not (checked_out or "").startswith(named):
                if not self._has_code_of(named):
                    return f"it is of the commit {named[:10]}"
                checked_out = self._session.head
            changed = self._changed_since(self.code.at(checked_out), moment)
        if changed:
            # A report for publishing names no file that was never committed.
            named_files = [p for p in changed if p in self.code.blobs or not self._session.public]
            names = sorted(named_files, key=lambda name: (not is_source(name), name))
            return f"{listed(names, 2) or 'the code'} changed after it was written"
        if self.code.blobs != self.code.on_disk and not seen and self._suspect_edits(moment):
            return "it may be of code that is not committed"
        self._fresh.append(mark)
        return ""

    def is_of_other_work(self, path: Path, report: ParsedResults) -> bool:
        """Whether stale results may name or quote code that is no part of this history."""
        git, head = self._session.git, self._session.head
        if not head:
            return False
        moment = _written(path, report)
        then = self.code.commit_at(moment)
        if then and git.ask("merge-base", "--is-ancestor", then, head) is None:
            return True
        if seen := self._seen.get(file_mark(path)):
            edits = dict(seen.items() - self.code.at(then).items() - self.code.at(head).items())
            return any(map(is_source, edits))
        return any(map(is_source, self._suspect_edits(moment)))

    def remember(self) -> None:
        """Keeps which code the fresh files are about, for as long as they are not written again."""
        if self._session.save and not self._seen.keys() >= {*self._fresh}:
            with self._session.archive.locked():
                kept = json.dumps([self._fresh, self.code.blobs])
                self._session.archive.cache.put(_CACHE, "", kept.encode())

    @cached_property
    def _seen(self) -> dict[str, Blobs]:
        stored = self._session.archive.cache.get(_CACHE, "")
        marks, blobs = json.loads(stored) if stored else ((), {})
        return dict.fromkeys(marks, blobs)

    def _changed_since_seen(self, seen: Blobs, moment: float) -> list[str]:
        # A file of data begins to count when it is committed, which is no change to it.
        return [
            path
            for path in differing(seen, self.code.blobs) - self._inputs
            if path in seen or is_source(path) or self.code.written(path) > moment
        ]

    def _changed_since(self, committed_then: Blobs, moment: float) -> list[str]:
        # A checkout writes files that it does not change, and a commit changes none that it takes.
        changed = differing(committed_then, self.code.blobs)
        return [path for path in changed if self.code.written(path) > moment]

    def _suspect_edits(self, moment: float) -> list[str]:
        """Uncommitted edits that a run may have met. A file's time is only that of its last."""
        committed = self.code.at(self._session.head)
        return [
            path
            for path in differing(self.code.on_disk, committed)
            if self.code.written(path) <= moment
            or (is_source(path) and (path in committed or is_test(path)))
        ]

    def _has_code_of(self, name: str) -> bool:
        commit = self._session.head and self._session.git.commit(name)
        return not self._session.head or bool(
            commit and self.code.at(commit) == self.code.at(self._session.head)
        )

    def _is_code(self, path: str) -> bool:
        if path.startswith(self._own_output) or not INSTALLED_FOLDERS.isdisjoint(path.split("/")):
            return False
        is_program = is_source(path) and not path.endswith("board-events.js")
        return is_program or not (
            path in self._inputs or _NO_CODE.search(path) or discovery.is_surely_results(path)
        )


def _written(path: Path, report: ParsedResults) -> float:
    """A copy or a download is newer than the run that it tells of."""
    modified = path.stat().st_mtime
    if (began := report.time) is None:
        return modified
    began = began if began.tzinfo else began.replace(tzinfo=dt.UTC) + _WIDEST_ZONE
    # Runners give the start, cut to a whole second.
    lasted = 1 + sum(outcome.seconds or 0 for outcome in report.outcomes)
    return min(modified, began.timestamp() + lasted)
