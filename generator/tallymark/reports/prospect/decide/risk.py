"""The risk table: from a step's findings to its risk, and whether that may be accepted."""

import re
from collections.abc import Collection, Sequence

from tallymark.evidence.file_kinds import is_source
from tallymark.evidence.plan import Step
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.decide.open_point import open_point
from tallymark.reports.prospect.findings.attributed import answered
from tallymark.reports.prospect.findings.shape import concreteness_of, trial_run
from tallymark.reports.prospect.locate import Located
from tallymark.reports.prospect.model.asks import Answer
from tallymark.reports.prospect.model.steps import Acceptance, Finding, Risk

PROOFS = ("log/measurement", "reproduction-then-confirm")
_ANALOGY = re.compile(r"\b(?:mirror(?:s|ing)?|modell?ed on|same (?:pattern|way) as)\b", re.I)


def draft_risk(context: PlanContext, step: Step, answer: Answer | None) -> Risk:
    """The risk before any probe."""
    risk, _ = weigh(context, step, answered(answer), answer)
    return "unsupported" if risk == "unverifiable-yet" else risk


def weigh(
    context: PlanContext, step: Step, findings: Sequence[Finding], answer: Answer | None
) -> tuple[Risk, str | None]:
    """The risk and its sub-tag."""
    if against := contradictions(findings, answer):
        return "falsified", against[0].sub_tag
    support = {f.kind for f in findings if f.result == "upgraded"}
    words = [f for f in findings if f.result == "upgraded" and f.kind == "word"]
    proof = next((word.sub_tag for word in words if word.sub_tag in PROOFS), None)
    vouched = bool(answer and (answer.accept or answer.smaller))
    if trial_run(step) and not (proof or (answer and answer.accept)):
        return "unverifiable-yet", None
    if step.mechanical and not trial_run(step):
        return "pre-validated", "mechanical"
    if not concreteness_of(context, step)[0] and not (vouched or proof):
        return "under-specified", None
    if len(support) >= 2 and (tag := _validated_as(step, support, words, proof)):
        return "pre-validated", tag
    if not (support or vouched):
        return "unsupported", open_point(context, step).check
    return "theory-driven", _theory(step, words)


def _theory(step: Step, words: Sequence[Finding]) -> str:
    documented = any(word.sub_tag == "documentation-claim-untested" for word in words)
    if documented or (step.assumption and step.assumption.kind == "outside"):
        return "documentation-claim-untested"
    return "analogous-system-reasoning" if _ANALOGY.search(step.text) else "single-source-inferred"


def contradictions(findings: Sequence[Finding], answer: Answer | None) -> list[Finding]:
    """A contest sets aside what the probes held against the step."""
    contested = bool(answer and answer.contest)
    return [f for f in findings if f.result == "falsified" and (f.word or not contested)]


def needs_a_word(step: Step) -> bool:
    return step.assumption is not None and step.assumption.kind in ("cause", "outside")


def _validated_as(
    step: Step, support: Collection[str], words: Sequence[Finding], proof: str | None
) -> str | None:
    if proof:
        return proof
    # Someone's inference about a cause is the theory over again.
    inferred = all(word.sub_tag == "single-source-inferred" for word in words)
    if needs_a_word(step) and inferred:
        return None
    if "test" in support:
        return "existing-test-coverage"
    return "code-read-and-traced" if any(word.word for word in words) else "log/measurement"


def acceptance(
    context: PlanContext, step: Step, answer: Answer | None, *, by_rule: bool
) -> Acceptance | None:
    """Someone's reason, else a fact that Tallymark can state."""
    if answer and answer.accept and (by_rule or answer.word.via != "assist"):
        return Acceptance(because=answer.accept, word=answer.word)
    fact = _accepting_fact(context, step) if by_rule else None
    return Acceptance(because=fact) if fact else None


def _accepting_fact(context: PlanContext, step: Step) -> str | None:
    touched = context.touched(step)
    tracked = context.facts.tracked if context.facts else frozenset()
    if touched and all(map(_is_added, touched)):
        return "it only adds files"
    if step.check:
        return "it has its own check"
    if touched and step.size == "S" and all(file.path in tracked for file in touched):
        return "it is a small edit of tracked files"
    return "the plan has a check" if context.plan.check else None


def _is_added(file: Located) -> bool:
    """Unless the step calls it new, a path that is no source file's may be a stale module."""
    is_new = file.use.intent == "creates" and file.state == "absent"
    return is_new and (file.use.plainly or is_source(file.path))
