"""The sentences that both pages of a reckoning say, so that they cannot disagree."""

import datetime as dt
import math
from typing import NamedTuple

from tallymark.core.wording import counted, listed
from tallymark.reports.reckoning.model.ledger import Cause
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Class, Row
from tallymark.reports.reckoning.schedule.tiers import LEAST_CARDS


class ClassWords(NamedTuple):
    plain: str
    """For a reader who has not learnt the classes' names."""
    meaning: str
    whose: str


CLASSES: dict[Class, ClassWords] = {
    "broken": ClassWords("Broken", "A check ran and failed", "product"),
    "unbuilt": ClassWords(
        "Not built", "An open task, or a brief that cites what nothing has", "product"
    ),
    "unmeasured": ClassWords(
        "Not known", "No check gave a verdict, or no tie to one was found", "the test harness"
    ),
    "unjoined": ClassWords("Tied to nothing", "A brief with no evidence either way", "a decision"),
    "unnamed": ClassWords("Never promised", "A part that no promise reaches", "a person"),
    "undecided": ClassWords("In dispute", "A claim and the evidence conflict", "a person"),
    "retirable": ClassWords("Ready to close", "Proved, and still marked open", "bookkeeping"),
    "waived": ClassWords("Set aside", "Neither left nor done, for a reason", "exception"),
    "verified-done": ClassWords("Proved", "The evidence shows it done", "nobody"),
}

# For an owner: what each denominator counts, and what it must not be taken for.
DENOMINATORS = {
    "cases_adjudicated": ("tests gave a verdict", "A failure is a verdict too: no pass rate."),
    "decisions_taken": ("tests were set aside", "Each has a reason. None counts as done."),
    "requirements_observed": ("requirements are proved", "Only by a passing test that is cited."),
    "surfaces_spoken_for": ("parts have a promise", "Promised, which is not the same as working."),
    "briefs_joined": ("briefs are tied to evidence", "Of the rest, this report can say nothing."),
}

BOUNDS = {
    "slowest-member": "its slowest job",
    "observed-speedup-ceiling": "the most that working side by side saves",
}

WAVES = (
    "The jobs of one wave can be done side by side, and each wave waits for the one before. "
    "A job's size comes from how much it reaches, unless its document gives one."
)

UNTIED = "A test may well exist, but nothing that was read says which it is."

SIZES = {"S": "small", "M": "medium", "L": "large", "XL": "very large"}

_HOURS_FROM_MINUTES = 180


def floors(record: Reckoning) -> str:
    stale = " The shares of tests count stale results too." if record.stale else ""
    return (
        "Each is a floor: what was proved but never written down is not counted. "
        f"They are shares of different things, so they add up to no score.{stale}"
    )


def span(low: int, high: int) -> str:
    """A range of minutes, in whole hours where it is long. Those are rounded outwards."""
    if low < _HOURS_FROM_MINUTES:
        return f"{low:,} to {high:,} minutes"
    return f"{low // 60:,} to {math.ceil(high / 60):,} hours"


def since(record: Reckoning, row: Row) -> str:
    """On a first run every row dates from that day, which says nothing."""
    if not row.since or (row.since >= record.date and not record.baseline):
        return ""
    return f"Skipped since {row.since}" if row.since_commit else f"Since {row.since}"


def unread(record: Reckoning) -> str:
    """What must follow any all-clear."""
    if not record.unreadable:
        return ""
    return f"But {counted(len(record.unreadable), 'input')} could not be read, and may hold more."


def loose_citations(record: Reckoning) -> str:
    ambiguous = sum(each.fault == "ambiguous" for each in record.loose_citations)
    said = []
    if unknown := len(record.loose_citations) - ambiguous:
        said.append(
            f"{counted(unknown, 'citation names', 'citations name')} an id that no spec has."
        )
    if ambiguous:
        citations = counted(ambiguous, "citation is", "citations are")
        said.append(f"{citations} ambiguous: several specs use the id, and nothing says which.")
    return " ".join(said)


def comparison(record: Reckoning, run_before: str | None) -> str:
    """What a reader must know of the run that the changes are measured from."""
    if not record.changes:
        return ""
    said = []
    if record.baseline != run_before:
        said.append(
            f"This compares with {record.baseline}, the last whole run that passed the ratchet, "
            "and not with the run just before."
        )
    if (earlier := record.changes.earlier_tool_version) != record.tool_version:
        said.append(
            f"Tallymark went from version {earlier} to {record.tool_version} in between, "
            "so a change may be the tool's and not the project's."
        )
    if unread := record.changes.not_read:
        said.append(f"{counted(unread, 'row')} that this run lacks could not be compared.")
    return " ".join(said)


def no_change(record: Reckoning) -> str:
    some_unread = record.changes and record.changes.not_read
    return f"no row {'that could be compared ' if some_unread else ''}has changed class."


def weak_join(record: Reckoning) -> str:
    joined = record.denominators.briefs_joined
    if 2 * joined.n >= joined.of:
        return ""
    return (
        f"Citations tie only {joined.n:,} of {counted(joined.of, 'brief')} to any evidence, under "
        f"half, so the join can speak for little. Of the other {joined.of - joined.n:,}, this "
        "report cannot say whether the work is done."
    )


def hidden_tests(cause: Cause) -> str:
    if not cause.whole_suites:
        return ""
    suites = counted(cause.whole_suites, "whole test file")
    return f"This counts {suites} as one test each, so it hides more than it shows."


def moment(time: dt.datetime | None) -> str:
    """A file's own time, which may name no zone."""
    return f"{time:%Y-%m-%d %H:%M %z}".strip() if time else ""


def origin_of_minutes(record: Reckoning) -> str:
    tiers = record.schedule.tiers
    own, boards, default = (
        [name for name, tier in tiers.items() if tier.source == source]
        for source in ("settings", "boards", "default")
    )
    said = []
    if own:
        said.append(f"The times for size {listed(own)} are the team's own, from its settings.")
    if boards:
        cards = sum(tiers[name].cards for name in boards)
        said.append(
            f"The times for size {listed(boards)} are calibrated from {cards:,} finished cards on "
            "the project's own boards, from claim to done."
        )
    if default:
        which = f"The times for size {listed(default)}" if said else "These times"
        said.append(
            f"{which} are not this project's, nor Tallymark's measurements: they were published "
            "with Fledgeling's reckon, from 1,842 coding-agent runs in 31 projects."
        )
    return " ".join([*said, "They are wall-clock, include waiting and carry no failure rate."])


def how_to_calibrate(record: Reckoning) -> str:
    if any(tier.source != "default" for tier in record.schedule.tiers.values()):
        return ""
    return (
        f"The “tiers” setting, or {LEAST_CARDS} finished cards on your boards, would replace them."
    )
