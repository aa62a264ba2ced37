"""Whether a step is needed. Short of an answer, only the plan's own ties can say."""

import re
from collections.abc import Sequence

from tallymark.evidence.plan import Plan, Step
from tallymark.reports.prospect.context import identifiers, is_distinctive
from tallymark.reports.prospect.model.asks import Answer
from tallymark.reports.prospect.model.steps import Opinion, steps_named
from tallymark.reports.prospect.patterns.overbuild import Overbuilt
from tallymark.reports.prospect.phrases import quoted, sentence

_CRITERION_ID = re.compile(r"\b[A-Z]{1,4}-?\d+\b")
_WORD = re.compile(r"\w+")


class Criteria:
    """The plan's acceptance criteria, by the ids that begin them and the names in them."""

    def __init__(self, plan: Plan, from_tickets: Sequence[str] = ()) -> None:
        self._by_key: dict[str, str] = {}
        for criterion in (*plan.acceptance, *from_tickets):
            own_id = _CRITERION_ID.match(criterion.lstrip("*_ "))
            names = filter(is_distinctive, _WORD.findall(criterion))
            for key in [*([own_id[0]] if own_id else []), *names]:
                self._by_key.setdefault(key, criterion)

    def met_by(self, step: Step) -> str | None:
        keys = [*_CRITERION_ID.findall(step.text), *identifiers(step)]
        return next((self._by_key[key] for key in keys if key in self._by_key), None)


def necessity(
    answer: Answer | None,
    overbuilt: Overbuilt | None,
    criterion: str | None,
    needed_by: list[int],
    *,
    beyond_goal: bool,
) -> Opinion:
    if answer and answer.necessary is not None:
        reason = quoted(answer.because, 300) if answer.because else "So answered"
        verdict = "YES" if answer.necessary else "NO"
        return Opinion(answer=verdict, reason=f"{reason} ({answer.word}).", word=answer.word)
    if overbuilt and overbuilt.rung == "needless":
        return Opinion(
            answer="NO", reason=f"{sentence(overbuilt.evidence)} {sentence(overbuilt.leaner)}"
        )
    if criterion:
        return Opinion(answer="YES", reason=f"It is tied to the criterion {quoted(criterion, 90)}.")
    if needed_by:
        verb = "need" if needed_by[1:] else "needs"
        return Opinion(answer="YES", reason=f"{steps_named(needed_by)} {verb} it.")
    if beyond_goal:
        return Opinion(answer="UNCLEAR", reason="It seems to go beyond the goal.")
    return Opinion(answer="UNCLEAR", reason="No criterion or later step calls for it.")
