"""What one `ok` or `not ok` line of TAP means, with its details and its subtests."""

import re
from dataclasses import dataclass, field

from tallymark.evidence.cases import Status
from tallymark.readers.results import names
from tallymark.readers.results.messages import failure_message
from tallymark.readers.results.report import Outcome, seconds_of

_DIRECTIVE = re.compile(r"(?<![^\s])#\s*+(skip|todo)\w*+:?\s*+(.*)", re.I)
_TIME = re.compile(r"(?:^| )(?:# time=[\d.]++m?s|in \d++ms$)")


@dataclass
class Point:
    ok: bool
    number: int
    text: str
    inner: list[Outcome]
    details: dict[str, str] = field(default_factory=dict)


def outcomes_of(point: Point) -> list[Outcome]:
    """A test with subtests is counted by them, and itself only where they do not explain it."""
    text = _TIME.sub("", point.text)
    directive = _DIRECTIVE.search(text)
    name = (text[: directive.start()] if directive else text).strip()
    name = re.sub(r"\\([#\\])", r"\1", name) or f"test {point.number}"
    name = names.portable(name) if names.is_source_file(name) else name
    status, reason = _verdict(point, directive)
    is_suite = point.details.get("type") == "suite"
    if not point.inner:
        seconds = seconds_of(point.details.get("duration_ms"), per_second=1000)
        own = Outcome("", name, status, reason, seconds=seconds)
        return [] if is_suite and status == "pass" else [own]
    inner = point.inner
    if point.details.get("failureType") == "hookFailed":
        for outcome in inner:
            if outcome.status == "inconclusive":
                outcome.status, outcome.reason = "blocked", reason
    if status == "known-fail":
        for outcome in inner:
            outcome.status = status if outcome.status == "fail" else outcome.status
    explained = any(
        outcome.status in (status, "open", "inconclusive") or outcome.reason == reason != ""
        for outcome in inner
    )
    if status != "pass" and not explained:
        inner.append(Outcome("", "", status, reason))
    return under(name, inner)


def _verdict(point: Point, directive: re.Match[str] | None) -> tuple[Status, str]:
    details = point.details
    if directive and directive[1].lower() == "skip":
        return "blocked", directive[2].lstrip("- ")
    if directive and not point.ok:
        return "known-fail", directive[2]
    # In Perl a TODO test that is ok has run and passed. Node says the same of one with no body.
    if directive and (not directive[2] or "duration_ms" in details):
        return "unoracled", directive[2]
    if point.ok:
        return "pass", ""
    reason = failure_message(details.get("message"), details.get("error"), details.get("remark"))
    return "inconclusive" if details.get("failureType") == "cancelledByParent" else "fail", reason


def under(name: str, outcomes: list[Outcome]) -> list[Outcome]:
    if name:
        for outcome in outcomes:
            outcome.suite, outcome.name = name, names.joined(outcome.suite, outcome.name)
    return outcomes
