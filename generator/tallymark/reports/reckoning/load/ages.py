"""Finds since when each row has been in its class: from the stored runs, or from `git blame`."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from tallymark.evidence.inputs import Inputs
from tallymark.git.blame import blame
from tallymark.git.history import is_shallow
from tallymark.project.session import Session
from tallymark.reports.reckoning.history import facts
from tallymark.reports.reckoning.history.table import Stretch
from tallymark.reports.reckoning.load.past import Past
from tallymark.reports.reckoning.model.row import Class
from tallymark.reports.reckoning.rules.rows import Age, Since


def read_ages(session: Session, inputs: Inputs, past: Past) -> Age:
    history, today = past.history, session.now.date()
    skips = _skips(session, inputs, past)

    def age(row_id: str, class_: Class) -> Since:
        stretches = history.get(row_id, ())
        run = facts.since(stretches, past.runs, lambda state: state.class_ == class_)
        seen = min(run.date, today) if run else today
        skip = skips.get(row_id) if class_ == "unmeasured" else None
        return skip if skip and skip.date and skip.date <= seen else Since(seen)

    return age


def _skips(session: Session, inputs: Inputs, past: Past) -> dict[str, Since]:
    """When the skip was written, for the skipped cases that no run has seen otherwise."""
    found: dict[str, Since] = {}
    wanted: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for case in inputs.cases:
        old = past.cases.get(case.id) if case.status != "pass" else None
        if "blocked" not in (case.status, case.last_status):
            continue
        if old and old.since_commit:
            found[case.id] = Since(old.since, old.since_commit)
        elif not _has_had_verdict(past.history.get(case.id, ())):
            for test in inputs.matches.tests_of(case.id)[:1]:
                if test.skip:
                    wanted[test.path][case.id] = test.skip.line
    # In a shallow clone, every old line seems to be of the first commit that it has.
    if not wanted or not session.head or is_shallow(session.git):
        return found
    with ThreadPoolExecutor(4) as pool:
        blamed = pool.map(lambda path: blame(session.git, path, {*wanted[path].values()}), wanted)
    for lines, dates in zip(wanted.values(), blamed, strict=True):
        found |= {case: Since(*dates[line]) for case, line in lines.items() if line in dates}
    return found


def _has_had_verdict(stretches: Sequence[Stretch]) -> bool:
    return any(state and state.class_ != "unmeasured" for state, _ in stretches)
