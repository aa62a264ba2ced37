"""The hypotheses that a plan rests on, and how far each is borne out."""

from collections.abc import Sequence

from tallymark.evidence.plan import Plan
from tallymark.reports.prospect.decide.risk import PROOFS
from tallymark.reports.prospect.model.record import Hypothesis
from tallymark.reports.prospect.model.steps import Finding, JudgedStep

_UPGRADES = {
    "cause": "A measurement, or a reproduction that goes away with the change.",
    "outside": "That API's current documents, or one real call.",
    "stated": "One check of it before the step starts.",
}


def hypotheses(plan: Plan, steps: Sequence[JudgedStep]) -> list[Hypothesis]:
    """One for each claim that a judged step makes."""
    by_claim: dict[str, list[JudgedStep]] = {}
    for step in steps:
        if step.assumption and step.action:
            by_claim.setdefault(step.assumption, []).append(step)
    return [_hypothesis(plan, claim, resting) for claim, resting in by_claim.items()]


def _hypothesis(plan: Plan, claim: str, steps: Sequence[JudgedStep]) -> Hypothesis:
    # That a file exists, or does not, says nothing of a claim.
    findings = [f for step in steps for f in step.evidence if f.kind in ("word", "history")]
    supporting = [finding for finding in findings if finding.result == "upgraded"]
    against = [finding for finding in findings if finding.result == "falsified"]
    proved = not against and any(map(_is_proof, supporting))
    assumption = plan.steps[steps[0].number - 1].assumption
    return Hypothesis(
        claim=claim,
        steps=[step.number for step in steps],
        supporting=supporting,
        against=against,
        sourced=any(step.evidence for step in steps),
        confidence="HIGH" if proved else "MEDIUM" if supporting and not against else "LOW",
        upgrade=None if proved else _UPGRADES[assumption.kind if assumption else "stated"],
        ruled_out=bool(against) and not any(step.contested for step in steps),
    )


def _is_proof(finding: Finding) -> bool:
    by_model = finding.word is not None and finding.word.is_model
    return finding.sub_tag in PROOFS and finding.citation is not None and not by_model
