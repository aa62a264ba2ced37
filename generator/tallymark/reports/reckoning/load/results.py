"""Finds and reads the files of test results."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tallymark.core.errors import InputError
from tallymark.evidence.cases import Case
from tallymark.evidence.inputs import Unreadable
from tallymark.readers.results import discovery
from tallymark.readers.results.cases import Cite, cases_of
from tallymark.readers.results.detect import KNOWN, OtherFormatError, read_report
from tallymark.readers.results.matrix import Run, merge
from tallymark.readers.results.report import NotResultsError, ParsedResults
from tallymark.readers.results.stream import ResultFile
from tallymark.reports.reckoning.load.input_log import InputLog, Source
from tallymark.reports.reckoning.load.staleness import Staleness, commit_of

_MOST_UNREAD_IN_A_FOLDER = 5
_NO_TESTS = "It holds no test, so it proves nothing."
_WITHHELD = "Its results are left out, since they may tell of work that is not published."


class _File(NamedTuple):
    source: Source
    report: ParsedResults
    run: Run
    stale: str
    private: bool


def read_results(
    log: InputLog, sources: Sequence[Source], cite: Cite, staleness: Staleness
) -> list[Case]:
    session = log.session
    root = session.workspace.root
    packages = discovery.Packages(root)
    files: list[_File] = []
    for source in sources:
        session.progress(f"Reading {source.name}")
        package = packages.of(source.name)
        with log.guard(source):
            if report := _report(source, root / package, log):
                stale = log.scrub(staleness.why_stale(source.path, report))
                private = bool(stale) and staleness.is_of_other_work(source.path, report)
                if private and session.public:
                    session.left_out.add(source.name)
                    report = replace(report, outcomes=[], interrupted="", notes=(_WITHHELD,))
                    private = False
                cases = cases_of(report.with_interruption(), source.name, package, cite)
                run = Run(source.name, cases, yields=bool(stale) and not source.named)
                # Outcomes take as much memory as their cases, so they go file by file.
                files.append(_File(source, replace(report, outcomes=[]), run, stale, private))
    if session.settings.results and not files:
        places = ", ".join(session.settings.results)
        raise InputError(f"none of these files is {KNOWN}", path=places)
    merged = merge([file.run for file in files])
    for source, report, run, stale, private in files:
        log.keep(
            source,
            report.format,
            run.cases,
            time=report.time,
            commit=commit_of(report),
            stale=stale,
            private=private,
            stale_cases=run.stale_cases,
            stale_against=tuple(sorted(run.stale_against)),
            interrupted=log.scrub(report.interrupted),
            notes=report.notes if run.cases or run.stale_cases or stale else (_NO_TESTS,),
        )
    if old := {file.run.path for file in files if file.stale}:
        for case in merged:
            case.stale = all(it.file in old for it in case.results if it.status == case.status)
    return merged


def find_results(log: InputLog) -> list[Source]:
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
