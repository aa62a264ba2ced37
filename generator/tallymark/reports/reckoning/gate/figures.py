"""Exit 2: a count, a denominator or a cause's points that the rows do not support."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from tallymark.reports.reckoning.gate.ledger import Fault, Ledger, mapping, names, number
from tallymark.reports.reckoning.model.row import CLASSES


def check_figures(ledger: Ledger) -> Iterator[Fault]:
    cases = len(ledger.of("case"))
    classes = Counter(line.class_ for line in ledger.lines)
    wanted: dict[str, int] = {name: classes[name] for name in CLASSES}
    wanted |= {"rows": len(ledger.lines), "jobs": len(ledger.each("jobs")), "cases": cases}
    counts = mapping(ledger.fields.get("counts"))
    for name, count in wanted.items():
        if number(counts.get(name)) != count:
            yield Fault(2, f"counts.{name}", f"is {counts.get(name)}; the rows give {count}")
    yield from _check_denominators(ledger)
    for cause in ledger.each("causes"):
        if not _is_percentage(cause.get("points"), len(names(cause.get("cases"))), cases):
            problem = f"returns {cause.get('points')} points, which its cases do not give"
            yield Fault(2, str(cause.get("id")), problem)


def _check_denominators(ledger: Ledger) -> Iterator[Fault]:
    cases = ledger.of("case")
    answers = {
        "cases_adjudicated": [case.status in ("pass", "fail", "known-fail") for case in cases],
        "decisions_taken": [case.class_ == "waived" for case in cases],
        "requirements_observed": [r.class_ == "verified-done" for r in ledger.of("requirement")],
        "surfaces_spoken_for": _surfaces(ledger),
        "briefs_joined": [
            bool(ledger.behind(brief, "case", "requirement", "defect"))
            for brief in ledger.of("brief")
        ],
    }
    denominators = mapping(ledger.fields.get("denominators"))
    for name, each in answers.items():
        shown, n, of = mapping(denominators.get(name)), sum(each), len(each)
        subject = f"denominators.{name}"
        if (number(shown.get("n")), number(shown.get("of"))) != (n, of):
            said = f"{shown.get('n')} of {shown.get('of')}"
            yield Fault(2, subject, f"is {said}; the rows give {n} of {of}")
        elif not _is_percentage(shown.get("pct"), n, of):
            yield Fault(2, subject, f"has a pct of {shown.get('pct')}, which is not {n} of {of}")
        elif shown.get("floor") is not True:
            yield Fault(2, subject, "is not marked as a floor")


def _surfaces(ledger: Ledger) -> list[bool]:
    """Whether each is spoken for: those of the inventory, or else the test files."""
    surfaces = ledger.of("surface")
    promises = ledger.of("requirement") + ledger.of("brief")
    written = any(not promise.fields.get("tracked") for promise in promises)
    if not written or any(not surface.fields.get("suite") for surface in surfaces):
        return [surface.class_ not in ("unnamed", "waived") for surface in surfaces]
    reached: dict[str, bool] = {}
    for case in ledger.of("case"):
        has_run = case.fields.get("last_status") or not case.fields.get("no_result")
        if (suite := str(case.fields.get("suite") or "")) and has_run:
            promised = bool(case.cited and ledger.behind(case, "brief", "requirement"))
            reached[suite] = reached.get(suite) or promised
    return list(reached.values())


def _is_percentage(shown: Any, n: int, of: int) -> bool:
    if not of:
        return shown is None
    value = number(shown)
    exact = 100 if n == of else min(100 * n / of, 99.9)
    return value is not None and abs(value - exact) <= 0.0501
