"""The plans of OpenSpec, spec-kit and Kiro, by the boxes of their task lists."""

import datetime as dt
from collections.abc import Iterator

from tallymark.core.wording import counted, listed
from tallymark.evidence.file_kinds import base_name, folder_of
from tallymark.evidence.history import date_of
from tallymark.reports.reflection.model.plans import TaskList, TaskState
from tallymark.reports.reflection.sections.evidence import IDLE_DAYS, Evidence, TaskFile, TaskFiles
from tallymark.reports.reflection.sections.section import Fact, readable, share

COUNTS = (
    "task_lists",
    "plans_open",
    "plans_idle",
    "plans_ticked",
    "plans_archived",
    "plans_archived_open",
)

_DAY = 86_400


def states(found: TaskFiles, evidence: Evidence) -> list[TaskList]:
    return [
        TaskList(
            path=readable(file.path),
            name=readable(base_name(folder_of(file.path))),
            dialect=file.dialect,
            state=_state(file),
            ticked=file.ticked,
            open=file.open,
            last_commit=None if evidence.shallow else date_of(file.touched // _DAY),
            idle=_state(file) == "open"
            and not evidence.shallow
            and file.touched < idle_before(evidence.date),
        )
        for file in found.files
    ]


def _state(file: TaskFile) -> TaskState:
    if file.archived:
        return "archived with tasks open" if file.open else "archived"
    return "open" if file.open else "ticked" if file.ticked else "no tasks"


def idle_before(today: dt.date) -> int:
    return ((today - dt.date(1970, 1, 1)).days - IDLE_DAYS + 1) * _DAY


def counts(lists: list[TaskList], *, shallow: bool) -> dict[str, int | None]:
    found = [each.state for each in lists]
    return {
        "task_lists": len(lists),
        "plans_open": found.count("open"),
        "plans_idle": None if shallow else sum(each.idle for each in lists),
        "plans_ticked": found.count("ticked"),
        "plans_archived": found.count("archived") + found.count("archived with tasks open"),
        "plans_archived_open": found.count("archived with tasks open"),
    }


def findings(lists: list[TaskList], today: dt.date) -> Iterator[Fact]:
    def having(*wanted: TaskState) -> list[TaskList]:
        chosen = [each for each in lists if each.state in wanted]
        return sorted(chosen, key=lambda each: each.last_commit or today, reverse=True)

    def fact(title: str, part: list[TaskList], whole: int, words: str) -> Fact:
        text = f"{len(part):,} of {words}: {listed([each.name for each in part], 2)}."
        return Fact(title, text, share(len(part), whole), part[0].last_commit or today)

    def verb(part: list[TaskList]) -> str:
        return "have" if part[1:] else "has"

    opened, archived = having("open"), having("archived", "archived with tasks open")
    if idle := [each for each in opened if each.idle]:
        plans = counted(len(opened), "plan")
        words = f"{plans} with tasks open {verb(idle)} had no commit for {IDLE_DAYS} days or more"
        yield fact("Idle plans", idle, len(opened), words)
    # Neither spec-kit nor Kiro has an archive, unless the project made one.
    archives = archived or any(each.dialect == "openspec" for each in lists)
    if archives and (ticked := having("ticked")):
        current = len(lists) - len(archived)
        words = f"{counted(current, 'plan')} not yet archived {verb(ticked)} every task ticked"
        yield fact("Ticked and not archived", ticked, current, words)
    if left := having("archived with tasks open"):
        words = f"{counted(len(archived), 'archived plan')} still {verb(left)} tasks open"
        yield fact("Archived with tasks open", left, len(archived), words)
