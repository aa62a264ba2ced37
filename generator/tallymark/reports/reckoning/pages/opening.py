"""The first sentences of both pages. Where a team writes specs, those come before the tests."""

from collections import Counter
from typing import NamedTuple

from tallymark.core.wording import counted, listed
from tallymark.reports.reckoning import summary
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.specs import Tally

# What each tool calls a promise.
_NOUNS = {"kiro": ("criterion", "criteria"), "openspec": ("scenario", "scenarios")}
_REQUIREMENT = ("requirement", "requirements")

# Where tasks hardly ever name a promise, the few that do would speak for the whole project.
_LEAST_SHARE_CLAIMED = 0.05


class Opening(NamedTuple):
    headline: list[str]
    disputed: str
    """The headline's last sentence, which leads to the contradicted ticks."""
    lede: list[str]
    gaps: str
    """What the tests' source has that the results do not."""


def opening_of(record: Reckoning, total: Tally) -> Opening:
    tests, left = summary.headline(record), summary.work_left(record)
    gaps = _source_gaps(record)
    from_a_tool = any(spec.layout != "markdown" for spec in record.specs)
    if not (total.ticked or (total.promises and from_a_tool)):
        return Opening([tests], "", list(filter(None, [summary.promises(record), left])), gaps)
    noun = _noun(record)
    lede = [_all_promises(record, total, noun), tests if record.has_evidence else "", left]
    return Opening(
        _claims_and_proof(record, total, noun),
        _disputed(record, total),
        list(filter(None, lede)),
        gaps,
    )


def _source_gaps(record: Reckoning) -> str:
    source, said = record.source, []
    if source.tests and not record.has_evidence:
        said.append(
            f"The source has {counted(source.tests, 'test')} in {counted(source.files, 'file')}."
        )
    elif source.no_result:
        said.append(f"{counted(source.no_result, 'test has', 'tests have')} no result in this run.")
    if source.unmatched and record.has_evidence:
        said.append(
            f"Tallymark could not match {counted(source.unmatched, 'test')} of the source to a "
            f"result, and cannot tell whether {'it' if source.unmatched == 1 else 'they'} ran."
        )
    if source.unread:
        files = counted(
            source.unread, "file that may hold tests was", "files that may hold tests were"
        )
        said.append(f"{files} not read.")
    return " ".join(said)


def _noun(record: Reckoning) -> tuple[str, str]:
    """The word of the tool that has most of the promises."""
    layouts = {spec.id: spec.layout for spec in record.specs}
    counts = Counter(
        layouts.get(row.spec, "") for row in record.rows if row.entity == "requirement"
    )
    return _NOUNS.get(max(counts, key=counts.__getitem__, default=""), _REQUIREMENT)


def _claims_and_proof(record: Reckoning, total: Tally, noun: tuple[str, str]) -> list[str]:
    if total.claimed and total.claimed >= _LEAST_SHARE_CLAIMED * total.promises:
        proved, of = total.claimed_proved, total.claimed
        claim = f"Ticked tasks claim {counted(of, *noun)}."
    elif total.promises:
        proved, of = total.proved, total.promises
        claim = f"The specs promise {counted(of, *noun)}."
    else:
        proved = sum(row.entity == "task" and row.class_ == "verified-done" for row in record.rows)
        of = total.ticked
        claim = f"{counted(of, 'task is', 'tasks are')} ticked."
    if proved == of and record.unreadable:
        unread = counted(len(record.unreadable), "input")
        return [claim, f"{_tests_prove(record)} {proved:,}, but {unread} could not be read."]
    return [
        claim,
        f"{_tests_prove(record)} {proved:,}." if proved else _why_no_proof(record, total),
    ]


def _tests_prove(record: Reckoning) -> str:
    """Where most tests did not run, a low figure says more of the run than of the project."""
    ran = record.denominators.cases_adjudicated.of - record.source.no_result
    if ran >= record.source.no_result:
        return "Tests prove"
    return f"The {counted(ran, 'test that ran proves', 'tests that ran prove')}"


def _why_no_proof(record: Reckoning, total: Tally) -> str:
    """A bare "Tests prove 0" would be read as a verdict on the product."""
    if not record.has_evidence:
        return "With no test results, none is proved."
    if record.stale:
        return "With stale test results, none is proved."
    if total.promises and total.untied == total.promises:
        return "No tie to a test was found for any."
    return f"{_tests_prove(record)} none of them."


def _disputed(record: Reckoning, total: Tally) -> str:
    said = []
    if total.never_made:
        names = [name for row in record.rows for name in row.never_made]
        one, many = "something that was", "files or code that were"
        if all("/" in name for name in names):
            one, many = "a file that was", "files that were"
        ticks = counted(total.never_made, "tick names", "ticks name")
        said.append(f"{ticks} {many if names[1:] else one} never written.")
    if failing := total.contradicted - total.never_made:
        said.append(f"{counted(failing, 'tick stands', 'ticks stand')} against a failing test.")
    return " ".join(said)


def _all_promises(record: Reckoning, total: Tally, noun: tuple[str, str]) -> str:
    if not total.promises:
        return ""
    changes = {spec.id for spec in record.specs if spec.state == "proposed"}
    proposed = sum(row.entity == "requirement" and row.spec in changes for row in record.rows)
    among = f" ({proposed:,} only proposed)" if proposed else ""
    promises = counted(total.promises, *noun)
    if total.untied == total.promises:
        return f"Tests may exist for the {promises}{among}, but no tie to one was found."
    parts = [
        f"{counted(total.proved, 'is', 'are')} proved" if total.proved else "",
        f"{counted(total.broken, 'is', 'are')} broken" if total.broken else "",
        f"{counted(total.not_run, 'is', 'are')} tied but not run" if total.not_run else "",
        f"{counted(total.waived, 'is', 'are')} set aside" if total.waived else "",
        f"for {total.untied:,} no tie to a test was found" if total.untied else "",
    ]
    return f"Of {promises} in all{among}, {listed(list(filter(None, parts)))}."
