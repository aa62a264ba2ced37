"""What to change: the few lines that an author reads first."""

import re
from collections.abc import Iterator, Sequence

from tallymark.evidence.file_kinds import is_source, is_test
from tallymark.evidence.plan import Plan
from tallymark.reports.prospect.model.asks import Ask
from tallymark.reports.prospect.model.record import Change, Frame, PatternHit
from tallymark.reports.prospect.model.steps import Action, JudgedStep
from tallymark.reports.prospect.phrases import codes, quoted, sentence

# A step may add a test and name no file for it. To run the tests adds none.
_WRITES_A_TEST = re.compile(
    r"\b(?:add|writ|creat|extend|updat|cover|with|new\b|failing|unit\b|regression)[^.\n]{0,60}"
    r"\b(?:tests?|specs?|coverage)\b|^tests?\b"
    r"|测试|テスト|테스트|\b(?:prueba|teste)s?\b",
    re.IGNORECASE | re.MULTILINE,
)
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
    plan: Plan,
    steps: Sequence[JudgedStep],
    frame: Frame,
    asks: Sequence[Ask],
    hits: Sequence[PatternHit],
) -> list[Change]:
    """What the actions call for, the weightiest first; then advice."""
    changes = list(_of_steps(steps))
    blocking = {step.number for step in steps if step.blocks}
    changes.sort(
        key=lambda c: (_WEIGHT[c.action] > 0, blocking.isdisjoint(c.steps), _WEIGHT[c.action])
    )
    advice = (
        Change(steps=numbers, action=None, text=text, is_advice=True)
        for text, numbers in _advice(plan, steps, asks, hits)
    )
    return [*changes, *_of_the_frame(frame, asks), *advice]


def _of_steps(steps: Sequence[JudgedStep]) -> Iterator[Change]:
    groups: dict[tuple[Action, str], list[JudgedStep]] = {}
    for step in steps:
        if step.action and step.action != "PROCEED":
            groups.setdefault((step.action, _sort_of(step)), []).append(step)
    for (action, sort), alike in groups.items():
        reasons: dict[str, list[int]] = {}
        for step in alike:
            reasons.setdefault(step.reason or "", []).append(step.number)
        if len(reasons) > _MOST_ALIKE and (summary := _summary(sort, alike)):
            reasons = {summary: [step.number for step in alike]}
        yield from (
            Change(steps=numbers, action=action, text=text) for text, numbers in reasons.items()
        )


def _sort_of(step: JudgedStep) -> str:
    if step.action == "SHRINK" and step.concreteness == "duplicates-existing":
        return "duplicates-existing"
    is_adrift = step.risk == "unsupported" and not (step.assumption or step.files)
    return "unanchored" if is_adrift else "other"


def _summary(sort: str, steps: Sequence[JudgedStep]) -> str | None:
    if sort == "duplicates-existing":
        there = (f.path for step in steps for f in step.files if f.role == "creates" and f.exists)
        return (
            f"They create files that exist already: {codes(dict.fromkeys(there), 2)}. "
            "Tick what is done, and reword the rest as changes."
        )
    if sort == "unanchored" and steps[0].sourcing_result != "skipped by --no-source":
        return "Give each the path of its file: nothing that they name was found in the repository."
    return None


def _of_the_frame(frame: Frame, asks: Sequence[Ask]) -> Iterator[Change]:
    if frame.one_goal.answer == "NO":
        yield Change(
            steps=[], action=None, text=f"Make a plan for each goal: {frame.one_goal.reason}"
        )
    if any(ask.kind == "success" for ask in asks):
        text = "State a success signal: a test, a command or a figure that says it worked."
        yield Change(steps=[], action=None, text=text)


def _advice(
    plan: Plan, steps: Sequence[JudgedStep], asks: Sequence[Ask], hits: Sequence[PatternHit]
) -> Iterator[tuple[str, list[int]]]:
    """Each line with its steps."""
    remarks = [(remark, step.number) for step in steps for remark in step.advice]
    stale: dict[str, list[int]] = {}
    for remark, number in remarks:
        if remark.kind == "path":
            stale.setdefault(remark.text, []).append(number)
    yield from stale.items()
    asked = {ask.step for ask in asks if ask.kind == "evidence"}
    for step in steps:
        is_said_below = "theory-driven-refactor" in step.breaks
        goes_on = step.number in asked and step.action == "PROCEED" and not is_said_below
        if goes_on and step.assumption:
            yield f"Nothing yet bears out {quoted(step.assumption, 120)}.", [step.number]
    # A team's own pattern has killed its steps, and the frame speaks of the success signal.
    for hit in hits:
        if hit.library == "built-in" and hit.name != "no-acceptance-signal":
            yield f"{sentence(hit.evidence)} {sentence(hit.counter)}", []
    yield from _untested(plan, steps)
    yield from ((remark.text, [number]) for remark, number in remarks if remark.kind != "path")


def _untested(plan: Plan, steps: Sequence[JudgedStep]) -> Iterator[tuple[str, list[int]]]:
    """Code that is to be changed with no test behind it, in a plan that writes none."""
    bare = [
        (step.number, file.path)
        for step in steps
        if step.action == "PROCEED"
        and any(f.kind == "test" and f.result == "no movement" for f in step.evidence)
        for file in step.files
        if file.role == "changes" and file.exists and is_source(file.path)
    ]
    if bare and not _writes_a_test(plan, steps):
        files = codes(dict.fromkeys(path for _, path in bare), 2)
        numbers = sorted({number for number, _ in bare})
        yield f"No test names {files}, and no step adds one.", numbers


def _writes_a_test(plan: Plan, steps: Sequence[JudgedStep]) -> bool:
    return any(is_test(file.path) for step in steps for file in step.files) or any(
        _WRITES_A_TEST.search(f"{step.title}\n{step.text}") for step in plan.steps
    )
