"""Works out from the ledgers what the home page shows."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tallymark.archive.entry import Entry
from tallymark.archive.store import Archive
from tallymark.core.parts import Item
from tallymark.core.record import anchor
from tallymark.core.wording import counted
from tallymark.pages.home.standing import Bar, Few, Moved, Moves, Standing
from tallymark.reports.reckoning import summary
from tallymark.reports.reckoning.compare.changes import between
from tallymark.reports.reckoning.model.ledger import Change, Changes
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Row
from tallymark.reports.reckoning.model.schedule import Job
from tallymark.reports.reckoning.pages import states
from tallymark.reports.reckoning.pages.outline import Outline
from tallymark.reports.reckoning.pages.spec_table import Line, SpecTable

T = TypeVar("T")

_MOST_NAMED = 3
_MOST_JOBS = 5


def read_standing(archive: Archive, latest: Entry, week_ago: Entry | None) -> Standing:
    ledger = archive.load(latest, Reckoning)
    changes = {ledger.baseline: ledger.changes} if ledger.baseline and ledger.changes else {}
    if week_ago and week_ago.id not in changes:
        changes[week_ago.id] = between(archive.load(week_ago, Reckoning), ledger)
    outline = Outline(ledger)
    tests, promises = outline.by_noun["test"], outline.by_noun["promise"]
    return Standing(
        tests=_bar(summary.headline(ledger), tests),
        promises=_bar(_proved(promises), promises) if promises else None,
        specs=_specs(ledger),
        ticks=summary.ticks(ledger),
        jobs=_jobs(ledger),
        work_left=summary.work_left(ledger),
        moves=[_moves(outline, since, each) for since, each in changes.items()],
        command=next((each.command for each in ledger.source.commands), ""),
    )


def _few(things: Sequence[T], item: Callable[[T], Item], most: int = _MOST_NAMED) -> Few:
    return Few(first=[item(each) for each in things[:most]], count=len(things))


def _proved(promises: list[Row]) -> str:
    proved = sum(row.class_ in ("verified-done", "retirable") for row in promises)
    verb = "is" if proved == 1 else "are"
    return f"{proved:,} of {counted(len(promises), 'promise')} {verb} proved."


def _bar(headline: str, rows: list[Row]) -> Bar:
    broken = [row for row in rows if row.class_ == "broken"]
    return Bar(
        headline=headline,
        parts=[(part.state.style, part.state.label, part.rows) for part in states.bar(rows)],
        broken=_few(sorted(broken, key=lambda row: row.status == "known-fail"), Row.item),
    )


def _specs(ledger: Reckoning) -> Few:
    def item(line: Line) -> Item:
        tally = line.tally
        said = {
            f"{tally.proved:,} of {tally.promises:,} proved": tally.promises,
            f"{tally.broken:,} broken": tally.broken,
            f"{counted(tally.contradicted, 'tick')} contradicted": tally.contradicted,
            f"{counted(tally.open, 'task')} open": tally.open,
        }
        state = ", ".join(words for words, count in said.items() if count)
        return Item(id=line.spec.id, title=line.spec.name, state=state, anchor=line.anchor)

    table = SpecTable(ledger)
    # One list of requirements would only repeat their bar.
    is_news = len(table.lines) > 1 or table.total.tasks
    first = table.leading[:_MOST_NAMED] if is_news else []
    return Few(first=[item(line) for line in first], count=len(table.lines))


def _jobs(ledger: Reckoning) -> Few:
    jobs = {job.id: job for job in ledger.jobs}
    causes = {cause.id: cause for cause in ledger.causes}
    rows = {row.id: row for row in ledger.rows if row.id in jobs}

    def item(job: Job) -> Item:
        if cause := causes.get(job.id):
            tests = f" ({counted(len(cause.cases), 'test')})" if cause.cases else ""
            return Item(
                id=job.id, title=cause.title + tests, state="unmeasured", anchor=cause.anchor
            )
        if row := rows.get(job.id):
            return row.item().model_copy(update={"title": job.title})
        return Item(id=job.id, title=job.title, state="", anchor="schedule")

    return _few([jobs[key] for wave in ledger.waves for key in wave.jobs], item, _MOST_JOBS)


def _moves(outline: Outline, since: str, changes: Changes) -> Moves:
    def item(change: Change) -> Item:
        # Of the rows that went away, only a test has a history left to lead to.
        place = anchor("row", change.id) if change.now or change.entity == "case" else ""
        return Item(id=change.id, title=change.title, state=change.now or "", anchor=place)

    groups = {
        "newly broken": changes.newly_broken,
        "newly unmeasured": changes.newly_unmeasured,
        "went away": changes.gone,
        "newly proved": changes.newly_proved,
        "otherwise changed": changes.other,
    }
    return Moves(
        since=since,
        groups=[
            Moved(
                counts=outline.kinds(rows),
                how=how,
                rows=_few(sorted(rows, key=lambda row: row.entity in ("case", "surface")), item, 1),
            )
            for how, rows in groups.items()
            if rows
        ],
        earlier_tool_version=changes.earlier_tool_version,
    )
