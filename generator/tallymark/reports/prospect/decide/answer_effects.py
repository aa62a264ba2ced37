"""What each answer did to its step, found by judging the step again without it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tallymark.reports.prospect.answers.given import GivenAnswers
from tallymark.reports.prospect.decide.steps import StepInputs, judge_step
from tallymark.reports.prospect.model.asks import Answer
from tallymark.reports.prospect.model.steps import JudgedStep

_GOES_AHEAD = ("PROCEED", "SHRINK", "SPLIT")


@dataclass(frozen=True)
class AnswerEffects:
    unchecked: int
    """How many steps go ahead only on an answer that cites nothing."""
    idle: list[str]
    """Why each answer that moved nothing did not."""


def answer_effects(
    inputs: StepInputs, given: GivenAnswers, steps: Sequence[JudgedStep]
) -> AnswerEffects:
    unchecked, idle = 0, []
    for number, answer in sorted(given.answers.items()):
        step = steps[number - 1]
        if not step.action or _is_a_judgement(answer):
            continue
        alone = judge_step(inputs, inputs.context.plan.steps[number - 1], step.id, None)
        if (alone.risk, alone.action, alone.accepted) == (step.risk, step.action, step.accepted):
            idle.append(f"The answer on step {number} moved nothing: {_why_idle(answer, step)}.")
        elif step.action in _GOES_AHEAD and step.action != alone.action and not answer.citation:
            unchecked += 1
    return AnswerEffects(unchecked, idle)


def _is_a_judgement(answer: Answer) -> bool:
    """It says only if the step is needed or least, which the page shows whatever it moves."""
    is_judged = answer.necessary is not None or answer.minimal or answer.smaller or answer.split
    return bool(is_judged) and not (answer.evidence or answer.accept or answer.contest)


def _why_idle(answer: Answer, step: JudgedStep) -> str:
    reasons = {
        "it agrees with the finding": step.risk == "falsified"
        and answer.evidence == "contradicted",
        "only `contest` or a mended plan answers a falsification": step.risk == "falsified",
        "there is no falsification to contest": answer.contest,
        "the step was pre-validated without it": step.risk == "pre-validated",
        "a wish needs `smaller`, or a plan that says what will be done": step.risk
        == "under-specified",
        "only a measurement, a reproduction or `accept` stands in for a trial run": step.risk
        == "unverifiable-yet",
        "it gives no evidence, and accepts no risk": answer.evidence in (None, "untested")
        and not answer.accept,
        "the settings leave the accepting of risks to people": answer.accept and not step.accepted,
        "it has no citation that could be checked": not answer.citation,
        "an inference does not test the step's assumption": answer.evidence == "inferred"
        and step.assumption,
    }
    otherwise = "a step is pre-validated only when it has claims, and each of them holds"
    return next((reason for reason, applies in reasons.items() if applies), otherwise)
