"""Instruction churn: how the files that instruct agents grow, are pruned, and go stale."""

import datetime as dt
from collections.abc import Iterator

from tallymark.core.escaping import shell
from tallymark.core.wording import counted
from tallymark.evidence.history import FileHistory, InstructionHistories, Touch
from tallymark.reports.reflection.model.record import (
    Change,
    Finding,
    InstructionFile,
    Instructions,
    Pruning,
)
from tallymark.reports.reflection.sections.commands import LOG, lines_of, pathspec
from tallymark.reports.reflection.sections.section import (
    PARTIAL,
    SHALLOW,
    Section,
    days_between,
    finding,
)

PRUNING_LINES = 20
PRUNING_SHARE = 0.25


def instruction_churn(
    found: InstructionHistories, head: str | None, date: dt.date, *, shallow: bool
) -> Section[Instructions]:
    files = [_file(history, head, date) for history in found.files]
    part = Instructions(looked_for=found.looked_for, files=files, dead_links=found.dead_links)
    if shallow or not all(history.complete for history in found.files):
        return Section("instructions", part, refusal=SHALLOW if shallow else PARTIAL)
    return Section("instructions", part, findings=list(_findings(files)))


def _file(history: FileHistory, head: str | None, date: dt.date) -> InstructionFile:
    touches = history.touches or []
    last_touch = touches[0].date if touches else None
    copy = next((number for number, touch in enumerate(touches) if touch.copied_from), None)
    changes = [
        _change(touch, before_copy=copy is not None and number > copy)
        for number, touch in enumerate(touches)
    ]
    return InstructionFile(
        path=history.path,
        links=history.links,
        lines=history.lines,
        committed=history.committed,
        commits=None if history.touches is None else len(touches),
        last_touch=last_touch,
        days_since=days_between(last_touch, date),
        commits_since=history.commits_since,
        copied_from=None if copy is None else touches[copy].copied_from,
        copied_in=None if copy is None else touches[copy].commit,
        changes=changes[::-1],
        prunings=list(_prunings(touches, history.lines)),
        reproduce=_commands(history, head) if head and history.committed else {},
    )


def _change(touch: Touch, *, before_copy: bool) -> Change:
    return Change(
        commit=touch.commit,
        date=touch.date,
        subject=touch.subject,
        path=touch.path,
        added=touch.added,
        removed=touch.removed,
        lines=None if touch.is_link else touch.lines_after,
        before_copy=before_copy,
    )


def _prunings(touches: list[Touch], lines_now: int | None) -> Iterator[Pruning]:
    for touch in touches:
        before, after = touch.lines_before, touch.lines_after
        # A file that became a link was moved, not cut.
        if before is None or after is None or lines_now is None or touch.is_link:
            continue
        if before - after >= max(PRUNING_LINES, before * PRUNING_SHARE):
            yield Pruning(
                commit=touch.commit,
                date=touch.date,
                lines_before=before,
                cut=before - after,
                regrowth=lines_now - after,
            )


def _findings(files: list[InstructionFile]) -> Iterator[Finding]:
    paths = {file.path for file in files}
    for file in files:
        # What came before a copy is told of the original, where that is in the report too.
        told = {c.commit for c in file.changes if c.before_copy and file.copied_from in paths}
        yield from (_pruned(file, cut) for cut in file.prunings if cut.commit not in told)
    for file in files:
        if file.days_since is not None and file.commits_since is not None:
            text = (
                f"{file.path} was last touched {counted(file.days_since, 'day')} and "
                f"{counted(file.commits_since, 'commit')} ago."
            )
            yield finding("instructions", f"Staleness of {file.path}", text)


def _pruned(file: InstructionFile, pruning: Pruning) -> Finding:
    since = "it has not regrown since"
    if pruning.regrowth > 0:
        since = f"it has regrown by {counted(pruning.regrowth, 'line')} since"
    text = (
        f"{file.path} was pruned by {pruning.cut:,} of its {pruning.lines_before:,} lines "
        f"on {pruning.date or 'an unreadable date'}; {since}."
    )
    return finding("instructions", f"Pruning of {file.path} in {pruning.commit[:10]}", text)


def _commands(history: FileHistory, head: str) -> dict[str, str]:
    commands = {}
    reach = "--follow" if history.complete else "--no-merges --full-history"
    where = f"{head} -- {pathspec(history.path)}"
    if history.lines is not None:
        blob = shell(f"{head}:{history.path}")
        commands["lines"] = f"git cat-file blob {blob} | awk 'END {{print NR}}'"
    if history.touches is not None:
        commands["commits"] = lines_of(f"{LOG} {reach} --format=%H {where}")
    if history.touches:
        commands["commits_since"] = f"git rev-list --count {history.touches[0].commit}..{head} --"
    if history.complete:
        numbers = "--numstat --diff-algorithm=myers --root --format='%h %as'"
        commands["changes"] = f"{LOG} --follow {numbers} {where}"
    return commands
