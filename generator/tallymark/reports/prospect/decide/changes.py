"""What to change: the few lines that an author reads first."""

from collections.abc import Iterator, Sequence

from tallymark.reports.prospect.model.asks import Ask
from tallymark.reports.prospect.model.claims import Claim
from tallymark.reports.prospect.model.record import Change, Frame, PatternHit
from tallymark.reports.prospect.model.steps import Action, JudgedStep
from tallymark.reports.prospect.phrases import codes, quoted, sentence

_WEIGHT: dict[Action | None, int] = {
    "KILL": 0,
    "DEFER": 1,
    "DEFER-PENDING-DESIGN": 1,
    "SHRINK": 2,
    "SPLIT": 2,
}
# Past this many lines of one sort, a single line says it better.
_MOST_ALIKE = 2


def what_to_change(
    steps: Sequence[JudgedStep],
    claims: Sequence[Claim],
    frame: Frame,
    asks: Sequence[Ask],
    hits: Sequence[PatternHit],
) -> list[Change]:
    """The failed claims, then what else the actions call for, then advice."""
    failed = [claim for claim in claims if claim.result == "fails"]
    told = {claim.text for claim in failed}
    return [
        *_of_claims([claim for claim in failed if not claim.is_advice], steps),
        *_contested(steps, told),
        *sorted(_of_steps(steps, told), key=lambda change: _WEIGHT[change.action]),
        *_of_the_frame(frame, asks),
        *_of_claims([claim for claim in failed if claim.is_advice], steps),
        *_other_advice(steps, asks, hits),
    ]


def _of_claims(claims: Sequence[Claim], steps: Sequence[JudgedStep]) -> Iterator[Change]:
    """Each once, with all the steps that make it."""
    alike: dict[str, list[Claim]] = {}
    for claim in claims:
        step = steps[claim.step - 1] if claim.step and not claim.is_advice else None
        contest = f" {_contest(step)}" if step and step.contested else ""
        alike.setdefault(claim.text + contest, []).append(claim)
    for text, (first, *others) in alike.items():
        yield Change(
            steps=[claim.step for claim in (first, *others) if claim.step],
            action=steps[first.step - 1].action if first.step and not first.is_advice else None,
            text=text,
            is_advice=first.is_advice,
            kind=first.kind,
            citation=first.citation,
        )


def _contested(steps: Sequence[JudgedStep], told: set[str]) -> Iterator[Change]:
    """An answer does not erase a reverted attempt or a team's pattern either."""
    for step in steps:
        for finding in step.evidence if step.contested else ():
            if finding.result == "falsified" and not (finding.word or finding.text in told):
                text = f"{finding.text} {_contest(step)}"
                yield Change(
                    steps=[step.number], action=step.action, text=text, citation=finding.citation
                )


def _contest(step: JudgedStep) -> str:
    said = next(f for f in step.evidence if f.word and f.text.startswith("Contested"))
    return f"{said.text.rstrip('.')} ({said.word})."


def _of_steps(steps: Sequence[JudgedStep], told: set[str]) -> Iterator[Change]:
    groups: dict[tuple[Action, str], list[JudgedStep]] = {}
    for step in steps:
        against = [finding.text for finding in step.evidence if finding.result == "falsified"]
        is_told = step.risk == "falsified" and told.issuperset(against)
        if step.action and step.action != "PROCEED" and not is_told:
            groups.setdefault((step.action, step.reason or ""), []).append(step)
    duplicates = [step for alike in groups.values() for step in alike if _is_duplicate(step)]
    is_many = len({step.reason for step in duplicates}) > _MOST_ALIKE
    if is_many:
        there = (f.path for s in duplicates for f in s.files if f.role == "creates" and f.exists)
        text = (
            f"They create files that exist already: {codes(dict.fromkeys(there), 2)}. "
            "Tick what is done, and reword the rest as changes."
        )
        yield Change(steps=sorted(step.number for step in duplicates), action="SHRINK", text=text)
    for (action, reason), alike in groups.items():
        if not (is_many and _is_duplicate(alike[0])):
            yield Change(steps=[step.number for step in alike], action=action, text=reason)


def _is_duplicate(step: JudgedStep) -> bool:
    return step.action == "SHRINK" and step.concreteness == "duplicates-existing"


def _of_the_frame(frame: Frame, asks: Sequence[Ask]) -> Iterator[Change]:
    if frame.one_goal.answer == "NO":
        yield Change(
            steps=[], action=None, text=f"Make a plan for each goal: {frame.one_goal.reason}"
        )
    if any(ask.kind == "success" for ask in asks):
        text = "State a success signal: a test, a command or a figure that says it worked."
        yield Change(steps=[], action=None, text=text)


def _other_advice(
    steps: Sequence[JudgedStep], asks: Sequence[Ask], hits: Sequence[PatternHit]
) -> Iterator[Change]:
    asked = {ask.step for ask in asks if ask.kind == "evidence"}
    for step in steps:
        is_said_below = "theory-driven-refactor" in step.breaks
        goes_on = step.number in asked and step.action == "PROCEED" and not is_said_below
        if goes_on and step.assumption:
            text = f"Nothing yet bears out {quoted(step.assumption, 120)}."
            yield Change(steps=[step.number], action=None, text=text, is_advice=True)
    # A team's own pattern has killed its steps, and the frame speaks of the success signal.
    for hit in hits:
        if hit.library == "built-in" and hit.name != "no-acceptance-signal":
            text = f"{sentence(hit.evidence)} {sentence(hit.counter)}"
            yield Change(steps=[], action=None, text=text, is_advice=True)
