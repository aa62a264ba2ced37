"""What this plan's faults say of how it was made, and what a team might keep from them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from tallymark.reports.prospect.answers.given import short_mark
from tallymark.reports.prospect.model.record import Backlog, Lesson, Suggestion
from tallymark.reports.prospect.model.steps import JudgedStep, steps_named
from tallymark.reports.prospect.phrases import code, quoted


@dataclass(frozen=True)
class _Fault:
    applies: Callable[[JudgedStep], bool]
    produced: str
    should_have: str
    notice: str
    pattern: str | None = None


def _killed_by(kind: str) -> Callable[[JudgedStep], bool]:
    return lambda step: (
        step.risk == "falsified"
        and any(finding.kind == kind and finding.result == "falsified" for finding in step.evidence)
    )


_FAULTS = (
    _Fault(
        _killed_by("code"),
        "claims that are not so",
        "Paths, names and commands taken from the repository as it is now.",
        "Look each up while writing its step.",
    ),
    _Fault(
        _killed_by("history"),
        "a repeat of work that was reverted",
        "A line on why it failed, and what is different now.",
        "Search the log for the ticket before planning.",
    ),
    _Fault(
        lambda step: step.concreteness == "duplicates-existing",
        "new files that exist already",
        "Steps that start from what is there.",
        "List a folder before planning a file in it, and tick steps as they land.",
    ),
    _Fault(
        lambda step: step.risk == "under-specified",
        "wishes in the place of steps",
        "A file, a name or a check in each.",
        "Ask of each step which file you would open first.",
    ),
    _Fault(
        lambda step: bool(step.assumption) and step.risk in ("theory-driven", "unsupported"),
        "work that rests on an untested claim",
        "A first step that tests the claim.",
        "Put a measurement or a link beside each claim.",
        "theory-driven-refactor",
    ),
)


def lessons(steps: Sequence[JudgedStep]) -> list[Lesson]:
    found = []
    for fault in _FAULTS:
        if guilty := [step for step in steps if step.action and fault.applies(step)]:
            named = any(fault.pattern in step.breaks for step in guilty)
            found.append(
                Lesson(
                    produced=f"{steps_named([step.number for step in guilty])}: {fault.produced}.",
                    should_have=fault.should_have,
                    notice=fault.notice,
                    pattern=fault.pattern if named else None,
                )
            )
    return found


def suggestions(steps: Sequence[JudgedStep], approved: Collection[str]) -> list[Suggestion]:
    """Only what would still be of use once this plan is forgotten."""
    lines = dict.fromkeys(line for step in steps for line in _worth_keeping(step))
    marked = ((f"{backlog}-{short_mark(text)}", backlog, text) for backlog, text in lines)
    return [
        Suggestion(id=mark, backlog=backlog, text=text, approved=mark in approved)
        for mark, backlog, text in marked
    ]


def _worth_keeping(step: JudgedStep) -> Iterator[tuple[Backlog, str]]:
    title = quoted(step.title, 80)
    for finding in step.evidence:
        if finding.word and finding.result in ("upgraded", "falsified"):
            yield "insights", f"On {title}: {finding.text}"
    if step.accepted and step.accepted.word:
        yield (
            "decisions",
            f"The risk of {title} was accepted: {quoted(step.accepted.because, 300)}.",
        )
    if step.necessary and step.necessary.answer == "NO":
        yield "decisions", f"{title} was dropped. {step.necessary.reason}"
    if step.action == "SHRINK" and step.concreteness != "duplicates-existing":
        yield "approaches", f"For {title}: {step.smallest}"
    for remark in step.advice:
        if remark.kind == "companion" and remark.paths:
            first, *others = remark.paths
            yield "rules", f"When {code(first)} changes, look at {code(others[0])} too."
