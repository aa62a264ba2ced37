"""From a step's risk to what should be done with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tallymark.core.wording import listed
from tallymark.evidence.plan import Step
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.decide.risk import contradictions
from tallymark.reports.prospect.findings.shape import already_there, jobs_in, trial_run
from tallymark.reports.prospect.model.asks import Answer
from tallymark.reports.prospect.model.steps import Acceptance, Action, Finding, Opinion, Risk
from tallymark.reports.prospect.patterns.overbuild import Overbuilt
from tallymark.reports.prospect.phrases import codes, quoted, sentence

_KINDS = {"code": "the code", "test": "a test", "word": "a cited note"}


@dataclass(frozen=True)
class Weighed:
    """A step whose risk is known."""

    step: Step
    risk: Risk
    sub_tag: str | None
    findings: Sequence[Finding]
    accepted: Acceptance | None
    necessary: Opinion
    answer: Answer | None
    overbuilt: Overbuilt | None


def decide(context: PlanContext, it: Weighed) -> tuple[Action, str]:
    """The action and its reason."""
    if it.risk == "falsified":
        return "KILL", " ".join(map(_attributed, contradictions(it.findings, it.answer)[:3]))
    if it.necessary.answer == "NO":
        return "KILL", f"It is not necessary. {it.necessary.reason}"
    if it.risk == "under-specified":
        return "DEFER-PENDING-DESIGN", "It is a wish: say what will be done, or how to check it."
    if it.answer and it.answer.skip:
        return "DEFER", "Its question was skipped."
    if it.risk == "unsupported":
        return "DEFER", f"Nothing supports it yet: {it.sub_tag}."
    if it.risk == "unverifiable-yet":
        return "SHRINK", f"Only running it will tell. {smaller_version(context, it)}"
    named = it.answer and it.answer.smaller and not it.answer.word.is_model
    if it.risk == "theory-driven" and not (it.accepted or named):
        return "DEFER", " ".join(filter(None, [_exists(context, it.step), _why_not_accepted(it)]))
    return _go_ahead(context, it)


def smaller_version(context: PlanContext, it: Weighed) -> str | None:
    if it.answer and it.answer.smaller:
        return f"{quoted(it.answer.smaller, 300)} ({it.answer.word})."
    if it.risk == "unverifiable-yet":
        return trial_run(it.step)
    if it.overbuilt:
        rung = it.overbuilt.rung.replace("-", " ")
        return f"{sentence(it.overbuilt.leaner)} Rung: {rung}. {sentence(it.overbuilt.evidence)}"
    return _exists(context, it.step)


def _exists(context: PlanContext, step: Step) -> str | None:
    if there := already_there(context, step):
        verb, them = ("exist", "them") if there[1:] else ("exists", "it")
        return f"{codes(there)} {verb} already: change {them}, or tick the step if it is done."
    return None


def parts_of(context: PlanContext, it: Weighed) -> list[str]:
    return it.answer.split if it.answer and it.answer.split else jobs_in(context, it.step)


def checkpoint_of(context: PlanContext, step: Step) -> str:
    check = step.check or context.plan.check
    return (
        f"After each part: {quoted(check)}."
        if check
        else "Commit each part with its tests passing."
    )


def _go_ahead(context: PlanContext, it: Weighed) -> tuple[Action, str]:
    if smaller := smaller_version(context, it):
        return "SHRINK", smaller
    if parts := parts_of(context, it):
        return "SPLIT", f"It holds separable jobs: {listed(parts, 4)}."
    if it.sub_tag == "mechanical":
        return "PROCEED", "It is mechanical."
    if it.accepted:
        whose = it.accepted.word or "accepted by rule"
        return "PROCEED", f"Acceptable risk because: {it.accepted.because.rstrip('.')} ({whose})."
    support = [f for f in it.findings if f.result == "upgraded" and f.citation]
    kinds = (f"an answer ({f.word})" if f.word else _KINDS[f.kind] for f in support)
    return "PROCEED", f"It rests on {listed(list(dict.fromkeys(kinds)))}."


def _why_not_accepted(it: Weighed) -> str:
    if it.step.assumption:
        return f"Test its claim, or accept the risk: {quoted(it.step.assumption.quote)}."
    return "It is not pre-validated, and nobody has accepted the risk."


def _attributed(finding: Finding) -> str:
    return f"{finding.text.rstrip('.')} ({finding.word})." if finding.word else finding.text
