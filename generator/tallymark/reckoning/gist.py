"""The few sentences that sum a reckoning up. What is not known comes before what failed."""

from typing import TYPE_CHECKING

from tallymark.reckoning.row import Row
from tallymark.wording import counted, listed, shortened

if TYPE_CHECKING:
    from tallymark.reckoning.record import Reckoning


def gist_of(record: "Reckoning") -> list[str]:
    sentences = [
        _warnings(record),
        headline(record),
        leading_causes(record),
        promises(record),
        work_left(record),
    ]
    return list(filter(None, sentences))


def headline(record: "Reckoning") -> str:
    cases = record.denominators.cases_adjudicated.of
    if not cases:
        return "No test results were found, so nothing is proved."
    unknown = sum(len(cause.cases) for cause in record.causes)
    failed = sum(row.entity == "case" and row.class_ == "broken" for row in record.rows)
    waived = record.denominators.decisions_taken.n
    tests = counted(cases, "test")
    if unknown:
        tail = f"{failed:,} failed" if failed else "none failed"
        return f"{unknown:,} of {tests} gave no verdict, and {tail}."
    aside = f", and {waived:,} {'was' if waived == 1 else 'were'} set aside" if waived else ""
    if failed:
        return f"{failed:,} of {tests} failed{aside}."
    return f"{cases - waived:,} of {tests} passed{aside}."


def leading_causes(record: "Reckoning") -> str:
    if not record.causes:
        return ""
    top = record.causes[:3]
    named = listed([f"“{shortened(cause.reason, 60)}” ({len(cause.cases):,})" for cause in top])
    if len(record.causes) == len(top):
        return f"{'The cause is' if len(top) == 1 else 'The causes are'} {named}."
    explained = sum(len(cause.cases) for cause in top)
    return f"Three of {len(record.causes):,} causes explain {explained:,} of those: {named}."


def promises(record: "Reckoning") -> str:
    observed = record.denominators.requirements_observed
    if not observed.of:
        return ""
    bare = len(resting_on_nothing(record))
    proved = f"{observed.n:,} of {counted(observed.of, 'requirement')}"
    tail = f", and {bare:,} {'rests' if bare == 1 else 'rest'} on no test at all" if bare else ""
    return f"{proved} {'is' if observed.n == 1 else 'are'} proved{tail}."


def resting_on_nothing(record: "Reckoning") -> list[Row]:
    """The requirements that no case is cited for."""
    cases = {row.id for row in record.rows if row.entity == "case"}
    return [
        row
        for row in record.rows
        if row.entity == "requirement" and row.class_ != "waived" and cases.isdisjoint(row.cited)
    ]


def work_left(record: "Reckoning") -> str:
    decisions = sum(aside.kind != "retirable" for aside in record.asides)
    finished = len(record.asides) - decisions
    parts = [
        counted(len(record.jobs), "job") if record.jobs else "",
        counted(decisions, "decision") if decisions else "",
        f"{counted(finished, 'finished item')} to close" if finished else "",
    ]
    if any(parts):
        return f"Left to do: {listed(list(filter(None, parts)))}."
    return "Nothing that was read is left to do." if record.has_evidence else ""


def _warnings(record: "Reckoning") -> str:
    said = []
    if record.tripped:
        rows = counted(len(record.ratchet.tripped), "row")
        said.append(f"The ratchet tripped: {rows} stopped being unmeasured with no evidence.")
    if record.partial:
        said.append(f"This run is partial: it lacks {listed(record.ratchet.missing, 3)}.")
    if record.unreadable:
        said.append(f"Could not read {listed([fault.path for fault in record.unreadable], 3)}.")
    return " ".join(said)
