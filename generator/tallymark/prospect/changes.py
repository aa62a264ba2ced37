"""What to change: the few lines that an author reads first."""

from collections.abc import Iterator, Sequence

from tallymark.evidence.file_kinds import is_source, is_test
from tallymark.prospect.phrases import codes, quoted, sentence
from tallymark.prospect.record import Action, Ask, Change, Frame, PatternHit, Step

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
    steps: Sequence[Step], frame: Frame, asks: Sequence[Ask], hits: Sequence[PatternHit]
) -> list[Change]:
    """What the actions call for, the weightiest first; then advice, which has no action."""
    changes = list(_of_steps(steps))
    blocking = {step.number for step in steps if step.blocks}
    changes.sort(
        key=lambda c: (_WEIGHT[c.action] > 0, blocking.isdisjoint(c.steps), _WEIGHT[c.action])
    )
    return [*changes, *_of_the_frame(frame, asks), *_advice(steps, asks, hits)]


def _of_steps(steps: Sequence[Step]) -> Iterator[Change]:
    groups: dict[tuple[Action, str], list[Step]] = {}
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


def _sort_of(step: Step) -> str:
    if step.action == "SHRINK" and step.concreteness == "duplicates-existing":
        return "duplicates-existing"
    is_adrift = step.risk == "unsupported" and not (step.assumption or step.files)
    return "unanchored" if is_adrift else "other"


def _summary(sort: str, steps: Sequence[Step]) -> str | None:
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
    steps: Sequence[Step], asks: Sequence[Ask], hits: Sequence[PatternHit]
) -> Iterator[Change]:
    yield from _stale_paths(steps)
    for ask in asks:
        step = steps[(ask.step or 1) - 1]
        if ask.kind == "evidence" and step.action == "PROCEED" and step.assumption:
            text = f"Nothing yet bears out {quoted(step.assumption, 120)}."
            yield Change(steps=[step.number], action=None, text=text)
    yield from _untested(steps)
    for step in steps:
        for remark in step.advice:
            if remark.kind != "path":
                yield Change(steps=[step.number], action=None, text=remark.text)
    for hit in hits:
        # A team's own pattern has killed its steps, and the frame speaks of the success signal.
        if hit.library == "built-in" and hit.name != "no-acceptance-signal":
            yield Change(
                steps=hit.steps,
                action=None,
                text=f"{sentence(hit.evidence)} {sentence(hit.counter)}",
            )


def _stale_paths(steps: Sequence[Step]) -> Iterator[Change]:
    paths: dict[str, list[int]] = {}
    for step in steps:
        for remark in step.advice:
            if remark.kind == "path":
                paths.setdefault(remark.text, []).append(step.number)
    yield from (Change(steps=numbers, action=None, text=text) for text, numbers in paths.items())


def _untested(steps: Sequence[Step]) -> Iterator[Change]:
    """Code that is to be changed with no test behind it, in a plan that writes none."""
    if any(is_test(file.path) for step in steps for file in step.files):
        return
    bare = {
        step.number: paths
        for step in steps
        if any(f.kind == "test" and f.result == "no movement" for f in step.evidence)
        and (
            paths := [
                f.path for f in step.files if f.role == "changes" and f.exists and is_source(f.path)
            ]
        )
    }
    if bare:
        files = codes(dict.fromkeys(path for paths in bare.values() for path in paths), 2)
        yield Change(
            steps=list(bare),
            action=None,
            text=f"No test was found for {files}, and the plan names none.",
        )
