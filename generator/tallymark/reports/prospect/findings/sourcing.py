"""The sourcing pass: all that the probes find for and against each step."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tallymark.evidence.plan import Step
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.findings.attributed import Notes, measured_in_plan
from tallymark.reports.prospect.findings.history import History
from tallymark.reports.prospect.findings.shape import is_wish
from tallymark.reports.prospect.findings.support import code_support, tests_support
from tallymark.reports.prospect.model.claims import Claim
from tallymark.reports.prospect.model.steps import Finding, Remark


@dataclass(frozen=True)
class Sourced:
    findings: list[Finding] = field(default_factory=list)
    advice: list[Remark] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    """Those that bear on its risk."""


def source_steps(context: PlanContext, claims: Sequence[Claim]) -> dict[int, Sourced]:
    """By the number of each judged step."""
    facts = context.facts
    if facts is None:
        return {step.number: Sourced() for step in context.judged}
    history, notes = History(context, facts), Notes(context)
    by_step: dict[int | None, list[Claim]] = {}
    for claim in claims:
        by_step.setdefault(None if claim.is_advice else claim.step, []).append(claim)

    def source(step: Step) -> Sourced:
        own = by_step.get(step.number, [])
        findings = [_against(claim) for claim in own if claim.falsifies]
        if not step.mechanical:
            findings += history.reverted_attempt(step)
            if not is_wish(step):
                findings += code_support(context, facts, step, own)
                findings += tests_support(context, facts, step)
            findings += [*measured_in_plan(context, step), *notes.on(step)]
        return Sourced(findings, history.advice(step), own)

    return {step.number: source(step) for step in context.judged}


def _against(claim: Claim) -> Finding:
    return Finding(
        kind="code",
        result="falsified",
        text=claim.text,
        citation=claim.citation,
        sub_tag="evidence-shows-otherwise",
    )
