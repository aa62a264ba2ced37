"""Tells from git's history which plans have been carried out, though nothing in them says so."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tallymark.core.wording import counted
from tallymark.evidence.file_kinds import base_name, is_source
from tallymark.evidence.plan import FileUse, Plan
from tallymark.git.log import RAW, FileChange, LogEntry, read_log
from tallymark.git.tree import Tree
from tallymark.readers.probes.history import uncommitted
from tallymark.readers.source.blobs import Blobs

_MOST_COMMITS = 5_000
_SHARE_WITH_THE_PLAN = 0.5
_SHARE_SINCE = 0.75
# A commit that adds more documents than this is an import of them, and not their work.
_MOST_PLANS_OF_A_COMMIT = 5


def carried_out(plans: Mapping[str, Plan], tree: Tree, head: str) -> dict[str, str]:
    """By path: why the plan counts as carried out."""
    # A plan that is being edited is open, whatever came before.
    edited = frozenset(() if tree.commit else uncommitted(tree.git, "no"))
    plans = {path: plan for path, plan in plans.items() if path not in edited}
    history = _History(tree, head)
    reasons = ((path, _why(plan, path, history, tree, plans)) for path, plan in plans.items())
    return {path: why for path, why in reasons if why}


class _History:
    """A commit is known by its age: 0 is the newest."""

    def __init__(self, tree: Tree, head: str) -> None:
        options = (f"-n{_MOST_COMMITS}", "--topo-order", "--no-merges", "--no-renames", *RAW)
        self.commits = list(read_log(tree.git, *options, head, "--"))
        self._by_name: dict[str, list[tuple[int, FileChange]]] = {}
        for age, commit in enumerate(self.commits):
            for change in commit.changes:
                self._by_name.setdefault(base_name(change.path), []).append((age, change))

    def changes(self, path: str) -> Iterator[tuple[int, FileChange]]:
        """Newest first. A plan may give only the end of a path."""
        named = self._by_name.get(base_name(path), ())
        return ((age, change) for age, change in named if f"/{change.path}".endswith(f"/{path}"))

    def arrival(self, path: str, since: int = 0) -> int | None:
        """The commit that added a plan, under this name or an earlier one."""
        for age, change in self.changes(path):
            if age >= since and change.path == path and change.status == "A":
                earlier = _renamed_from(change, self.commits[age])
                return self.arrival(earlier, age + 1) if earlier else age
        return None


def _renamed_from(added: FileChange, commit: LogEntry) -> str | None:
    deleted = (change for change in commit.changes if change.status == "D")
    return next((change.path for change in deleted if change.blobs[0] == added.blobs[1]), None)


def _why(plan: Plan, path: str, history: _History, tree: Tree, plans: Mapping[str, Plan]) -> str:
    arrival = history.arrival(path)
    if arrival is None:
        return ""
    commit = history.commits[arrival]
    steps = [step for step in plan.steps if not step.done]
    # What the ticked steps changed says nothing of the others.
    ticked = {file.path for step in plan.steps if step.done for file in step.files}
    uses = {f.path: f for step in reversed(steps) for f in step.files if f.intent != "mentions"}
    files = [f for f in uses.values() if not (f.path.endswith("/") or f.path in ticked)]
    files = [f for f in files if not f"/{path}".endswith(f"/{f.path}")]
    # A first commit, or a shallow clone's last, adds every file there is.
    could_have = commit.parents and (files or len(steps) == len(plan.steps))
    if could_have and _came_with_its_work(plan, files, history, arrival, plans):
        return f"it came with its work, in commit {commit.name[:10]}"
    changed = _changed(files, history, range(arrival))
    is_new = (file for file in files if file.intent == "creates" and file.plainly)
    if len(changed) < _SHARE_SINCE * max(len(files), 1) or any(f not in changed for f in is_new):
        return ""
    if any(file.intent == "creates" for file in changed) or _has_its_names(plan, changed, tree):
        return f"{len(changed)} of its {counted(len(files), 'file')} changed as it said"
    return ""


def _came_with_its_work(
    plan: Plan, files: Sequence[FileUse], history: _History, age: int, plans: Mapping[str, Plan]
) -> bool:
    if files:
        changed = _changed(files, history, range(age, age + 1))
        return len(changed) >= _SHARE_WITH_THE_PLAN * len(files)
    changes = history.commits[age].changes
    work = [change for change in changes if change.path not in plans]
    if sum(c.status == "A" and c.path in plans for c in changes) > _MOST_PLANS_OF_A_COMMIT:
        return False
    edited = [change.path for change in work if change.status != "A"]
    return any(is_source(path) or base_name(path) in plan.text for path in edited)


def _changed(files: Sequence[FileUse], history: _History, ages: range) -> list[FileUse]:
    """Those that were added, edited or deleted in those commits, as the plan says."""

    def statuses(file: FileUse) -> str:
        if not file.plainly:
            return "AMD"
        return "A" if file.intent == "creates" else "D" if file.removes else "M"

    return [
        file
        for file in files
        if any(age in ages and c.status in statuses(file) for age, c in history.changes(file.path))
    ]


def _has_its_names(plan: Plan, files: Sequence[FileUse], tree: Tree) -> bool:
    """Busy files change for many reasons, so most of the names that it adds must be in them."""
    said = (use for step in plan.steps if not step.done for use in step.statements.names)
    new = {use.name for use in said if use.role == "creates"}
    ends = tuple(f"/{file.path}" for file in files)
    paths = [path for path in tree.files if f"/{path}".endswith(ends)] if new else []
    words = {word for _, text in Blobs(tree).texts(paths) for word in re.findall(r"\w+", text)}
    return 2 * len(new & words) >= len(new)
