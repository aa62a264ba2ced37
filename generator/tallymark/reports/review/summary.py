"""A review in words, for the terminal and for Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tallymark.core.wording import counted, listed
from tallymark.reports.review.model import Finding, Kind, Review

# Fewer findings than this, alike and in one file, are shown one by one.
_FOLD_FROM = 4


@dataclass(frozen=True)
class Line:
    """A finding, or several that say the same of one file."""

    kind: Kind
    blocks: bool
    path: str
    line: int | None
    subject: str
    text: str
    lifted: str | None
    count: int

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path


def verdict(review: Review) -> str:
    """Never that the change is safe."""
    blocks = sum(finding.blocks for finding in review.findings)
    others = len(review.findings) - blocks
    if blocks:
        more = f", and {others:,} more to look at" if others else ""
        return f"Blocked by {counted(blocks, 'finding')}{more}."
    if others:
        return f"Nothing blocks. {counted(others, 'finding')} to look at."
    if not review.changed_files:
        return f"Nothing differs from {review.base_ref}."
    return "No finding in what could be checked."


def scope(review: Review) -> str:
    files = counted(review.changed_files, "changed file")
    return f"{files} since {review.base_ref} ({review.base[:7]})"


def folded(findings: Sequence[Finding]) -> Iterator[Line]:
    def alike(it: Finding) -> tuple[object, ...]:
        return it.kind, it.blocks, it.text, it.lifted, it.path if it.path != it.subject else ""

    for _, group in groupby(findings, key=alike):
        run = list(group)
        for part in [run] if len(run) >= _FOLD_FROM else [[it] for it in run]:
            first = part[0]
            names = [
                it.subject.removeprefix(f"{it.path}::").removeprefix(f"{it.path}#") for it in part
            ]
            is_list_of_files = len(part) > 1 and first.subject == first.path
            subject = f"with {listed(names[1:], 3)}" if is_list_of_files else listed(names, 3)
            yield Line(
                first.kind, first.blocks, first.path, first.line, subject, first.text,
                first.lifted, len(part),
            )  # fmt: skip


def gains(review: Review) -> list[str]:
    gained = review.gained
    counts = (
        (gained.promises_proved, "promise", "newly proved"),
        (gained.tests_added, "test", "added"),
        (gained.causes_removed, "cause", "of missing verdicts removed"),
    )
    return [f"{counted(len(found), noun)} {what}" for found, noun, what in counts if found]
