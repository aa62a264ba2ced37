"""The frame check, and the verdict on the whole plan."""

import re
from collections.abc import Sequence

from tallymark.core.wording import counted, listed
from tallymark.evidence.plan import Plan
from tallymark.reports.prospect.model.asks import FrameAnswer
from tallymark.reports.prospect.model.record import UNANSWERED, Frame, Verdict
from tallymark.reports.prospect.model.steps import DEFERRING, JudgedStep, Opinion, steps_named
from tallymark.reports.prospect.phrases import quoted

_SPEAKS_OF_CHECKS = re.compile(
    r"(?<![\w/.-])(?:tests?|testing|tdd|verif\w+|acceptance)(?![\w/]|\.\w)|测试|验证|テスト|検証",
    re.I,
)


def check_frame(
    plan: Plan,
    ticket_criteria: Sequence[str],
    steps: Sequence[JudgedStep],
    answer: FrameAnswer | None,
) -> Frame:
    unjudged = UNANSWERED
    if beyond := [step.number for step in steps if "scope-creep" in step.breaks]:
        unjudged = f"{steps_named(beyond)} may go beyond it."
    return Frame(
        right_problem=_said(answer, answer and answer.right_problem, UNANSWERED),
        one_goal=_said(answer, answer and answer.one_goal, unjudged),
        success_signal=_success_signal(plan, ticket_criteria, steps, answer),
    )


def is_still_a_goal(steps: Sequence[JudgedStep]) -> bool:
    """No step is concrete, and nobody's answer has made one so."""
    return all(step.risk == "under-specified" for step in steps)


def overall(steps: Sequence[JudgedStep], frame: Frame, unchecked: int) -> tuple[Verdict, str]:
    """The verdict and its reason. `unchecked` counts the answers with no citation that it needs."""
    verdict, because = _overall(steps, frame)
    rests = f" This rests on {counted(unchecked, 'unchecked answer')}." if unchecked else ""
    return verdict, because + rests


def _overall(steps: Sequence[JudgedStep], frame: Frame) -> tuple[Verdict, str]:
    if is_still_a_goal(steps):
        lacks = "Every step is a wish" if steps else "No step was found"
        return "HOLD", f"The plan is still a goal. {lacks}."
    judged = [step for step in steps if step.action]
    killed = sum(step.action == "KILL" for step in judged)
    deferred = sum(step.action in DEFERRING for step in judged)
    of_all = f"of {counted(len(judged), 'step')}"
    if killed * 2 > len(judged):
        return "KILL", f"{killed} {of_all} cannot be done as written."
    if frame.right_problem.answer == "NO":
        return "HOLD", f"It is not the right problem: {frame.right_problem.reason}"
    if deferred * 2 > len(judged):
        return "HOLD", f"{deferred} {of_all} must wait for evidence or design."
    if blocking := [step for step in judged if step.blocks]:
        blocked = sorted({number for step in blocking for number in step.blocks})
        first = steps_named([step.number for step in blocking if step.number not in blocked])
        return "HOLD", f"{first} cannot go ahead, which blocks {steps_named(blocked).lower()}."
    return _proceeding(judged, frame)


def _proceeding(judged: Sequence[JudgedStep], frame: Frame) -> tuple[Verdict, str]:
    if not judged:
        return "PROCEED", "Every step is ticked, so nothing is left to judge."
    of_all = f"of {counted(len(judged), 'step')}"
    if changed := sum(step.action != "PROCEED" for step in judged):
        return "PROCEED-WITH-CHANGES", f"{changed} {of_all} need{'s' * (changed == 1)} a change."
    if frame.success_signal.answer == "NO":
        return "PROCEED-WITH-CHANGES", "Every step can go ahead, but no success signal is stated."
    if frame.one_goal.answer == "NO":
        return "PROCEED-WITH-CHANGES", "Every step can go ahead, but the plan has several goals."
    accepted = sum(step.accepted is not None for step in judged)
    how = {"pre-validated": len(judged) - accepted, "on an accepted risk": accepted}
    split = listed([f"{count} {basis}" for basis, count in how.items() if count])
    return "PROCEED", f"Every step can go ahead: {split}."


def _said(answer: FrameAnswer | None, value: object, otherwise: str) -> Opinion:
    if answer is None or value is None:
        return Opinion(answer="UNCLEAR", reason=otherwise)
    reason = quoted(answer.because, 300) if answer.because else "So answered"
    return Opinion(
        answer="YES" if value else "NO", reason=f"{reason} ({answer.word}).", word=answer.word
    )


def _success_signal(
    plan: Plan,
    ticket_criteria: Sequence[str],
    steps: Sequence[JudgedStep],
    answer: FrameAnswer | None,
) -> Opinion:
    if answer and answer.success_signal:
        reason = f"{quoted(answer.success_signal, 300)} ({answer.word})."
        return Opinion(answer="YES", reason=reason, word=answer.word)
    if ticket_criteria:
        return Opinion(answer="YES", reason=f"From its ticket: {quoted(ticket_criteria[0], 200)}.")
    if signal := plan.success or next(iter(plan.acceptance), None) or plan.check:
        return Opinion(answer="YES", reason=f"{quoted(signal, 200)}.")
    checks = [step.check for step in steps if step.check]
    if checks and all(step.check or step.mechanical for step in steps):
        reason = f"Each step has a check; the last is {quoted(checks[-1])}."
        return Opinion(answer="YES", reason=reason)
    if checks or _SPEAKS_OF_CHECKS.search(plan.text):
        return Opinion(answer="UNCLEAR", reason="It speaks of checks, but of none for the whole.")
    return Opinion(answer="NO", reason="The plan states no criterion and no check for the whole.")
