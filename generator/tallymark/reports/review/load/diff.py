"""The files that differ between two trees, and their text on each side."""

from collections.abc import Collection, Iterable
from functools import cached_property

from tallymark.git.tree import Tree
from tallymark.readers.source.blobs import Blobs
from tallymark.reports.review.load.base import changed_paths


class Diff:
    def __init__(self, before: Tree, after: Tree, results: Collection[str] = ()) -> None:
        """`results` are the files that a test run wrote, which are no part of the change."""
        self._results = results
        self.before = before
        self.after = after
        self.old = Blobs(before)
        self.new = Blobs(after)

    @cached_property
    def old_files(self) -> frozenset[str]:
        return frozenset(self.before.files)

    @cached_property
    def new_files(self) -> frozenset[str]:
        return frozenset(self.after.files)

    @cached_property
    def paths(self) -> list[str]:
        """Added, edited or deleted. One that a commit changed and an edit changed back is not."""
        changed = changed_paths(self.after.git, str(self.before.commit), self.after.commit)
        listed = (path for path in changed if path not in self._results)
        paths = [path for path in listed if path in self.old_files or path in self.new_files]
        old, new = Blobs(self.before).ids(paths), Blobs(self.after).ids(paths)
        return [path for path in paths if old.get(path, "none") != new.get(path)]

    def texts(self, paths: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
        """Before and after. Why one is not read is then in `old.unread` or `new.unread`."""
        paths = list(paths)
        return (
            dict(self.old.texts(path for path in paths if path in self.old_files)),
            dict(self.new.texts(path for path in paths if path in self.new_files)),
        )
