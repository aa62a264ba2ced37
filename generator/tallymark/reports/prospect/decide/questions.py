"""Each step's decisive question, and the asks that are left when the probes are done."""

from collections.abc import Iterator, Sequence

from tallymark.evidence import plan as planned
from tallymark.reports.prospect.answers.given import ask_id, short_mark
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.decide.risk import needs_a_word
from tallymark.reports.prospect.findings.shape import is_wish, trial_run
from tallymark.reports.prospect.model.asks import Ask, AskKind, AskStatus
from tallymark.reports.prospect.model.record import Frame
from tallymark.reports.prospect.model.steps import DEFERRING, JudgedStep, Sourcing, steps_named
from tallymark.reports.prospect.phrases import code, quoted, sentence

SUCCESS_ASK = "success-signal"
_CITE = 'cite: "<path:line>"'
_FORMS: dict[AskKind, str] = {
    "evidence": f'evidence: measured, because: "<what you saw>", {_CITE}',
    "risk": 'accept: "<why it is safe>"',
    "design": 'smaller: "<what will be done>"',
    "contest": f'contest: "<why the finding is wrong>", {_CITE}',
    "necessity": 'necessary: true, because: "<why>"',
}


def decisive_question(context: PlanContext, step: planned.Step) -> tuple[str, Sourcing] | None:
    """None for a mechanical step."""
    if trial_run(step):
        return "Has it been run on a copy, or on staging?", "user-input"
    if step.mechanical:
        return None
    if is_wish(step):
        return "What will be done, and how will you tell that it worked?", "user-input"
    if step.assumption:
        claim = quoted(step.assumption.quote)
        if step.assumption.kind == "outside":
            return f"Do that API's current documents bear out {claim}?", "mixed"
        return f"What shows that {claim} is so?", "mixed"
    files = context.touched(step) or context.files[step.number]
    if not files:
        return "Where in the repository does it go?", "auto-sourceable"
    if files[0].use.intent == "creates":
        return (
            f"Is {code(files[0].path)} the place for it, and what will test it?",
            "auto-sourceable",
        )
    return f"Is {code(files[0].path)} there, and does a test reach it?", "auto-sourceable"


def open_asks(context: PlanContext, steps: Sequence[JudgedStep], frame: Frame) -> list[Ask]:
    asks = [ask for step in steps if step.action for ask in _asks_of(context, step)]
    if frame.success_signal.answer == "NO" and context.judged:
        asks.append(
            Ask(
                id=SUCCESS_ASK,
                kind="success",
                step=None,
                question="How will anyone know that the plan worked?",
                why="With no success signal, the plan can be finished and still have failed.",
                tried=["The plan was read for criteria, a check and a test command."],
                citations=[],
                status="ATTEMPTED-FAILED",
                needed="A test, a command or a figure that says so.",
                who="USER",
                form=f'{SUCCESS_ASK}: "<a test, a command or a figure>"',
            )
        )
    return asks


def _asks_of(context: PlanContext, step: JudgedStep) -> Iterator[Ask]:
    written = context.plan.steps[step.number - 1]
    if asked := _open_matter(context, step, written):
        kind, question, why, needed = asked
        outside = written.assumption and written.assumption.kind == "outside" and kind == "evidence"
        traced = step.risk == "unverifiable-yet" or (kind == "evidence" and needs_a_word(written))
        retry = kind == "evidence" and (context.facts is None or context.facts.faults)
        if step.blocks:
            why += f" {steps_named(step.blocks)} cannot start without it."
        yield Ask(
            id=ask_id(kind, step.id),
            kind=kind,
            step=step.number,
            question=question,
            why=why,
            tried=[finding.text for finding in step.evidence],
            citations=[finding.citation for finding in step.evidence if finding.citation],
            status=_status(context, step),
            needed=needed,
            marker=f"[{short_mark(step.id).upper()}-PRE]" if traced and not outside else None,
            who="EXTERNAL-PARTY" if outside else "AUTOMATED-RETRY-LATER" if retry else "USER",
            form=f"{ask_id(kind, step.id)}: {{{_FORMS[kind]}}}",
        )


def _open_matter(
    context: PlanContext, step: JudgedStep, written: planned.Step
) -> tuple[AskKind, str, str, str] | None:
    """The ask's kind, its question, why it matters, and what is needed."""
    question = step.question or "Is it to be done?"
    has_word = any(f.word and f.result == "upgraded" for f in step.evidence)
    if step.action == "KILL":
        return _contest(step)
    if step.risk == "under-specified":
        return "design", question, "It cannot be checked as written.", "A path, a name or a check."
    if step.risk == "unverifiable-yet":
        return "evidence", question, "Only running it will tell.", "The result of a trial run."
    if step.risk == "unsupported":
        return "evidence", question, "Nothing supports it yet.", _capital(step.sub_tag or "")
    if step.risk == "theory-driven" and needs_a_word(written) and not has_word:
        if step.accepted and step.accepted.word:
            return None
        why = "The code shows where it goes, not that this claim holds."
        outside = written.assumption and written.assumption.kind == "outside"
        needed = (
            "Check that API's current documents." if outside else "A measurement or a reproduction."
        )
        return "evidence", question, why, needed
    if step.action in DEFERRING:
        needed = "A check in the step, more evidence, or a reason to accept the risk."
        return "risk", "What makes it safe to go ahead?", sentence(step.reason or ""), needed
    if "scope-creep" in step.breaks and step.necessary and step.necessary.answer == "UNCLEAR":
        return "necessity", "Does the goal need it?", step.necessary.reason, "Yes or no, and why."
    return None


def _contest(step: JudgedStep) -> tuple[AskKind, str, str, str] | None:
    """What a person killed is settled. What a probe killed may be contested."""
    against = [finding for finding in step.evidence if finding.result == "falsified"]
    if step.risk != "falsified" or any(finding.word for finding in against):
        return None
    needed = "A mended step, or the reason why the finding is wrong."
    if against[0].kind == "code":
        return (
            "contest",
            "Will you mend the step, or is the finding wrong?",
            against[0].text,
            needed,
        )
    return "contest", "What is different this time?", against[0].text, needed


def _status(context: PlanContext, step: JudgedStep) -> AskStatus:
    if step.sourcing_result == "skipped by the user":
        return "DEFERRED-BY-USER"
    if context.facts is None:
        return "SKIPPED-BY--no-source"
    return "ATTEMPTED-FAILED" if step.evidence else "NOT-ATTEMPTED"


def _capital(text: str) -> str:
    return sentence(text[:1].upper() + text[1:])
