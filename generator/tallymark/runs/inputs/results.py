"""Finds and reads the files of test results."""

import datetime as dt
import re

from tallymark.errors import InputError
from tallymark.evidence.cases import Case
from tallymark.runs.inputs.reading import Reading, Source
from tallymark.runs.session import Session
from tallymark.sources.results import discovery
from tallymark.sources.results.cases import Cite, cases_of
from tallymark.sources.results.formats import KNOWN, read_report
from tallymark.sources.results.matrix import Run, merge
from tallymark.sources.results.report import NotResultsError, Report
from tallymark.sources.results.stream import ResultFile

# A time with no zone may be this far behind UTC.
_WIDEST_ZONE = dt.timedelta(hours=12)
_COMMIT = re.compile(r"[0-9a-f]{7,64}")
_NO_TESTS = "It holds no test, so it proves nothing."


def read_results(reading: Reading, cite: Cite) -> list[Case]:
    session = reading.session
    packages = discovery.Packages(session.workspace.root)
    runs: dict[Source, Run] = {}
    for source in _sources(reading):
        session.progress(f"Reading {source.name}")
        with reading.guard(source):
            if report := _report(source, reading):
                cases = cases_of(report.outcomes, source.name, packages.of(source.name), cite)
                runs[source] = _run(source, report, cases)
    if session.settings.results and not runs:
        places = ", ".join(session.settings.results)
        raise InputError(f"none of these files is {KNOWN}", path=places)
    merged = merge(list(runs.values()), drop_stale=not session.settings.results)
    committed = _time_of_head(session) if runs else None
    for source, run in runs.items():
        reading.keep(
            source,
            run.format,
            run.cases,
            time=run.time,
            commit=run.commit,
            older_than_commit=_is_older(run, session.head, committed),
            stale_cases=run.stale_cases,
            stale_against=tuple(sorted(run.stale_against)),
            notes=run.notes,
        )
    return merged


def _run(source: Source, report: Report, cases: dict[str, Case]) -> Run:
    modified = dt.datetime.fromtimestamp(source.path.stat().st_mtime, dt.UTC)
    commit = (report.commit or "").lower()
    return Run(
        path=source.name,
        format=report.format,
        cases=cases,
        modified=modified,
        time=report.time,
        commit=commit if _COMMIT.fullmatch(commit) else None,
        notes=report.notes if cases else (_NO_TESTS,),
    )


def _sources(reading: Reading) -> list[Source]:
    session = reading.session
    if session.settings.results:
        return reading.named("results", session.settings.results, discovery.may_be_results)
    found = discovery.candidates(session.tree.files_with_ignored)
    if found and session.git.is_repository:
        tracked = set(session.git.paths("ls-files", "-z", "--cached"))
        found = [path for path in found if path not in tracked]
    return reading.discovered("results", discovery.PLACES, found)


def _report(source: Source, reading: Reading) -> Report | None:
    """None for a file of something else that a search came across."""
    file = ResultFile(source.path, source.name, reading.settings.limits)
    try:
        return read_report(file, expected=source.exact or discovery.is_surely_results(source.name))
    except NotResultsError:
        if source.exact:
            raise InputError(f"this is not {KNOWN}", path=source.name) from None
        return None


def _time_of_head(session: Session) -> dt.datetime | None:
    seconds = session.head and session.git.ask("log", "-1", "--format=%ct", session.head)
    return dt.datetime.fromtimestamp(int(seconds), dt.UTC) if seconds else None


def _is_older(run: Run, head: str | None, committed: dt.datetime | None) -> bool:
    if head is None or committed is None:
        return False
    if run.commit:
        return not head.startswith(run.commit)
    if run.time is None:
        return run.modified < committed
    latest = run.time if run.time.tzinfo else run.time.replace(tzinfo=dt.UTC) + _WIDEST_ZONE
    return min(latest, run.modified) < committed
