"""The checks that a prospect passes before it counts as made. Each gives what is wrong, if any."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import get_args

from tallymark.core.errors import ArchiveError, TallymarkError
from tallymark.reports.prospect.decide.tally import count_name
from tallymark.reports.prospect.model.record import VERDICTS, Prospect
from tallymark.reports.prospect.model.steps import DEFERRING, Action, JudgedStep, Risk


@dataclass(frozen=True)
class Expected:
    """What the record is held against, from before the rules ran."""

    steps: int
    judged: Collection[int]
    libraries: Collection[str]


_SOURCING = (
    "upgraded_by_probe",
    "upgraded_by_answer",
    "falsified_by_probe",
    "falsified_by_answer",
    "unmoved",
    "skipped_by_user",
    "skipped_by_no_source",
)
Gate = Callable[[Prospect, Expected], Iterator[str]]


def anchor_is_whole(record: Prospect, _: Expected) -> Iterator[str]:
    parts = {"goal": record.goal, "source": record.source.name, "evidence": record.sources}
    yield from (f"the anchor has no {name}" for name, value in parts.items() if not value)


def every_step_is_listed(record: Prospect, expected: Expected) -> Iterator[str]:
    listed = [step.number for step in record.steps if step.concrete_because]
    if listed != list(range(1, expected.steps + 1)):
        yield f"section 2 does not list the plan's {expected.steps} steps in order"


def every_candidate_is_sourced(record: Prospect, _: Expected) -> Iterator[str]:
    for step in record.judged:
        if (step.question or not step.mechanical) and not step.sourcing_result:
            yield f"step {step.number} has no sourcing result"


def every_field_is_filled(record: Prospect, expected: Expected) -> Iterator[str]:
    for step in record.steps:
        fields = ["concreteness", "necessary", "cost", "draft_risk", "risk", "reason"]
        fields += [] if step.risk in ("under-specified", "unverifiable-yet") else ["sub_tag"]
        fields += {"SHRINK": ["smallest"], "SPLIT": ["parts", "checkpoint"]}.get(
            step.action or "", []
        )
        if step.number in expected.judged:
            yield from (f"step {step.number} has no {f}" for f in fields if not getattr(step, f))


def no_proceed_breaks_the_table(record: Prospect, _: Expected) -> Iterator[str]:
    for step in record.steps:
        if step.action == "PROCEED" and not _may_proceed(step):
            yield f"step {step.number} proceeds though it is {step.risk}"
    for claim in record.claims:
        step = record.steps[(claim.step or 1) - 1]
        if claim.falsifies and (step.risk == "pre-validated" or _proceeds_plainly(step)):
            yield f"step {step.number} passes though its claim on {claim.subject} fails"


def every_library_is_named(record: Prospect, expected: Expected) -> Iterator[str]:
    named = {library.name for library in record.libraries}
    yield from (
        f"the library {name} is not named" for name in expected.libraries if name not in named
    )


def tallies_match_the_steps(record: Prospect, expected: Expected) -> Iterator[str]:
    """The counts must add up to what the plan had before the rules ran, whoever counted them."""
    counts = Counter({name: count or 0 for name, count in record.counts.items()})
    judged = len(expected.judged)
    sums = {
        "steps": (counts["steps"], expected.steps),
        "steps that are done": (counts["steps_done"], expected.steps - judged),
        "risks": (sum(counts[count_name(risk)] for risk in get_args(Risk)), judged),
        "actions": (sum(counts[count_name(action)] for action in get_args(Action)), judged),
        "sourcing results": (sum(counts[name] for name in _SOURCING), counts["candidates"]),
        "claims": (counts["claims"], len(record.claims)),
    }
    for name, (counted, due) in sums.items():
        if counted != due:
            yield f"the tally has {counted} {name}, and there are {due}"


def hypotheses_are_there(record: Prospect, _: Expected) -> Iterator[str]:
    covered = {number for hypothesis in record.hypotheses for number in hypothesis.steps}
    for step in record.judged:
        if step.assumption and step.number not in covered:
            yield f"step {step.number} makes a claim that section 7 lacks"


def everything_is_decided(record: Prospect, expected: Expected) -> Iterator[str]:
    for step in record.steps:
        if (step.number in expected.judged) != bool(step.action):
            fault = "an action though it is done" if step.action else "no action"
            yield f"step {step.number} has {fault}"
    if record.verdict not in VERDICTS or not record.verdict_because:
        yield "the plan has no verdict"


def only_open_asks_remain(record: Prospect, _: Expected) -> Iterator[str]:
    steps = {step.number: step for step in record.judged}
    for ask in record.asks:
        step = steps.get(ask.step or 0)
        if ask.step is None:
            is_open = record.frame.success_signal.answer != "YES"
        else:
            is_open = step is not None and not _is_settled(step, ask.kind)
        if not is_open:
            yield f"the ask {ask.id} is settled"


GATES: tuple[Gate, ...] = (
    anchor_is_whole,
    every_step_is_listed,
    every_candidate_is_sourced,
    every_field_is_filled,
    no_proceed_breaks_the_table,
    every_library_is_named,
    tallies_match_the_steps,
    hypotheses_are_there,
    everything_is_decided,
    only_open_asks_remain,
)


def pass_gates(record: Prospect, expected: Expected) -> None:
    """The ten gates before storing. A failure is Tallymark's own fault, never the plan's."""
    for gate in GATES:
        for fault in gate(record, expected):
            raise TallymarkError(
                f"this is a bug in Tallymark (the prospect failed a gate: {fault})",
                path=record.source.name,
                remedy="Nothing was stored. Please report it, with the plan.",
            )


def files_were_written(sizes: dict[str, int]) -> None:
    """The eleventh gate, afterwards. `sizes` has 0 for a file that is not there."""
    for name, size in sizes.items():
        if not size:
            raise ArchiveError("was not written", path=name, remedy="Run the prospect again.")


def _may_proceed(step: JudgedStep) -> bool:
    if step.risk == "theory-driven":
        return bool(step.accepted and step.accepted.because)
    kinds = {finding.kind for finding in step.evidence if finding.result == "upgraded"}
    return step.risk == "pre-validated" and (step.mechanical or len(kinds) >= 2)


def _proceeds_plainly(step: JudgedStep) -> bool:
    return step.action == "PROCEED" and not step.contested


def _is_settled(step: JudgedStep, kind: str) -> bool:
    if kind == "necessity":
        return step.necessary is not None and step.necessary.answer != "UNCLEAR"
    return step.risk == "pre-validated" and step.action not in DEFERRING
