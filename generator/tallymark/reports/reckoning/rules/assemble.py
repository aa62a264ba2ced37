"""From all that was read to a ledger: join, classify, group, schedule and count."""

from collections import Counter
from dataclasses import dataclass

from tallymark.core.record import Stamp
from tallymark.core.tickets import TicketFinder
from tallymark.core.wording import counted, listed
from tallymark.evidence.inputs import InputFile, Inputs
from tallymark.reports.reckoning.model.ledger import (
    Input,
    RunCommand,
    Search,
    SourceTests,
    Unreadable,
)
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import CLASSES
from tallymark.reports.reckoning.model.schedule import Tier, TierName
from tallymark.reports.reckoning.model.specs import LooseCitation, Spec
from tallymark.reports.reckoning.rules.causes import find_causes
from tallymark.reports.reckoning.rules.classify import classify
from tallymark.reports.reckoning.rules.denominators import find_denominators
from tallymark.reports.reckoning.rules.from_inputs import subjects_of
from tallymark.reports.reckoning.rules.hints import Hints, find_hints
from tallymark.reports.reckoning.rules.join import join
from tallymark.reports.reckoning.rules.rows import Age, row_of
from tallymark.reports.reckoning.rules.subjects import Subjects
from tallymark.reports.reckoning.rules.waivers import Waivers
from tallymark.reports.reckoning.schedule.waves import plan

_MOST_CANDIDATES = 5
_MOST_NAMED = 20


@dataclass(frozen=True)
class Terms:
    """What a reckoning takes from the project besides its evidence."""

    name: str
    finder: TicketFinder
    tiers: dict[TierName, Tier]
    slots: int


def assemble(inputs: Inputs, stamp: Stamp, terms: Terms, age: Age) -> Reckoning:
    """The ledger of one run, before it is compared with any other."""
    subjects = Subjects(subjects_of(inputs))
    ambiguous = join(subjects, inputs.ties, terms.finder)
    waivers = Waivers(inputs.waivers, stamp["date"])
    classify(subjects, waivers)
    hints, no_hints = find_hints(subjects), Hints()
    rows = tuple(
        row_of(subject, hints.get(row_id, no_hints), age)
        for row_id, subject in sorted(subjects.by_id.items())
    )
    cases = subjects.of("case")
    causes = find_causes(cases, inputs.runners)
    planned = plan(subjects, causes, hints, terms.tiers, terms.slots)
    classes = Counter(row.class_ for row in rows)
    totals = {"rows": len(rows), "jobs": len(planned.jobs), "cases": len(cases)}
    campaign = inputs.campaign
    return Reckoning(
        **stamp,
        name=(campaign and campaign.project) or terms.name,
        scope=campaign.scope if campaign else "",
        fingerprint=inputs.fingerprint,
        uncommitted=inputs.uncommitted,
        stale=any(case.stale for case in inputs.cases),
        source=_source(inputs),
        tickets=sorted({ticket for row in rows for ticket in row.tickets}),
        counts={**{name: classes[name] for name in CLASSES}, **totals},
        denominators=find_denominators(subjects),
        causes=causes,
        schedule=planned.schedule,
        waves=planned.waves,
        jobs=planned.jobs,
        asides=planned.asides,
        waivers=waivers.uses(),
        specs=tuple(
            Spec(id=spec.id, name=spec.name, layout=spec.layout, state=spec.state)
            for spec in inputs.specs
        ),
        ambiguous=tuple(ambiguous),
        loose_citations=tuple(
            LooseCitation(
                fault=each.fault,
                name=each.name,
                path=each.path,
                line=each.line,
                candidates=each.candidates[:_MOST_CANDIDATES],
            )
            for each in inputs.loose_citations
        ),
        unreadable=tuple(
            Unreadable(path=fault.path, line=fault.line, cause=fault.cause)
            for fault in inputs.unreadable
        ),
        searches=tuple(
            Search(kind=search.kind, places=search.places, option=search.option, found=search.found)
            for search in inputs.searches
        ),
        rows=rows,
        inputs=tuple(_input(file, subjects) for file in inputs.files),
    )


def _source(inputs: Inputs) -> SourceTests:
    source, unmatched = inputs.source, inputs.matches.unmatched
    return SourceTests(
        tests=sum(len(file.tests) for file in source.files.values()),
        files=sum(bool(file.tests) for file in source.files.values()),
        no_result=sum(bool(case.absence) for case in inputs.cases),
        unmatched=len(unmatched),
        unmatched_tests=tuple(test.id for test in unmatched[:_MOST_NAMED]),
        unread=len(source.unread),
        unread_files=tuple(
            Unreadable(path=path, line=None, cause=cause)
            for path, cause in list(source.unread.items())[:_MOST_NAMED]
        ),
        commands=tuple(RunCommand(runner=it.name, command=it.command) for it in inputs.runners),
    )


def _input(file: InputFile, subjects: Subjects) -> Input:
    notes = file.notes
    if file.stale_cases:
        tests, newer = counted(file.stale_cases, "test"), listed(file.stale_against, 3)
        notes += (f"It is stale for {tests}: there are newer results in {newer}.",)
    return Input(
        kind=file.kind,
        path=file.path,
        format=file.format,
        sha256=file.sha256,
        time=file.time,
        commit=file.commit,
        older_than_commit=bool(file.stale),
        stale=file.stale,
        interrupted=file.interrupted,
        notes=notes,
        ids=tuple(sorted(subjects.id_of(file.path, read_as) for read_as in file.ids)),
    )
