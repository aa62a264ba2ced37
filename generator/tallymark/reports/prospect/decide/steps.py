"""Judges each step of a plan, given what was sourced and what was said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tallymark.evidence import plan as planned
from tallymark.reports.prospect.answers.given import GivenAnswers
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.decide import action, risk
from tallymark.reports.prospect.decide.necessity import Criteria, necessity
from tallymark.reports.prospect.decide.questions import decisive_question
from tallymark.reports.prospect.findings import shape
from tallymark.reports.prospect.findings.attributed import answered
from tallymark.reports.prospect.findings.sourcing import Sourced
from tallymark.reports.prospect.model.asks import Answer
from tallymark.reports.prospect.model.steps import (
    DEFERRING,
    Citation,
    Finding,
    JudgedStep,
    StepFile,
)
from tallymark.reports.prospect.patterns.check import PatternCheck
from tallymark.reports.prospect.patterns.overbuild import Overbuilt
from tallymark.reports.prospect.phrases import clipped, sentence


@dataclass(frozen=True)
class StepInputs:
    """All that does not change when someone answers."""

    context: PlanContext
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
                {
                    *step.depends_on,
                    *(f.made_by for f in self.context.files[step.number] if f.made_by),
                }
            )
            for step in self.context.plan.steps
        }

    @cached_property
    def needed_by(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for step in self.context.judged:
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


def judge_steps(inputs: StepInputs, said: GivenAnswers) -> list[JudgedStep]:
    return [
        JudgedStep(
            **_as_read(inputs, step, said.ids[step.number]),
            **(
                _judged(inputs, step, said.answers.get(step.number))
                if step.number in inputs.sourced
                else {}
            ),
        )
        for step in inputs.context.plan.steps
    ]


def _as_read(inputs: StepInputs, step: planned.Step, step_id: str) -> dict[str, Any]:
    concrete, because = shape.concreteness_of(inputs.context, step)
    return {
        "number": step.number,
        "id": step_id,
        "title": clipped(step.title, 200),
        "label": step.label,
        "line": step.line,
        "done": step.done,
        "files": _files(inputs, step),
        "tickets": [
            t for t in inputs.context.tickets.find(step.text) if t in inputs.context.plan.tickets
        ],
        "size": step.size,
        "check": step.check and clipped(step.check, 200),
        "depends_on": inputs.needs[step.number],
        "assumption": step.assumption and clipped(step.assumption.quote, 300),
        "mechanical": step.mechanical,
        "concrete": concrete,
        "concrete_because": because,
    }


def _files(inputs: StepInputs, step: planned.Step) -> list[StepFile]:
    missing = inputs.sourced.get(step.number, Sourced()).missing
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
        for f in inputs.context.files[step.number]
    ]


def _judged(inputs: StepInputs, step: planned.Step, answer: Answer | None) -> dict[str, Any]:
    context, number = inputs.context, step.number
    it = _weighed(inputs, step, answer)
    verb, reason = action.decide(context, it)
    stacked = any(context.plan.steps[earlier - 1].assumption for earlier in inputs.needs[number])
    question, sourcing = decisive_question(context, step) or (None, None)
    splits = verb == "SPLIT"
    return {
        "concreteness": shape.grade(context, step, stacked=stacked),
        "necessary": it.necessary,
        "criterion": (criterion := inputs.criteria.met_by(step)) and clipped(criterion, 200),
        "smallest": action.smaller_version(context, it),
        "cost": shape.cost_of(context, step),
        "draft_risk": risk.draft_risk(context, step, answer),
        "question": question,
        "sourcing": sourcing,
        "sourcing_result": question and _sourcing_result(context, it),
        "evidence": it.findings,
        "contested": bool(answer and answer.contest)
        and any(f.result == "falsified" for f in it.findings),
        "risk": it.risk,
        "sub_tag": it.sub_tag,
        "accepted": it.accepted,
        "action": verb,
        "reason": reason,
        "parts": action.parts_of(context, it) if splits else [],
        "checkpoint": action.checkpoint_of(context, step) if splits else None,
        "breaks": inputs.breaks.get(number, []),
        "blocks": inputs.needed_by.get(number, []) if verb in ("KILL", *DEFERRING) else [],
        "advice": inputs.sourced[number].advice,
    }


def _weighed(inputs: StepInputs, step: planned.Step, answer: Answer | None) -> action.Weighed:
    context, number = inputs.context, step.number
    findings = [*answered(answer), *_anti_patterns(inputs, step), *inputs.sourced[number].findings]
    final, sub_tag = risk.weigh(context, step, findings, answer)
    accepted = None
    if final == "theory-driven":
        accepted = risk.acceptance(context, step, answer, by_rule=inputs.accepts_by_rule)
    overbuilt = inputs.overbuilt.get(number)
    needed = necessity(
        answer,
        overbuilt,
        inputs.criteria.met_by(step),
        inputs.needed_by.get(number, []),
        beyond_goal="scope-creep" in inputs.breaks.get(number, ()),
    )
    if overbuilt and overbuilt.rung == "needless":
        overbuilt = None
    return action.Weighed(step, final, sub_tag, findings, accepted, needed, answer, overbuilt)


def _anti_patterns(inputs: StepInputs, step: planned.Step) -> list[Finding]:
    if step.number not in inputs.breaks:
        return []
    return [
        Finding(
            kind="pattern",
            result="falsified",
            sub_tag="documented-anti-pattern",
            text=sentence(f"It matches the pattern {hit.pattern.name}: {hit.pattern.summary}"),
            citation=Citation(kind="knowledge", ref=hit.library, line=hit.pattern.line or None),
        )
        for hit in inputs.patterns.hits
        if hit.documented and step.number in hit.steps
    ]


def _sourcing_result(context: PlanContext, it: action.Weighed) -> str:
    results: Sequence[str] = [finding.result for finding in it.findings]
    if it.risk == "falsified":
        return "falsified"
    if it.answer and it.answer.skip:
        return "skipped by the user"
    if it.risk in ("pre-validated", "theory-driven"):
        return "upgraded"
    if context.facts is None:
        return "skipped by --no-source"
    return "inconclusive" if "inconclusive" in results else "no movement"
