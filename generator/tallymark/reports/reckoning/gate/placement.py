"""Exit 1: a row that is lost, doubled or in a class that its evidence does not allow."""

import re
from collections import Counter
from collections.abc import Iterator

from tallymark.reports.reckoning.gate.ledger import Fault, Ledger, Line, mappings, names

_CASE_CLASS = {
    "pass": "verified-done",
    "fail": "broken",
    "known-fail": "broken",
    "blocked": "unmeasured",
    "flaky": "unmeasured",
    "inconclusive": "unmeasured",
    "unoracled": "unmeasured",
    "open": "unmeasured",
    "waived": "waived",
}
_ANY_ROW = {"broken", "unmeasured", "waived", "verified-done"}
_ALLOWED = {
    "case": _ANY_ROW,
    "requirement": _ANY_ROW | {"undecided"},
    "defect": _ANY_ROW | {"undecided", "retirable"},
    "brief": _ANY_ROW | {"undecided", "retirable", "unbuilt", "unjoined"},
    "task": {"unmeasured", "waived", "verified-done", "undecided", "retirable", "unbuilt"},
    "surface": _ANY_ROW | {"unnamed"},
}
_PROVED = ("verified-done", "retirable")
_DOUBT = re.compile(r"\b(?:not re-?measured|unverified)", re.IGNORECASE)


def check_placement(ledger: Ledger) -> Iterator[Fault]:
    yield from _check_presence(ledger)
    for line in ledger.lines:
        if problem := _misplacement(line, ledger):
            yield Fault(1, line.id, problem)


def _check_presence(ledger: Ledger) -> Iterator[Fault]:
    if len(ledger.by_id) < len(ledger.lines):
        for row_id, times in Counter(line.id for line in ledger.lines).items():
            if times > 1:
                yield Fault(1, row_id, f"is doubled: it has {times} rows")
    read = {
        i: source.get("path") for source in ledger.each("inputs") for i in names(source.get("ids"))
    }
    for row_id, path in read.items():
        if row_id not in ledger.by_id:
            yield Fault(1, row_id, f"is lost: it was read from {path}, and has no row")
    for line in ledger.lines:
        is_derived = line.fields.get("suite" if line.entity == "surface" else "no_result")
        if line.id not in read and not is_derived:
            yield Fault(1, line.id, "has a row, but was read from no input")
        for other in line.cited:
            if other not in ledger.by_id and other not in read:
                yield Fault(1, other, f"is lost: {line.id} has an edge to it, and it has no row")


def _misplacement(line: Line, ledger: Ledger) -> str | None:
    if line.entity not in _ALLOWED:
        return f"is of the entity `{line.entity}`, and there is none such"
    if line.class_ not in _ALLOWED[line.entity]:
        return f"is in the class `{line.class_}`, which no {line.entity} can be in"
    if line.class_ == "waived":
        return None if line.fields.get("waiver") else "is shown as waived, with no reason"
    if line.entity == "case":
        return _misplaced_case(line)
    if line.entity == "task":
        return _misplaced_task(line, ledger)
    is_brief = line.entity in ("brief", "defect")
    if is_brief and line.class_ in _PROVED and _DOUBT.search(str(line.fields.get("claim"))):
        return f"says that it was not measured, and is shown as {line.class_}"
    if line.entity == "defect" and not line.fields.get("tracked"):
        return _misplaced_defect(line, ledger)
    behind = ledger.behind(line, *(("case", "requirement", "defect") if is_brief else ("case",)))
    return _misplaced_promise(line, {other.worth for other in behind}, ledger)


def _misplaced_case(line: Line) -> str | None:
    if _CASE_CLASS.get(line.status) != line.class_:
        return f"has the status `{line.status}`, and is shown as {line.class_}"
    if line.fields.get("no_result") and line.class_ != "unmeasured":
        return f"has no result, and is shown as {line.class_}"
    for result in mappings(line.fields.get("results")):
        is_flaky = line.fields.get("flipped")
        if result.get("status") == "fail" and line.class_ != "broken" and not is_flaky:
            return f"failed in one of its files, and is shown as {line.class_}"
    return None


def _misplaced_task(line: Line, ledger: Ledger) -> str | None:
    is_ticked = bool(line.fields.get("closed"))
    if is_ticked == (line.class_ in ("unbuilt", "retirable")):
        return f"is {'ticked' if is_ticked else 'not ticked'}, and is shown as {line.class_}"
    behind = {other.worth for other in ledger.behind(line, "case", "requirement")} - {"waived"}
    is_contradicted = line.fields.get("never_made") or behind & {"broken", "undecided"}
    if is_ticked and bool(is_contradicted) != (line.class_ == "undecided"):
        return f"is {'' if is_contradicted else 'not '}contradicted, and is shown as {line.class_}"
    if line.class_ in _PROVED and behind != {"verified-done"}:
        return f"is shown as {line.class_}, and not all that it names is proved"
    return None


def _misplaced_defect(line: Line, ledger: Ledger) -> str | None:
    if line.class_ not in _PROVED:
        return None
    if not line.fields.get("closed"):
        return f"is not marked as fixed, and is shown as {line.class_}"
    if any(case.class_ == "broken" for case in ledger.behind(line, "case")):
        return f"has a failing case, and is shown as {line.class_}"
    return None


def _misplaced_promise(line: Line, behind: set[str], ledger: Ledger) -> str | None:
    if line.class_ in _PROVED:
        if behind.isdisjoint(_PROVED):
            return f"is shown as {line.class_}, with nothing proved behind it"
        # One passing case is enough for a requirement that a campaign observed.
        is_observed = line.entity == "requirement" and line.id in ledger.in_campaign
        against = {"broken"} if is_observed else {"broken", "undecided", "unmeasured"}
        if found := sorted(behind & against):
            return f"is shown as {line.class_}, and cites what is {found[0]}"
    if line.class_ == "broken" and line.entity != "defect" and "broken" not in behind:
        return "is shown as broken, with no failure behind it"
    if line.class_ in ("unjoined", "unbuilt") and behind:
        return f"is shown as {line.class_}, though a citation ties it to evidence"
    if line.class_ == "unbuilt" and not line.fields.get("absent"):
        return "is shown as unbuilt, and cites nothing that is absent"
    return None
