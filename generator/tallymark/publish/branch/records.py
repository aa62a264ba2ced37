"""The branch `tallymark-archive`: records and nothing else, only ever added to."""

import json
from collections.abc import Callable, Iterable

from tallymark.archive.published import BRANCH, note_published
from tallymark.archive.store import Archive
from tallymark.core import layout
from tallymark.core.errors import InputError
from tallymark.core.record import KINDS
from tallymark.core.wording import counted
from tallymark.publish.branch.scratch import Change, Scratch, Tip


class ArchiveBranch:
    """Keeps an archive and the branch in step. Where both hold an id, each keeps its own file."""

    def __init__(self, scratch: Scratch, archive: Archive, is_ours: Callable[[str], bool]) -> None:
        self._scratch = scratch
        self._archive = archive
        self._is_ours = is_ours
        self._tip = Tip(BRANCH)
        self.records: set[str] = set()
        """The paths of the records on the branch, as last seen."""
        self.pulled = 0

    def pull(self) -> None:
        self._take_in(self._scratch.fetch(BRANCH))

    def push(self, before_each_try: Callable[[], None]) -> list[str]:
        """Adds the sound, unhidden records that the branch lacks. Gives their paths."""

        def change_for(tip: Tip) -> Change:
            self._take_in(tip)
            before_each_try()
            sound = (entry for kind in KINDS for entry in self._archive.entries(kind))
            new = {e.file: self._archive.path_of(e) for e in sound if e.file not in tip.files}
            # Some CI services would try to build this branch.
            return Change(f"Add {counted(len(new), 'record')} [skip ci]", self._scratch.take(new))

        pushed = list(self._scratch.extend(self._tip, change_for).written)
        if not self._scratch.dry_run:
            self._note(self.records.union(pushed))
        return pushed

    def _take_in(self, tip: Tip) -> None:
        """Takes damaged and newer records too: the archive names them, and keeps their ids."""
        there = {path: key for path in tip.files if (key := layout.kind_and_id(path))}
        new = [path for path in there if not (self._archive.folder / path).exists()]
        objects = [tip.files[path] for path in new]
        if len(new) == len(there):  # With a record in common, they are one project's.
            self._refuse_another_project(self._scratch.read(objects))
        for path, data in zip(new, self._scratch.read(objects), strict=True):
            self.pulled += self._archive.add(*there[path], data)
        self._tip = tip
        self._note(set(there))

    def _refuse_another_project(self, records: Iterable[bytes]) -> None:
        owner = None
        for owner in filter(None, map(_project_of, records)):
            if self._is_ours(owner):
                return
        if owner:
            raise InputError(
                f"{BRANCH} on `{self._scratch.remote}` holds the reports of the project `{owner}`",
                remedy=f"If that is this one, set `project: {owner}` or pass --project {owner}.",
            )

    def _note(self, records: set[str]) -> None:
        self.records = records
        note_published(self._archive, remote=self._scratch.remote, records=sorted(records))


def _project_of(record: bytes) -> str | None:
    try:
        project = json.loads(record)["project"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return project if isinstance(project, str) else None
