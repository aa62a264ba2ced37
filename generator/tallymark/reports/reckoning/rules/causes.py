"""Groups unmeasured cases by why they gave no verdict, the same way whatever their order."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tallymark.core.wording import listed, slug
from tallymark.evidence.inputs import Runner
from tallymark.reports.reckoning.model.ledger import Cause
from tallymark.reports.reckoning.rules.classify.judgement import among
from tallymark.reports.reckoning.rules.denominators import percent
from tallymark.reports.reckoning.rules.folders import by_place
from tallymark.reports.reckoning.rules.reasons import Sense, read_reason
from tallymark.reports.reckoning.rules.similarity import WordIndex, Words
from tallymark.reports.reckoning.rules.subjects import Subject

# A case that gives no reason can only be grouped by what became of it.
_UNEXPLAINED = {
    "blocked": "Skipped, with no reason given",
    "inconclusive": "Ended with no answer",
    "unoracled": "No pass condition yet",
    "open": "Never run",
}
_FLAKY = "Flaky: failed, then passed on a rerun"
_FLIPPED = "Flaky: passed and failed in turn on the same code"
_UNCLASSIFIED = "A status that could not be classified"


def find_causes(cases: Sequence[Subject], runners: Sequence[Runner]) -> tuple[Cause, ...]:
    """The causes behind the unmeasured ones among all the cases: stale results, then by size."""
    kinds: defaultdict[str, list[Subject]] = defaultdict(list)
    for case in among(cases, "unmeasured"):
        kinds["stale" if case.is_stale_pass else case.case.absence if case.case else ""].append(
            case
        )
    causes = _by_reason(kinds[""], len(cases))
    for place, rows in by_place(kinds["not run"], cases, runners).items():
        cause = _cause(
            f"no result {place}", f"Tests with no result {place}".rstrip(), rows, len(cases)
        )
        remedy = f"{_run_them(rows, runners)} If they are no tests, set “not_tests”."
        causes.append(cause.model_copy(update={"kind": "no-result", "remedy": remedy}))
    if gone := kinds["vanished"]:
        cause = _cause("vanished", "Failing or skipped tests that are gone", gone, len(cases))
        causes.append(cause.model_copy(update={"kind": "vanished"}))
    causes.sort(key=lambda cause: (-len(cause.cases), cause.reason, cause.id))
    if not (stale := kinds["stale"]):
        return tuple(causes)
    remedy = f"{_run_them(stale, runners)} Delete any file of results that this does not rewrite."
    reason = "The results are stale"
    first = Cause(id="CAUSE-stale", reason=reason, cases=(), points=0, remedy=remedy, kind="stale")
    return first, *causes


def _run_them(cases: Sequence[Subject], runners: Sequence[Runner]) -> str:
    paths = {case.path for case in cases}
    commands = [runner.command for runner in runners if any(map(runner.runs, paths))]
    return f"Run the tests ({listed(commands, 2)})." if commands else "Run the tests."


def _by_reason(silent: Sequence[Subject], all_cases: int) -> list[Cause]:
    senses = {reason: read_reason(reason) for reason in {case.reason for case in silent}}
    unexplained: defaultdict[str, list[Subject]] = defaultdict(list)
    explained: defaultdict[Words, list[Subject]] = defaultdict(list)
    for case in silent:
        if label := _label_without_reason(case, senses[case.reason]):
            unexplained[label].append(case)
        else:
            explained[senses[case.reason].words].append(case)
    groups: defaultdict[Words, list[Subject]] = defaultdict(list)
    for words, leader in _leaders(_merged(senses.values(), explained)).items():
        groups[leader] += explained[words]
    causes = [_cause(label, label, rows, all_cases) for label, rows in unexplained.items()]
    for leader, rows in groups.items():
        reason = _commonest(row.reason for row in rows)
        causes.append(_cause(" ".join(sorted(leader)), reason, rows, all_cases))
    return causes


def _label_without_reason(case: Subject, sense: Sense) -> str:
    if case.judgement.unclassified:
        return _UNCLASSIFIED
    # A flaky case's message is the assertion that it failed, which is not why it varies.
    if case.status == "flaky":
        return _FLIPPED if case.case and case.case.flipped else _FLAKY
    return "" if sense.words else _UNEXPLAINED[case.status or "open"]


def _merged(senses: Iterable[Sense], wanted: dict[Words, list[Subject]]) -> list[Sense]:
    """One sense for each wanted set of words, in an order that no count can change."""
    names: dict[Words, Words] = dict.fromkeys(wanted, frozenset())
    for sense in senses:
        if sense.words in names:
            names[sense.words] |= sense.names
    return [Sense(w, names[w]) for w in sorted(names, key=lambda w: (len(w), sorted(w)))]


def _leaders(senses: list[Sense]) -> dict[Words, Words]:
    """Each joins the leader that it is most like, so no chain links two unlike reasons."""
    index, leaders, led_by = WordIndex(), list[Sense](), {}
    for sense in senses:
        scored = ((sense.likeness(leaders[at]), -at) for at in index.candidates(sense.words))
        likeness, at = max(scored, default=(0.0, 0))
        led_by[sense.words] = leaders[-at].words if likeness else sense.words
        if not likeness:
            index.add(sense.words)
            leaders.append(sense)
    return led_by


def _cause(key: str, reason: str, rows: list[Subject], all_cases: int) -> Cause:
    mark = hashlib.sha256(key.encode()).hexdigest()[:6]
    return Cause(
        id="-".join(filter(None, ["CAUSE", slug(key, 24), mark])),
        reason=reason,
        cases=tuple(sorted(row.id for row in rows)),
        points=percent(len(rows), all_cases),
        remedy=_commonest(row.judgement.remedy for row in rows),
        whole_suites=sum(row.case.whole_suite for row in rows if row.case),
    )


def _commonest(texts: Iterable[str]) -> str:
    return min(Counter(texts).items(), key=lambda pair: (-pair[1], len(pair[0]), pair[0]))[0]
