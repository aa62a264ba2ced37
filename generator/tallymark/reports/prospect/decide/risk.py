"""The risk table: from a step's findings to its risk, and whether that may be accepted."""

import re
from collections.abc import Sequence

from tallymark.evidence.file_kinds import is_source
from tallymark.evidence.plan import Step
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.findings.shape import is_wish, trial_run
from tallymark.reports.prospect.locate import Located
from tallymark.reports.prospect.model.asks import Answer
from tallymark.reports.prospect.model.claims import Claim
from tallymark.reports.prospect.model.steps import Acceptance, Finding, Risk
from tallymark.reports.prospect.phrases import quoted

PROOFS = ("log/measurement", "reproduction-then-confirm")
_ANALOGY = re.compile(r"\b(?:mirror(?:s|ing)?|modell?ed on|same (?:pattern|way) as)\b", re.I)


def weigh(
    context: PlanContext,
    step: Step,
    findings: Sequence[Finding],
    claims: Sequence[Claim],
    answer: Answer | None,
) -> tuple[Risk, str | None]:
    """The risk and its sub-tag."""
    if against := contradictions(findings, answer):
        return "falsified", against[0].sub_tag
    support = [finding for finding in findings if finding.result == "upgraded"]
    words = [finding for finding in support if finding.kind == "word"]
    has_proof = any(word.sub_tag in PROOFS for word in words)
    vouched = bool(answer and (answer.accept or answer.smaller))
    if trial_run(step) and not (has_proof or (answer and answer.accept)):
        return "unverifiable-yet", None
    if is_wish(step) and not (vouched or has_proof):
        return "under-specified", None
    is_sound = all(c.result == "holds" for c in claims) and not is_contested(findings, answer)
    if is_sound and step.mechanical and not trial_run(step):
        return "pre-validated", "mechanical"
    if is_sound and claims and (tag := _validated_as(step, support)):
        return "pre-validated", tag
    if not (support or vouched) and (check := _settling_check(context, step)):
        return "unsupported", check
    return "theory-driven", _theory(step, words)


def contradictions(findings: Sequence[Finding], answer: Answer | None) -> list[Finding]:
    """A contest lets the step go ahead in spite of what the probes found, which stays on record."""
    contested = bool(answer and answer.contest)
    return [f for f in findings if f.result == "falsified" and (f.word or not contested)]


def is_contested(findings: Sequence[Finding], answer: Answer | None) -> bool:
    return bool(answer and answer.contest) and any(f.result == "falsified" for f in findings)


def needs_a_word(step: Step) -> bool:
    """It rests on a cause or on someone else's API, of which the repository says nothing."""
    return step.assumption is not None and step.assumption.kind in ("cause", "outside")


def acceptance(
    context: PlanContext,
    step: Step,
    claims: Sequence[Claim],
    answer: Answer | None,
    *,
    by_rule: bool,
) -> Acceptance | None:
    """Someone's reason, else a fact that Tallymark can state."""
    if answer and (by_rule or not answer.word.is_model):
        if answer.accept:
            return Acceptance(because=answer.accept, word=answer.word)
        if answer.contest:
            return Acceptance(
                because=f"the finding is contested: {answer.contest}", word=answer.word
            )
    if by_rule and (fact := _accepting_fact(context, step, claims)):
        return Acceptance(because=fact)
    if by_rule and answer and answer.evidence in ("measured", "reproduced"):
        return Acceptance(because=f"its claim was {answer.evidence}", word=answer.word)
    return None


def _validated_as(step: Step, support: Sequence[Finding]) -> str | None:
    """It takes two kinds of support, and an answer counts only with a citation."""
    cited = [finding for finding in support if finding.citation]
    kinds = {finding.kind for finding in cited}
    words = [finding for finding in cited if finding.kind == "word"]
    if len(kinds) < 2:
        return None
    if proof := next((word.sub_tag for word in words if word.sub_tag in PROOFS), None):
        return proof
    # Someone's inference about a cause is the theory over again.
    if needs_a_word(step) and all(word.sub_tag == "single-source-inferred" for word in words):
        return None
    if "test" in kinds:
        return "existing-test-coverage"
    return "code-read-and-traced" if any(word.word for word in words) else "log/measurement"


def _settling_check(context: PlanContext, step: Step) -> str | None:
    """What a step with no support must do first. None where it may go on as a theory."""
    if step.assumption and step.assumption.kind == "outside":
        return "check that API's current documents"
    if step.assumption and step.assumption.kind == "cause":
        return f"measure or reproduce {quoted(step.assumption.quote, 100)}"
    return "run the sourcing pass" if context.facts is None else None


def _theory(step: Step, words: Sequence[Finding]) -> str:
    documented = any(word.sub_tag == "documentation-claim-untested" for word in words)
    if documented or (step.assumption and step.assumption.kind == "outside"):
        return "documentation-claim-untested"
    return "analogous-system-reasoning" if _ANALOGY.search(step.text) else "single-source-inferred"


def _accepting_fact(context: PlanContext, step: Step, claims: Sequence[Claim]) -> str | None:
    touched = context.touched(step)
    tracked = context.facts.tracked if context.facts else frozenset()
    is_small = step.size == "S" and all(file.path in tracked for file in touched)
    facts = {
        "it only adds files": touched and all(map(_is_added, touched)),
        "it has its own check": step.check,
        "it is a small edit of tracked files": touched and is_small,
        "the plan has a check": context.plan.check,
        "none of its claims fails": claims and not needs_a_word(step),
        "it claims nothing that could be checked": context.facts and not needs_a_word(step),
    }
    if any(claim.falsifies for claim in claims):
        return None
    return next((fact for fact, holds in facts.items() if holds), None)


def _is_added(file: Located) -> bool:
    """Unless the step calls it new, a path that is no source file's may be a stale module."""
    is_new = file.use.intent == "creates" and file.state == "absent"
    return is_new and (file.use.plainly or is_source(file.path))
