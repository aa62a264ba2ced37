"""What a prospect drew on besides its plan, for the rule on what may be published."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tallymark.core.record import PrivateSource
from tallymark.project.provenance import Drawn
from tallymark.reports.prospect.answers.collector import AnswerCollector
from tallymark.reports.prospect.load.context import ContextLoader
from tallymark.reports.prospect.load.intake import Intake


def drawn_on(loader: ContextLoader, intake: Intake, collector: AnswerCollector) -> Drawn:
    private = [*intake.drawn.private, *_private_context(loader, collector)]
    reports = []
    if earlier := collector.answered_before:
        if earlier.provenance and earlier.series == collector.record.series():
            # The plan may have been committed since. That makes no answers file or note public.
            private += [s for s in earlier.provenance.private if s.kind in ("answers", "notes")]
        else:
            reports.append(earlier.id)
    return replace(intake.drawn, private=private, reports=reports, working_tree=not intake.commit)


def _private_context(loader: ContextLoader, collector: AnswerCollector) -> Iterator[PrivateSource]:
    session, record, context = loader.session, collector.record, collector.judge.context
    if folder := loader.knowledge_folder:
        logs = (folder / name for name in record.related if name.startswith("logs/"))
        if loader.has_private_notes or not all(map(session.committed.has, logs)):
            yield PrivateSource(kind="notes", name=session.workspace.name_of(folder))
    for ticket in record.tickets:
        if f"the ticket {ticket}" in record.sources and not loader.is_teams_ticket(ticket):
            yield PrivateSource(kind="ticket", name=ticket)
    if isinstance(answers := loader.request.answers, Path):
        path = session.workspace.locate(answers)
        if not (session.head and session.committed.has(path)):
            yield PrivateSource(kind="answers", name=session.workspace.name_of(path))
    if context.facts and context.facts.elsewhere:
        for file in sorted(context.wanted().files):
            for name in context.facts.elsewhere.get(file, ()):
                yield PrivateSource(kind="checkout", name=name)
