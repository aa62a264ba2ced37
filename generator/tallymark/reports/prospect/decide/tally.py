"""The bare counts of a prospect."""

from collections.abc import Sequence
from typing import get_args

from tallymark.reports.prospect.model.asks import Ask
from tallymark.reports.prospect.model.claims import Claim
from tallymark.reports.prospect.model.record import PatternHit
from tallymark.reports.prospect.model.steps import Action, JudgedStep, Risk


def tally(
    steps: Sequence[JudgedStep],
    hits: Sequence[PatternHit],
    asks: Sequence[Ask],
    claims: Sequence[Claim],
) -> dict[str, int | None]:
    risks = [step.risk for step in steps]
    actions = [step.action for step in steps]
    return {
        "steps": len(steps),
        "steps_done": sum(step.action is None for step in steps),
        **{count_name(risk): risks.count(risk) for risk in get_args(Risk)},
        **{count_name(action): actions.count(action) for action in get_args(Action)},
        "theory_driven_refactors": sum("theory-driven-refactor" in s.breaks for s in steps),
        "tied_to_acceptance": sum(step.criterion is not None for step in steps),
        "beyond_the_goal": sum("scope-creep" in step.breaks for step in steps),
        "pattern_hits": len(hits),
        "asks": len(asks),
        "claims": len(claims),
        "claims_failed": sum(claim.result == "fails" for claim in claims),
        "claims_unchecked": sum(claim.result == "unchecked" for claim in claims),
        **_sourcing_pass(steps),
    }


def count_name(state: str) -> str:
    """The key of `counts` for a risk or an action."""
    return state.lower().replace("-", "_")


def _sourcing_pass(steps: Sequence[JudgedStep]) -> dict[str, int]:
    results = [step.sourcing_result for step in steps if step.question]
    moved = [(step.sourcing_result, _moved_by_answer(step)) for step in steps]
    return {
        "candidates": len(results),
        "upgraded_by_probe": moved.count(("upgraded", False)),
        "upgraded_by_answer": moved.count(("upgraded", True)),
        "falsified_by_probe": moved.count(("falsified", False)),
        "falsified_by_answer": moved.count(("falsified", True)),
        "unmoved": results.count("no movement") + results.count("inconclusive"),
        "skipped_by_user": results.count("skipped by the user"),
        "skipped_by_no_source": results.count("skipped by --no-source"),
        "probes": sum(finding.word is None for step in steps for finding in step.evidence),
    }


def _moved_by_answer(step: JudgedStep) -> bool:
    moving = [finding for finding in step.evidence if finding.result == step.sourcing_result]
    return not moving or any(finding.word for finding in moving)
