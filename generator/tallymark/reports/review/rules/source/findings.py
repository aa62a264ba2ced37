"""Builds findings."""

from tallymark.evidence.source import SourceTest
from tallymark.reports.review.model import Finding, Kind


def about_test(
    kind: Kind, test: SourceTest, text: str, *, blocks: bool, line: int | None = None
) -> Finding:
    return Finding(
        kind=kind, blocks=blocks, subject=test.id, path=test.path, line=line or test.line, text=text
    )
