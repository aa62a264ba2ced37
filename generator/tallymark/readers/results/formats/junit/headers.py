"""Holds the counts in JUnit's headers against the cases that are listed."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from tallymark.core.wording import counted
from tallymark.readers.results.report import Outcome


@dataclass(slots=True)
class Listed:
    """What a suite and those inside it show."""

    tests: int = 0
    skips: int = 0
    has_fault: bool = False

    def add(self, inner: "Listed") -> None:
        self.tests += inner.tests
        self.skips += inner.skips
        self.has_fault |= inner.has_fault


def count(header: Element, key: str) -> int | None:
    number = header.get(key, "")
    return int(number) if re.fullmatch(r"[0-9]{1,9}", number) else None


def unlisted(header: Element, listed: Listed, place: str, *, skips: bool) -> list[Outcome]:
    """A row for what a header admits and no case shows, which then counts as listed.

    A greater total alone admits nothing, since some runners count assertions or subtests in it.
    It does where no case is listed, or where `skips` says that a header around counts skips.
    """
    faults = (count(header, "failures") or 0) + (count(header, "errors") or 0)
    missing = (count(header, "tests") or 0) - listed.tests
    if faults and not listed.has_fault:
        listed.has_fault = True
        listed.tests += max(missing, 0)
        reason = f"the file counts {counted(faults, 'failure')} that no case shows"
        return [Outcome(place, "", "inconclusive", reason)]
    hides_skips = (count(header, "skipped") or 0) > listed.skips or (skips and not listed.skips)
    if missing > 0 and (hides_skips or not listed.tests):
        listed.tests += missing
        listed.skips += missing
        return [Outcome(place, "", "open", "the file counts tests that it does not list")]
    return []
