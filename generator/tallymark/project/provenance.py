"""Works out a new record's provenance, from what its run declares and from what it names."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from tallymark.core.record import PrivateSource, Provenance, Record
from tallymark.core.redaction.scrubber import scrub
from tallymark.git.committed import Committed

_WORD = re.compile(r"[\w./-]*\w")
_REPORT_ID = re.compile(r"-\d\d-\d\d-[a-z0-9-]+")
_YEAR = 4


@dataclass(frozen=True)
class Drawn:
    """What a run drew on. It need not list the files and reports that its record names."""

    documents: Collection[str] = ()
    """The documents that it read from the disk, which may be ignored by git or lie outside."""
    results: Collection[str] = ()
    """The files of test results. Nobody commits those, and they are what a report is for."""
    private: Collection[PrivateSource] = ()
    commits: Collection[str] = ()
    branches: Collection[str] = ()
    reports: Collection[str] = ()
    working_tree: bool = True
    """False where every other file that it names is as a commit has it."""


def provenance_of(
    record: Record, drawn: Drawn, committed: Committed | None, report_ids: Collection[str]
) -> Provenance:
    """`committed` is None where no file can have been read that is not committed."""
    documents = sorted({path for path in drawn.documents if committed and not committed.has(path)})
    changed = committed.changed if committed and drawn.working_tree else frozenset()
    changed = changed.difference(documents, drawn.results)
    text = record.model_dump_json(exclude={"provenance"}) if changed or report_ids else ""
    private = [
        *drawn.private,
        *(PrivateSource(kind="document", name=scrub(path)) for path in documents),
        *(PrivateSource(kind="file", name=scrub(path)) for path in _named_in(text, changed)),
    ]
    # A pattern that begins with a fixed character is many times quicker.
    named = {text[found.start() - _YEAR : found.end()] for found in _REPORT_ID.finditer(text)}
    return Provenance(
        private=list(dict.fromkeys(private)),
        commits=sorted({*drawn.commits} - {record.commit}),
        branches=sorted({*drawn.branches, *filter(None, [record.branch])}),
        reports=sorted(named.intersection(report_ids).union(drawn.reports)),
    )


def _named_in(text: str, paths: Collection[str]) -> list[str]:
    # A ledger repeats most of its strings, and a search of it all for each path is slow.
    words = set(_WORD.findall(" ".join(set(text.split('"'))))) if paths else set()
    return sorted(
        path
        for path in paths
        if path in words or (words.issuperset(_WORD.findall(path)) and path in text)
    )
