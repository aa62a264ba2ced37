"""Stores a prospect, and writes to the knowledge folder what belongs there."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from tallymark.archive.store import Report
from tallymark.core import layout
from tallymark.evidence.knowledge import Pattern
from tallymark.readers.knowledge import write_back
from tallymark.reports.prospect.answers.collector import AnswerCollector
from tallymark.reports.prospect.answers.schema import NewPattern
from tallymark.reports.prospect.decide.gates import files_were_written
from tallymark.reports.prospect.load.context import ContextLoader
from tallymark.reports.prospect.load.drawn import drawn_on
from tallymark.reports.prospect.load.intake import Intake
from tallymark.reports.prospect.model.record import Backlog, Prospect


def keep(loader: ContextLoader, intake: Intake, collector: AnswerCollector) -> Report[Prospect]:
    session, knowledge = loader.session, loader.knowledge_folder
    report = session.keep(collector.record, drawn_on(loader, intake, collector))
    if not report.page:
        return report
    record, patterns = report.record, collector.said.patterns
    written = [session.archive.folder / layout.record_path("prospect", record.id)]
    # A build writes its pages at its end.
    written += [] if session.in_a_build else [report.page]
    if knowledge:
        written += [knowledge / name for name in _write_back(knowledge, record, patterns)]
    sizes = {session.workspace.name_of(p): p.stat().st_size if p.is_file() else 0 for p in written}
    files_were_written(sizes)
    return report


def _write_back(folder: Path, record: Prospect, patterns: Sequence[NewPattern]) -> list[str]:
    from tallymark.reports.prospect.pages import render_alone

    names = [write_back.write_log(folder, record.id, render_alone(record))]
    for new in patterns:
        pattern = Pattern(
            name=new.name,
            summary=new.summary,
            counter=new.counter,
            why=new.why or "",
            cues=new.cues or "",
            phrases=tuple(new.match),
        )
        names.append(write_back.add_pattern(folder, pattern, new.project, record.date, record.id))
    for backlog in get_args(Backlog):
        if lines := [s.text for s in record.suggestions if s.approved and s.backlog == backlog]:
            names.append(write_back.add_to_backlog(folder, backlog, lines, record.date, record.id))
    return names
