"""What people and programs have said of a plan so far, tied to its steps."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tallymark.evidence.plan import Plan, Step
from tallymark.reports.prospect.answers.schema import FrameAnswers, NewPattern, StepAnswer
from tallymark.reports.prospect.model.asks import Answer, FrameAnswer
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.model.steps import Attribution, Citation, step_id


def _step_ids(plan: Plan) -> dict[int, str]:
    seen: Counter[str] = Counter()
    ids = {}
    for step in plan.steps:
        ids[step.number] = step_id(step.title, seen[step.title])
        seen[step.title] += 1
    return ids


def short_mark(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:8]


def _text_digest(step: Step) -> str:
    """The first line is left to the title, since it also holds a number that may change."""
    return short_mark("\n".join([step.title, *step.text.split("\n")[1:], step.code]))


def ask_id(kind: str, step: str) -> str:
    """`step` is the step's id."""
    return f"{kind}-{short_mark(step)}"


@dataclass(frozen=True)
class GivenAnswers:
    plan: Plan
    ids: Mapping[int, str]
    numbers: Mapping[str, int]
    """By the mark that the ids of a step's asks end in."""
    answers: Mapping[int, Answer] = field(default_factory=dict)
    """By the step's number."""
    frame: FrameAnswer | None = None
    patterns: tuple[NewPattern, ...] = ()
    approved: frozenset[str] = frozenset()
    gaps: tuple[str, ...] = ()
    """Why an answer was not used."""

    @classmethod
    def nothing(cls, plan: Plan) -> "GivenAnswers":
        ids = _step_ids(plan)
        return cls(plan, ids, {short_mark(own): number for number, own in ids.items()})

    def step_for(self, given: StepAnswer) -> Step | None:
        """An ask's id leads to its step whatever its kind, since answers change what is asked."""
        number = self.numbers.get(given.ask.rpartition("-")[2]) if given.ask else given.step
        return self.plan.steps[number - 1] if number and number in self.ids else None

    def with_answer(
        self, step: Step, given: StepAnswer, word: Attribution, citation: Citation | None = None
    ) -> "GivenAnswers":
        """A person adds to what was said of the step. A program never overrules a person."""
        earlier = self.answers.get(step.number)
        if earlier and word.is_model and not earlier.word.is_model:
            return self.with_gap(
                f"A model's answer on step {step.number} was not used: a person has answered."
            )
        is_same = earlier and str(earlier.word) == str(word) and earlier.word.via == word.via
        blank = Answer(step=self.ids[step.number], text_digest=_text_digest(step), word=word)
        kept = earlier if earlier and is_same else blank
        answer = Answer(
            step=blank.step,
            text_digest=blank.text_digest,
            word=word,
            evidence=given.evidence or kept.evidence,
            because=given.because or given.quote or kept.because,
            citation=citation or (None if given.evidence else kept.citation),
            necessary=kept.necessary if given.necessary is None else given.necessary,
            smaller=given.smaller or kept.smaller,
            minimal=given.minimal or kept.minimal,
            split=given.split or kept.split,
            accept=given.accept or kept.accept,
            contest=given.contest or kept.contest,
            skip=given.skip or kept.skip,
        )
        return replace(self, answers={**self.answers, step.number: answer})

    def with_frame(self, given: FrameAnswers, word: Attribution) -> "GivenAnswers":
        if self.frame and word.is_model and not self.frame.word.is_model:
            return self
        kept = (
            self.frame if self.frame and self.frame.word.by == word.by else FrameAnswer(word=word)
        )
        frame = FrameAnswer(
            word=word,
            right_problem=kept.right_problem
            if given.right_problem is None
            else given.right_problem,
            one_goal=kept.one_goal if given.one_goal is None else given.one_goal,
            success_signal=given.success_signal or kept.success_signal,
            because=given.because or kept.because,
        )
        return replace(self, frame=frame)

    def with_gap(self, gap: str) -> "GivenAnswers":
        return replace(self, gaps=(*self.gaps, gap))

    def with_earlier(
        self, earlier: Prospect, vias: tuple[str, ...], *, same_plan: bool
    ) -> "GivenAnswers":
        """What people told an earlier prospect still holds for each step that reads as it did."""
        steps = {(self.ids[s.number], _text_digest(s)): s.number for s in self.plan.steps}
        kept = {
            steps[answer.step, answer.text_digest]: answer
            for answer in earlier.answers
            if (answer.step, answer.text_digest) in steps
            and answer.word.via in vias
            and not answer.skip
        }
        frame = earlier.frame_answer
        holds = same_plan and frame and frame.word.via in vias and frame.right_problem is not False
        return replace(
            self, answers={**kept, **self.answers}, frame=self.frame or (frame if holds else None)
        )
