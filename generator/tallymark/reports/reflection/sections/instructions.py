"""Instruction churn: how the files that instruct agents grow, are pruned, and go stale."""

import datetime as dt
from collections.abc import Iterator

from tallymark.core.escaping import shell
from tallymark.core.wording import counted
from tallymark.evidence.history import FileHistory, Touch
from tallymark.reports.reflection.model.record import (
    Change,
    InstructionFile,
    Instructions,
    Pruning,
)
from tallymark.reports.reflection.sections.commands import GIT, LOG, lines_of, pathspec
from tallymark.reports.reflection.sections.evidence import IDLE_DAYS, Evidence
from tallymark.reports.reflection.sections.section import (
    FEWEST_COMMITS,
    SHALLOW,
    UNREADABLE,
    Category,
    Fact,
    Section,
    days_between,
    share,
)

PRUNING_LINES = 20
PRUNING_SHARE = 0.25


def _count(evidence: Evidence) -> Section:
    found = evidence.instructions()
    files = [_file(history, evidence.head, evidence.date) for history in found.files]
    part = Instructions(looked_for=found.looked_for, files=files, dead_links=found.dead_links)
    if evidence.shallow or not all(history.complete for history in found.files):
        refusal = SHALLOW if evidence.shallow else UNREADABLE
        return Section(refusal=refusal, parts={"instructions": part})
    return Section(findings=list(_findings(files, evidence)), parts={"instructions": part})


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
        blank=history.blank,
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


def _findings(files: list[InstructionFile], found: Evidence) -> Iterator[Fact]:
    paths = {file.path for file in files}
    for file in files:
        if file.blank:
            yield _emptied(file, found.date)
            continue
        # What came before a copy is told of the original, where that is in the report too.
        told = {c.commit for c in file.changes if c.before_copy and file.copied_from in paths}
        yield from (_pruned(file, cut) for cut in file.prunings if cut.commit not in told)
        days, commits = file.days_since or 0, file.commits_since or 0
        if days >= IDLE_DAYS and commits >= FEWEST_COMMITS:
            text = f"{file.path} was last touched {days:,} days and {commits:,} commits ago."
            size = share(commits, found.tally().counts["commits"])
            yield Fact(f"Staleness of {file.path}", text, size, found.date)


def _emptied(file: InstructionFile, today: dt.date) -> Fact:
    most = max((change.lines or 0 for change in file.changes), default=0)
    text = f"{file.path} is empty"
    if file.last_touch and file.commits_since:
        commits = counted(file.commits_since, "commit")
        text += f", and has been since {file.last_touch}, {commits} ago"
    if most > (file.lines or 0):
        text += f"; it once had {counted(most, 'line')}"
    return Fact(f"Emptiness of {file.path}", f"{text}.", 1, today)


def _pruned(file: InstructionFile, pruning: Pruning) -> Fact:
    since = "it has not regrown since"
    if pruning.regrowth > 0:
        since = f"it has regrown by {counted(pruning.regrowth, 'line')} since"
    text = (
        f"{file.path} was pruned by {pruning.cut:,} of its {pruning.lines_before:,} lines "
        f"on {pruning.date or 'an unreadable date'}; {since}."
    )
    title = f"Pruning of {file.path} in {pruning.commit[:10]}"
    return Fact(title, text, share(pruning.cut, pruning.lines_before), pruning.date)


def _commands(history: FileHistory, head: str) -> dict[str, str]:
    commands = {}
    reach = "--follow" if history.complete else "--no-merges --full-history"
    where = f"{head} -- {pathspec(history.path)}"
    if history.lines is not None:
        blob = shell(f"{head}:{history.path}")
        commands["lines"] = f"{GIT} cat-file blob {blob} | awk 'END {{print NR}}'"
    if history.touches is not None:
        commands["commits"] = lines_of(f"{LOG} {reach} --format=%H {where}")
    if history.touches:
        commands["commits_since"] = f"{GIT} rev-list --count {history.touches[0].commit}..{head} --"
    if history.complete:
        numbers = "--numstat --diff-algorithm=myers --root --format='%h %as'"
        commands["changes"] = f"{LOG} --follow {numbers} {where}"
    return commands


CATEGORY = Category("instructions", "Instruction churn", (), _count)
