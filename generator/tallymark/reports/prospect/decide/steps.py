"""Judges each step of a plan, given what was sourced and what was said."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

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
    Risk,
    SourcingResult,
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


def judge_steps(inputs: StepInputs, given: GivenAnswers) -> list[JudgedStep]:
    return [
        judge_step(inputs, step, given.ids[step.number], given.answers.get(step.number))
        for step in inputs.context.plan.steps
    ]


def judge_step(
    inputs: StepInputs, step: planned.Step, step_id: str, answer: Answer | None
) -> JudgedStep:
    """A step that is done gets what the plan says of it, and no judgement."""
    context, number = inputs.context, step.number
    concrete, because = shape.concreteness_of(step)
    it = _weighed(inputs, step, answer) if number in inputs.sourced else None
    verb, reason = action.decide(context, it) if it else (None, None)
    question, sourcing = (it and decisive_question(context, step)) or (None, None)
    stacked = any(context.plan.steps[earlier - 1].assumption for earlier in inputs.needs[number])
    criterion = inputs.criteria.met_by(step) if it else None
    return JudgedStep(
        number=number,
        id=step_id,
        title=clipped(step.title, 200),
        label=step.label,
        line=step.line,
        done=step.done,
        files=_files(inputs, step),
        tickets=[t for t in context.tickets.find(step.text) if t in context.plan.tickets],
        size=step.size,
        check=step.check and clipped(step.check, 200),
        depends_on=inputs.needs[number],
        assumption=clipped(step.assumption.quote, 300) if step.assumption else None,
        mechanical=step.mechanical,
        concrete=concrete,
        concrete_because=because,
        concreteness=shape.grade(context, step, stacked=stacked) if it else None,
        necessary=it.necessary if it else None,
        criterion=criterion and clipped(criterion, 200),
        smallest=action.smaller_version(context, it) if it else None,
        minimal=answer.word if it and answer and answer.minimal else None,
        cost=shape.cost_of(context, step) if it else None,
        draft_risk=_draft_risk(context, step, answer) if it else None,
        question=question,
        sourcing=sourcing,
        sourcing_result=_sourcing_result(context, it) if it and question else None,
        evidence=list(it.findings) if it else [],
        contested=it is not None and risk.is_contested(it.findings, answer),
        risk=it.risk if it else None,
        sub_tag=it.sub_tag if it else None,
        accepted=it.accepted if it else None,
        action=verb,
        reason=reason,
        parts=action.parts_of(context, it) if it and verb == "SPLIT" else [],
        checkpoint=action.checkpoint_of(context, step) if verb == "SPLIT" else None,
        breaks=inputs.breaks.get(number, []),
        blocks=inputs.needed_by.get(number, []) if verb in ("KILL", *DEFERRING) else [],
        advice=inputs.sourced[number].advice if it else [],
    )


def _files(inputs: StepInputs, step: planned.Step) -> list[StepFile]:
    claims = inputs.sourced.get(step.number, Sourced()).claims
    nearest = {claim.subject: claim.nearest for claim in claims if claim.kind == "path"}
    exists = {"found": True, "absent": False, "planned": False}
    return [
        StepFile(
            path=f.path,
            role=f.use.intent,
            stated=f.use.plainly,
            exists=exists.get(f.state),
            probably=nearest.get(f.path),
        )
        for f in inputs.context.files[step.number]
    ]


def _draft_risk(context: PlanContext, step: planned.Step, answer: Answer | None) -> Risk:
    """The risk before any probe."""
    draft, _ = risk.weigh(context, step, answered(answer), (), answer)
    return "unsupported" if draft == "unverifiable-yet" else draft


def _weighed(inputs: StepInputs, step: planned.Step, answer: Answer | None) -> action.Weighed:
    context, number = inputs.context, step.number
    sourced = inputs.sourced[number]
    findings = [*answered(answer), *_anti_patterns(inputs, step), *sourced.findings]
    final, sub_tag = risk.weigh(context, step, findings, sourced.claims, answer)
    accepted = None
    if final == "theory-driven":
        by_rule = inputs.accepts_by_rule
        accepted = risk.acceptance(context, step, sourced.claims, answer, by_rule=by_rule)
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


def _sourcing_result(context: PlanContext, it: action.Weighed) -> SourcingResult:
    results = [finding.result for finding in it.findings]
    if it.risk == "falsified":
        return "falsified"
    if it.answer and it.answer.skip:
        return "skipped by the user"
    if it.risk in ("pre-validated", "theory-driven") and "upgraded" in results:
        return "upgraded"
    if context.facts is None:
        return "skipped by --no-source"
    return "inconclusive" if "inconclusive" in results else "no movement"
