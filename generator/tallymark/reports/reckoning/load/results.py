"""Finds and reads the files of test results."""

import datetime as dt
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tallymark.core.errors import InputError
from tallymark.evidence.cases import Case
from tallymark.evidence.inputs import Unreadable
from tallymark.project.session import Session
from tallymark.readers.results import discovery
from tallymark.readers.results.cases import Cite, cases_of
from tallymark.readers.results.detect import KNOWN, OtherFormatError, read_report
from tallymark.readers.results.matrix import Run, merge
from tallymark.readers.results.report import NotResultsError, ParsedResults
from tallymark.readers.results.stream import ResultFile
from tallymark.reports.reckoning.load.input_log import InputLog, Source

# A time with no zone may be this far behind UTC.
_WIDEST_ZONE = dt.timedelta(hours=12)
_COMMIT = re.compile(r"[0-9a-f]{7,64}")
_MOST_UNREAD_IN_A_FOLDER = 5
_NO_TESTS = "It holds no test, so it proves nothing."


class _File(NamedTuple):
    source: Source
    report: ParsedResults
    run: Run
    older_than_commit: bool


def read_results(log: InputLog, cite: Cite) -> list[Case]:
    session = log.session
    root = session.workspace.root
    packages = discovery.Packages(root)
    sources = _sources(log)
    committed = _time_of_head(session) if sources else None
    files: list[_File] = []
    for source in sources:
        session.progress(f"Reading {source.name}")
        package = packages.of(source.name)
        with log.guard(source):
            if report := _report(source, root / package, log):
                cases = cases_of(report.with_interruption(), source.name, package, cite)
                is_older = _is_older(source, report, session.head, committed)
                run = Run(source.name, cases, stale=is_older and not source.named)
                # Outcomes take as much memory as their cases, so they go file by file.
                files.append(_File(source, replace(report, outcomes=[]), run, is_older))
    if session.settings.results and not files:
        places = ", ".join(session.settings.results)
        raise InputError(f"none of these files is {KNOWN}", path=places)
    merged = merge([file.run for file in files])
    for source, report, run, is_older in files:
        log.keep(
            source,
            report.format,
            run.cases,
            time=report.time,
            commit=_commit_of(report),
            older_than_commit=is_older,
            stale_cases=run.stale_cases,
            stale_against=tuple(sorted(run.stale_against)),
            interrupted=log.scrub(report.interrupted),
            notes=report.notes if run.cases or run.stale_cases else (_NO_TESTS,),
        )
    return merged


def _commit_of(report: ParsedResults) -> str | None:
    commit = (report.commit or "").lower()
    return commit if _COMMIT.fullmatch(commit) else None


def _sources(log: InputLog) -> list[Source]:
    session = log.session
    if session.settings.results:
        return log.named("results", session.settings.results, discovery.may_be_results)
    found = discovery.candidates(session.tree_at(None).files_with_ignored)
    if found and session.git.is_repository:
        tracked = set(session.git.paths("ls-files", "-z", "--cached"))
        found = [path for path in found if path not in tracked]
    return log.discovered("results", discovery.PLACES, found)


def _report(source: Source, package: Path, log: InputLog) -> ParsedResults | None:
    """None for a file of something else that a search came across."""
    expected = source.exact or discovery.is_surely_results(source.name)
    file = ResultFile(source.path, source.name, log.settings.limits, expected, package)
    try:
        return read_report(file)
    except OtherFormatError as error:
        if source.exact:
            raise
        _list_as_unread(source, f"{error.cause}. {error.remedy}", log)
        return None
    except NotResultsError:
        if source.exact:
            raise InputError(f"this is not {KNOWN}", path=source.name) from None
        return None


def _list_as_unread(source: Source, cause: str, log: InputLog) -> None:
    """A few files stand for the rest of their folder, since Allure writes one for each test."""
    folder = source.name.rpartition("/")[0]
    listed = sum(each.path.rpartition("/")[0] == folder for each in log.unreadable)
    if listed < _MOST_UNREAD_IN_A_FOLDER:
        log.unreadable.append(Unreadable(source.name, None, cause))


def _time_of_head(session: Session) -> dt.datetime | None:
    seconds = session.head and session.git.ask("log", "-1", "--format=%ct", session.head)
    return dt.datetime.fromtimestamp(int(seconds), dt.UTC) if seconds else None


def _is_older(
    source: Source, report: ParsedResults, head: str | None, committed: dt.datetime | None
) -> bool:
    if head is None or committed is None:
        return False
    if commit := _commit_of(report):
        return not head.startswith(commit)
    modified = dt.datetime.fromtimestamp(source.path.stat().st_mtime, dt.UTC)
    time = report.time or modified
    latest = time if time.tzinfo else time.replace(tzinfo=dt.UTC) + _WIDEST_ZONE
    return min(latest, modified) < committed
