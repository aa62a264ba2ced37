"""How a task's list stands in time to the files of its repository."""

from functools import cache, cached_property

from tallymark.evidence.specs import Task
from tallymark.git.committed import Committed
from tallymark.git.history import is_shallow
from tallymark.git.tree import Tree
from tallymark.readers.specs.births import Births
from tallymark.readers.specs.code_words import CodeWords, words_removed
from tallymark.readers.specs.tasks import ticked_titles


class TaskHistory:
    """Git is asked only when a task first needs the answer."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._git = git = tree.git
        self._head = tree.commit or (git.commit() if git.is_repository else None)
        self._ticked_at = cache(self._read_ticked)

    def was_planned(self, task: Task) -> bool:
        """Whether its list was committed before it was ticked, so that the work came after."""
        commit = self.births.commit_of(task.path)
        return bool(commit) and task.title not in self._ticked_at(commit, task.path)

    def may_hold(self, path: str, task: Task) -> bool:
        """A file that nobody has touched since the plan cannot hold the task's work."""
        is_changed = self.births.changed_since(path, task.path)
        return is_changed or not self.was_planned(task) or path in self._edited

    @cached_property
    def births(self) -> Births:
        return Births(self._git, self._head)

    @cached_property
    def is_whole(self) -> bool:
        return self._git.is_repository and not is_shallow(self._git)

    @cached_property
    def removed_words(self) -> CodeWords | None:
        """None where history cannot tell."""
        if not self.is_whole:
            return None
        return words_removed(self._tree, self._head) if self._head else CodeWords(())

    @cached_property
    def _edited(self) -> frozenset[str]:
        return frozenset() if self._tree.commit else Committed(self._git).changed

    def _read_ticked(self, commit: str, path: str) -> set[str]:
        text = self._git.ask("cat-file", "blob", f"{commit}:{path}") or ""
        return ticked_titles(text.split("\n"))
