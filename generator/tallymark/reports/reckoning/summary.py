"""The few sentences that sum a reckoning up. What is not known comes before what failed."""

from collections import Counter

from tallymark.core.wording import counted, listed, shortened
from tallymark.reports.reckoning.model.ledger import Ledger

_MOST_NAMED = 3


def summary_of(record: Ledger) -> list[str]:
    sentences = [
        warnings(record),
        headline(record),
        leading_causes(record) if record.has_evidence else how_to_run(record),
        promises(record) or _few_failures(record),
        ticks(record),
        _unseen(record),
        work_left(record),
    ]
    return list(filter(None, sentences))


def headline(record: Ledger) -> str:
    if not record.has_evidence:
        return "No test results were found, so nothing is proved."
    return f"By stale results, {_count(record)}" if record.stale else _count(record)


def _count(record: Ledger) -> str:
    cases = record.denominators.cases_adjudicated.of
    unknown = sum(len(cause.cases) for cause in record.causes)
    failed, waived = _failures(record), record.denominators.decisions_taken.n
    tests = counted(cases, "test")
    if unknown:
        return f"{unknown:,} of {tests} gave no verdict, and {failed or 'none failed'}."
    passed = sum(row.status == "pass" for row in record.rows)
    aside = f"{waived:,} {'was' if waived == 1 else 'were'} set aside" if waived else ""
    rest = listed(list(filter(None, [failed, aside])))
    return f"{passed:,} of {tests} passed{f'; {rest}' if rest else ''}."


def how_to_run(record: Ledger) -> str:
    source = record.source
    seen = f"The source has {counted(source.tests, 'test')} in {counted(source.files, 'file')}."
    commands = "; ".join(each.command for each in source.commands[:_MOST_NAMED])
    return " ".join(filter(None, [seen if source.tests else "", commands and f"Run: {commands}"]))


def _unseen(record: Ledger) -> str:
    source = record.source
    parts = [
        f"could not match {counted(source.unmatched, 'test')} to a result",
        f"could not read {counted(source.unread, 'file')} that may hold tests",
    ]
    counts = (record.has_evidence and source.unmatched, source.unread)
    said = [part for part, n in zip(parts, counts, strict=True) if n]
    return f"{listed(said).capitalize()}." if said else ""


def _failures(record: Ledger) -> str:
    """A run with only expected failures is green, and must not be told that it failed."""
    broken = [row.status for row in record.rows if row.status and row.class_ == "broken"]
    known = broken.count("known-fail")
    if not known:
        return f"{len(broken):,} failed" if broken else ""
    if known == len(broken):
        return counted(known, "is a known failure", "are known failures")
    return f"{len(broken):,} failed ({known:,} as expected)"


def _few_failures(record: Ledger) -> str:
    failed = [row.id for row in record.rows if row.status == "fail" and row.class_ == "broken"]
    if not 0 < len(failed) <= _MOST_NAMED:
        return ""
    return f"Failed: {listed([shortened(name, 100) for name in failed])}."


def leading_causes(record: Ledger) -> str:
    causes = [cause for cause in record.causes if cause.cases]
    if not causes:
        return ""
    top = causes[:3]
    named = listed([f"“{shortened(cause.title, 60)}” ({len(cause.cases):,})" for cause in top])
    if len(causes) == len(top):
        return f"{'The cause' if len(top) == 1 else 'The causes'} of no verdict: {named}."
    explained = sum(len(cause.cases) for cause in top)
    return f"Three of {len(causes):,} causes explain {explained:,} with no verdict: {named}."


def promises(record: Ledger) -> str:
    observed = record.denominators.requirements_observed
    if not observed.of:
        return ""
    proved = f"{observed.n:,} of {counted(observed.of, 'requirement')}"
    untied = sum(row.untied for row in record.rows)
    tail = f", and for {untied:,} no tie to a test was found" if untied else ""
    return f"{proved} {'is' if 1 in (observed.n, observed.of) else 'are'} proved{tail}."


def ticks(record: Ledger) -> str:
    ticked = [row for row in record.rows if row.entity == "task" and row.closed]
    if not ticked:
        return ""
    named = {other for task in ticked for other in task.cited}
    claimed = [row for row in record.rows if row.entity == "requirement" and row.id in named]
    tasks = counted(len(ticked), "ticked task")
    if claimed:
        proved = sum(row.class_ == "verified-done" for row in claimed)
        claims = (
            f"{'claims' if len(ticked) == 1 else 'claim'} {counted(len(claimed), 'requirement')}"
        )
        said = [f"{tasks} {claims}, of which tests prove {proved:,}."]
    else:
        said = [f"Tests prove {sum(row.class_ == 'verified-done' for row in ticked):,} of {tasks}."]
    disputed = [row for row in ticked if row.class_ == "undecided"]
    if unmade := sum(bool(row.never_made) for row in disputed):
        said.append(f"{counted(unmade, 'tick names', 'ticks name')} files or code never written.")
    if failing := len(disputed) - unmade:
        said.append(f"{counted(failing, 'tick stands', 'ticks stand')} against a failing test.")
    return " ".join(said)


def work_left(record: Ledger) -> str:
    kinds = Counter(aside.kind for aside in record.asides)
    finished, untied = kinds.pop("retirable", 0), kinds.pop("untied", 0)
    decisions = kinds.total()
    parts = [
        counted(len(record.jobs), "job") if record.jobs else "",
        counted(decisions, "decision") if decisions else "",
        f"{counted(finished, 'finished item')} to close" if finished else "",
        f"{counted(untied, 'spec')} to tie to tests" if untied else "",
    ]
    if any(parts):
        return f"Left to do: {listed(list(filter(None, parts)))}."
    # What could not be read may be all that is left.
    return (
        "Nothing that was read is left to do."
        if record.has_evidence and not record.unreadable
        else ""
    )


def warnings(record: Ledger) -> str:
    said = []
    if stale := [each for each in record.inputs if each.stale and each.ids and record.stale]:
        files = listed([each.path for each in stale], 2)
        how = stale[0].stale if len(stale) == 1 else f"for the first, {stale[0].stale}"
        said.append(f"Stale results prove no promise: {files} ({how}). Run the tests again.")
    if record.tripped:
        said.append(f"The ratchet tripped: {_departures(record)} with no evidence.")
    if record.partial:
        ratchet = record.ratchet
        lacks = f"it lacks {listed(ratchet.missing, 3)}" if ratchet.missing else ""
        unrun = f"{counted(ratchet.not_run, 'test')} that ran before did not run"
        parts = [lacks, unrun if ratchet.not_run else ""]
        said.append(f"This run is partial: {', and '.join(filter(None, parts))}.")
    if record.unreadable:
        said.append(
            f"Nothing was read from {listed([fault.path for fault in record.unreadable], 3)}."
        )
    return " ".join(said)


def _departures(record: Ledger) -> str:
    failing = sum(each.was == "broken" for each in record.ratchet.tripped)
    others = len(record.ratchet.tripped) - failing
    parts = [
        f"{counted(failing, 'failing test')} went" if failing else "",
        f"{counted(others, 'row')} stopped being unmeasured" if others else "",
    ]
    return listed(list(filter(None, parts)))
