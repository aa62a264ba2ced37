"""Judges each step of a plan, given what was sourced and what was said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tallymark.evidence import plan as planned
from tallymark.reports.prospect.answers.given import Said
from tallymark.reports.prospect.context import Case
from tallymark.reports.prospect.decide import action, risk
from tallymark.reports.prospect.decide.necessity import Criteria, necessity
from tallymark.reports.prospect.decide.questions import decisive_question
from tallymark.reports.prospect.findings import shape
from tallymark.reports.prospect.findings.attributed import answered
from tallymark.reports.prospect.findings.sourcing import Sourced
from tallymark.reports.prospect.model.asks import Answer
from tallymark.reports.prospect.model.steps import DEFERRING, Citation, Finding, Step, StepFile
from tallymark.reports.prospect.patterns.check import PatternCheck
from tallymark.reports.prospect.patterns.overbuild import Overbuilt
from tallymark.reports.prospect.phrases import clipped, sentence


@dataclass(frozen=True)
class Bench:
    """All that does not change when someone answers."""

    case: Case
    sourced: Mapping[int, Sourced]
    patterns: PatternCheck
    overbuilt: Mapping[int, Overbuilt]
    criteria: Criteria
    accepts_by_rule: bool

    @cached_property
    def needs(self) -> dict[int, list[int]]:
        """For each step, those that it says it needs and those that create its files."""
        return {
            step.number: sorted(
                {*step.depends_on, *(f.made_by for f in self.case.files[step.number] if f.made_by)}
            )
            for step in self.case.plan.steps
        }

    @cached_property
    def needed_by(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for step in self.case.judged:
            for earlier in self.needs[step.number]:
                found.setdefault(earlier, []).append(step.number)
        return found

    @cached_property
    def breaks(self) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for hit in self.patterns.hits:
            for number in hit.steps:
                found.setdefault(number, []).append(hit.pattern.name)
        return found


def judge_steps(bench: Bench, said: Said) -> list[Step]:
    return [
        Step(
            **_as_read(bench, step, said.ids[step.number]),
            **(
                _judged(bench, step, said.answers.get(step.number))
                if step.number in bench.sourced
                else {}
            ),
        )
        for step in bench.case.plan.steps
    ]


def _as_read(bench: Bench, step: planned.Step, step_id: str) -> dict[str, Any]:
    concrete, because = shape.concreteness_of(bench.case, step)
    return {
        "number": step.number,
        "id": step_id,
        "title": clipped(step.title, 200),
        "label": step.label,
        "line": step.line,
        "done": step.done,
        "files": _files(bench, step),
        "tickets": [t for t in bench.case.tickets.find(step.text) if t in bench.case.plan.tickets],
        "size": step.size,
        "check": step.check and clipped(step.check, 200),
        "depends_on": bench.needs[step.number],
        "assumption": step.assumption and clipped(step.assumption.quote, 300),
        "mechanical": step.mechanical,
        "concrete": concrete,
        "concrete_because": because,
    }


def _files(bench: Bench, step: planned.Step) -> list[StepFile]:
    missing = bench.sourced.get(step.number, Sourced()).missing
    probably = {
        gone.file.path: gone.probably for gone in missing if gone.file.path != gone.probably
    }
    exists = {"found": True, "absent": False, "planned": False}
    return [
        StepFile(
            path=f.path,
            role=f.use.intent,
            stated=f.use.plainly,
            exists=exists.get(f.state),
            probably=probably.get(f.path),
        )
        for f in bench.case.files[step.number]
    ]


def _judged(bench: Bench, step: planned.Step, answer: Answer | None) -> dict[str, Any]:
    case, number = bench.case, step.number
    it = _weighed(bench, step, answer)
    verb, reason = action.decide(case, it)
    stacked = any(case.plan.steps[earlier - 1].assumption for earlier in bench.needs[number])
    question, sourcing = decisive_question(case, step) or (None, None)
    splits = verb == "SPLIT"
    return {
        "concreteness": shape.grade(case, step, stacked=stacked),
        "necessary": it.necessary,
        "criterion": (criterion := bench.criteria.met_by(step)) and clipped(criterion, 200),
        "smallest": action.smaller_version(case, it),
        "cost": shape.cost_of(case, step),
        "draft_risk": risk.draft_risk(case, step, answer),
        "question": question,
        "sourcing": sourcing,
        "sourcing_result": question and _sourcing_result(case, it),
        "evidence": it.findings,
        "contested": bool(answer and answer.contest)
        and any(f.result == "falsified" for f in it.findings),
        "risk": it.risk,
        "sub_tag": it.sub_tag,
        "accepted": it.accepted,
        "action": verb,
        "reason": reason,
        "parts": action.parts_of(case, it) if splits else [],
        "checkpoint": action.checkpoint_of(case, step) if splits else None,
        "breaks": bench.breaks.get(number, []),
        "blocks": bench.needed_by.get(number, []) if verb in ("KILL", *DEFERRING) else [],
        "advice": bench.sourced[number].advice,
    }


def _weighed(bench: Bench, step: planned.Step, answer: Answer | None) -> action.Weighed:
    case, number = bench.case, step.number
    findings = [*answered(answer), *_anti_patterns(bench, step), *bench.sourced[number].findings]
    final, sub_tag = risk.weigh(case, step, findings, answer)
    accepted = None
    if final == "theory-driven":
        accepted = risk.acceptance(case, step, answer, by_rule=bench.accepts_by_rule)
    overbuilt = bench.overbuilt.get(number)
    needed = necessity(
        answer,
        overbuilt,
        bench.criteria.met_by(step),
        bench.needed_by.get(number, []),
        beyond_goal="scope-creep" in bench.breaks.get(number, ()),
    )
    if overbuilt and overbuilt.rung == "needless":
        overbuilt = None
    return action.Weighed(step, final, sub_tag, findings, accepted, needed, answer, overbuilt)


def _anti_patterns(bench: Bench, step: planned.Step) -> list[Finding]:
    if step.number not in bench.breaks:
        return []
    return [
        Finding(
            kind="pattern",
            result="falsified",
            sub_tag="documented-anti-pattern",
            text=sentence(f"It matches the pattern {hit.pattern.name}: {hit.pattern.summary}"),
            citation=Citation(kind="knowledge", ref=hit.library, line=hit.pattern.line or None),
        )
        for hit in bench.patterns.hits
        if hit.documented and step.number in hit.steps
    ]


def _sourcing_result(case: Case, it: action.Weighed) -> str:
    results: Sequence[str] = [finding.result for finding in it.findings]
    if it.risk == "falsified":
        return "falsified"
    if it.answer and it.answer.skip:
        return "skipped by the user"
    if it.risk in ("pre-validated", "theory-driven"):
        return "upgraded"
    if case.facts is None:
        return "skipped by --no-source"
    return "inconclusive" if "inconclusive" in results else "no movement"
