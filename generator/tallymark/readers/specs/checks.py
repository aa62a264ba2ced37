"""Checks tasks against the tree and its history. That may contradict a tick, never prove it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property

from tallymark.evidence.file_kinds import is_source, is_test, stem
from tallymark.evidence.specs import Fate, Mention, Task, TaskCheck, Trace
from tallymark.git.tree import Tree
from tallymark.readers.plans.words.verbs import first_word, is_order
from tallymark.readers.specs.code_words import CodeWords, names_in, words_in
from tallymark.readers.specs.file_fates import FileFates, subject_of
from tallymark.readers.specs.layouts import is_copy
from tallymark.readers.specs.page import words_of
from tallymark.readers.specs.task_history import TaskHistory

_MOST_PLACES = 5
_TYPE_NAME = re.compile(r"(?:[A-Z][a-z0-9]++){2,}")
_WRITING = frozenset(("add", "create", "write", "implement", "extend", "cover", "test", "unit"))


def check_tasks(tree: Tree, tasks: Sequence[Task]) -> dict[str, TaskCheck]:
    """By the task's id. Only of a ticked task is anything said to be `never-made`."""
    tracer = _Tracer(tree)
    return {task.id: tracer.check(task) for task in tasks}


class _Tracer:
    """Each search is made when a task first needs it."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._git = tree.git
        self._history = TaskHistory(tree)
        self._words_in = cache(lambda *paths: words_in(tree, paths))

    def check(self, task: Task) -> TaskCheck:
        files = [self._file(each, task) for each in task.mentions if each.kind == "file"]
        homes = [path for each in files if each.fate != "removed" for path in each.where]
        made = (each for each in task.mentions if each.kind == "name" and each.to_make)
        names = [
            Trace(each, self._name(each.text, task, homes)) for each in made if _is_claim(task)
        ]
        traces = [
            *(
                self._missing_file(each, task) if each.fate == "never-made" else each
                for each in files
            ),
            *self._weighed(names),
        ]
        found = [each for each in files if each.fate == "present" and len(each.where) == 1]
        new = [each for each in found if self._history.births.came_with(each.where[0], task.path)]
        # A file that is older than the plan holds the tests of other specs too.
        is_writing = first_word(task.text) in _WRITING
        written = (each for each in found if each.mention.to_make or is_writing)
        kept = [*new, *(each for each in written if not self._history.was_planned(task))]
        return TaskCheck(
            tuple(traces),
            own_files=tuple(each.where[0] for each in new if each.mention.to_make),
            written_files=tuple(each.where[0] for each in kept),
        )

    def _file(self, mention: Mention, task: Task) -> Trace:
        fate, where = self._files.of(mention.text, task.path)
        if fate == "moved" and mention.to_make and task.ticked:
            where = [path for path in where if self._history.may_hold(path, task)]
            fate = "moved" if where else "never-made"
        return Trace(mention, fate, tuple(where[:_MOST_PLACES]))

    def _missing_file(self, trace: Trace, task: Task) -> Trace:
        path = trace.mention.text
        if not (_is_claim(task) and trace.mention.to_make and self._history.is_whole):
            return replace(trace, fate="unknown")
        if self._git.ask("check-ignore", "--", f"./{path}"):
            return replace(trace, fate="unknown")
        is_made = self._landed_elsewhere(task, path) or self._landed_beside(task, path)
        return replace(trace, fate="moved") if is_made else trace

    def _landed_beside(self, task: Task, path: str) -> bool:
        """Whether a file in its folder has since come to name what it was to be about."""
        subject = subject_of(path)
        others = [it for it in self._files.neighbours(path) if self._history.may_hold(it, task)]
        if len(subject) < 2 or not others:
            return False
        return self._words_in(*others).has_within("".join(subject))

    def _landed_elsewhere(self, task: Task, path: str) -> bool:
        """Whether the code has gained most of the new names that the task gives. What a test is
        about says nothing of the test, so only tests' names speak for a test file."""
        names = [each.text for each in task.mentions if each.kind == "name"]
        if is_test(path):
            names = [name for name in names if words_of(name)[0] == "test"]
        elif _TYPE_NAME.fullmatch(stem(path)):
            names.append(stem(path))
        if not names or not is_source(path):
            return False
        now, before = self._words_in(), self._history.births.commit_before(task.path)
        made = [each.text for each in task.mentions if each.to_make and each.text in names]
        if made and not self._history.was_planned(task):
            return sum(self._name(name, task, []) != "never-made" for name in made) * 2 > len(made)
        old = names_in(self._tree, before, made or names) if before else set(names) - set(made)
        new = [name for name in made or names if name not in old]
        return sum(name in now for name in new) * 2 > len(new)

    def _name(self, name: str, task: Task, homes: list[str]) -> Fate:
        if not self._git.is_repository:
            return "unknown"
        now = self._words_in()
        if name in now:
            return "present"
        # `calculateTaxRate` may have become `getTaxRate`.
        words = words_of(name)
        if now.has_within(name) or (len(words) > 2 and now.has_within("".join(words[1:]))):
            return "moved"
        homes = [path for path in homes if is_source(path) and self._history.may_hold(path, task)]
        if homes and _has_like(self._words_in(*homes), words):
            return "moved"
        if (removed := self._history.removed_words) is None:
            return "unknown"
        return "removed" if name in removed else "never-made"

    @staticmethod
    def _weighed(names: list[Trace]) -> list[Trace]:
        """One name among many that were made is a change of mind, and no false tick."""
        if sum(each.fate == "never-made" for each in names) * 2 >= len(names):
            return names
        return [
            replace(each, fate="unknown") if each.fate == "never-made" else each for each in names
        ]

    @cached_property
    def _files(self) -> FileFates:
        return FileFates(self._tree.files, self._history.births)


def _is_claim(task: Task) -> bool:
    """About this repository."""
    return task.ticked and not is_copy(task.path)


def _has_like(code: CodeWords, words: list[str]) -> bool:
    """Whether the task's own files have a name with most of its words, or all that it is about."""
    wanted = set(words)
    others = [set(words_of(word)) for word in code.words]
    subject = set(words[1:] if is_order(words[0]) else words)
    return subject <= set().union(*others) or any(
        len(wanted & other) * 2 > len(wanted) for other in others
    )
