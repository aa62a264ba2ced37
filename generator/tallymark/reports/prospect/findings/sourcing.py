"""The sourcing pass: all that the probes find for and against each step."""

from dataclasses import dataclass, field

from tallymark.evidence.plan import Step
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.findings.attributed import Notes, measured_in_plan
from tallymark.reports.prospect.findings.history import History
from tallymark.reports.prospect.findings.missing import Missing, find_missing
from tallymark.reports.prospect.findings.shape import concreteness_of
from tallymark.reports.prospect.findings.support import probe_code, probe_tests
from tallymark.reports.prospect.model.steps import Finding, Remark


@dataclass(frozen=True)
class Sourced:
    findings: list[Finding] = field(default_factory=list)
    advice: list[Remark] = field(default_factory=list)
    missing: list[Missing] = field(default_factory=list)


def source_steps(context: PlanContext) -> dict[int, Sourced]:
    """By the number of each judged step."""
    facts = context.facts
    if facts is None:
        return {step.number: Sourced() for step in context.judged}
    history, notes = History(context, facts), Notes(context)

    def source(step: Step) -> Sourced:
        missing = find_missing(context, facts, step)
        findings = [gone.finding() for gone in missing if gone.falsifies]
        is_missing = bool(findings)
        if not step.mechanical:
            findings += history.reverted_attempt(step)
            if concreteness_of(context, step)[0]:
                probed = [*probe_code(context, facts, step), *probe_tests(context, facts, step)]
                findings += [f for f in probed if not (is_missing and f.result == "no movement")]
            findings += [*measured_in_plan(context, step), *notes.on(step)]
        advice = [gone.remark() for gone in missing if not gone.falsifies]
        return Sourced(findings, advice + history.advice(step), missing)

    return {step.number: source(step) for step in context.judged}
