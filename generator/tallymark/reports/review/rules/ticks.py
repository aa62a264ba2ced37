"""`tick-unsupported`: the change says that a task is done, and the evidence does not."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from tallymark.core.wording import listed
from tallymark.evidence.specs import Task, TaskCheck
from tallymark.reports.review.model import Finding


def newly_ticked(before: Sequence[Task], after: Sequence[Task]) -> list[Task]:
    """A ticked task that is moved, renumbered or reworded is no new claim."""
    titles = Counter(task.title for task in before if task.ticked)
    now = {task.title for task in after}
    reworded = {task.id for task in before if task.ticked and task.title not in now}
    same = {(task.id, task.title) for task in before if task.ticked}
    titles -= Counter(task.title for task in after if task.ticked and (task.id, task.title) in same)
    found = []
    for task in after:
        if task.ticked and task.id not in reworded and (task.id, task.title) not in same:
            titles[task.title] -= 1
            found += [task] * (titles[task.title] < 0)
    return found


def files_of(check: TaskCheck) -> list[str]:
    """The files that a task names, where they are or were."""
    return [path for trace in check.traces if trace.mention.kind == "file" for path in trace.where]


def unsupported_ticks(
    ticked: Sequence[Task],
    checks: Mapping[str, TaskCheck],
    worked_on: Mapping[str, Collection[str]],
    failing: Mapping[str, str],
) -> Iterator[Finding]:
    """`worked_on` has, for each task list, the files that changed since it was written.
    `failing` has what fails, for each task that names a failure."""
    for task in ticked:
        check = checks[task.id]
        never = [f"`{mention.text}`" for mention in check.never_made]
        files = files_of(check)
        if never or task.id in failing:
            made = f"{listed(never, 3)} {'was' if len(never) == 1 else 'were'} never made"
            yield _unsupported(task, made if never else failing[task.id], blocks=True)
        elif files and not any(path in worked_on[task.path] for path in files):
            named = listed([f"`{path}`" for path in dict.fromkeys(files)], 3)
            yield _unsupported(task, f"nothing was changed for it in {named}", blocks=False)


def _unsupported(task: Task, why: str, *, blocks: bool) -> Finding:
    return Finding(
        kind="tick-unsupported",
        blocks=blocks,
        subject=task.id,
        path=task.path,
        line=task.line,
        text=f"It was ticked, but {why}.",
    )
