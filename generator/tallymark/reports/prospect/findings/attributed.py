"""Findings that rest on what someone says: an answer, a reported measurement, or a team's note."""

import re
from collections.abc import Sequence

from tallymark.evidence.file_kinds import base_name
from tallymark.evidence.plan import Step
from tallymark.reports.prospect.context import PlanContext, identifiers, is_distinctive
from tallymark.reports.prospect.model.asks import Answer, Standing
from tallymark.reports.prospect.model.steps import Citation, Finding, Result
from tallymark.reports.prospect.phrases import quoted, roots

_STANDINGS: dict[Standing, tuple[Result, str | None]] = {
    "measured": ("upgraded", "log/measurement"),
    "reproduced": ("upgraded", "reproduction-then-confirm"),
    "inferred": ("upgraded", "single-source-inferred"),
    "contradicted": ("falsified", "evidence-shows-otherwise"),
    "untested": ("no movement", None),
}
_MEASURED = re.compile(
    r"\b(?:(?:we|I) (?:measured|profiled|timed)|measured (?:at|on)|measured:"
    r"|(?:profile|profiler|profiling|benchmark|trace|flame ?graph)s? show(?:s|ed))",
    re.I,
)
FIGURE = re.compile(r"\d ?(?:%|(?:ms|s|sec|seconds|[kmg]b|x|times)\b)", re.I)
_DOUBT = re.compile(
    r"\b(?:not|never|no longer|avoid|fail\w*|reverted|broke\w*|wrong|ruled out|deprecated)\b|n't\b",
    re.I,
)
_NAME = re.compile(r"\w+(?:[.-]\w+)*")
_FEWEST_OF_A_CLAIM = 2


def answered(answer: Answer | None) -> list[Finding]:
    if answer is None:
        return []
    said: list[tuple[Result, str | None, str]] = []
    if answer.evidence:
        reason = f": {quoted(answer.because, 300)}" if answer.because else ""
        said.append((*_STANDINGS[answer.evidence], f"{answer.evidence.capitalize()}{reason}."))
    if answer.contest:
        said.append(
            ("upgraded", "single-source-inferred", f"Contested: {quoted(answer.contest, 300)}.")
        )
    if answer.because and not said and answer.necessary is None:
        said.append(("no movement", None, f"Noted: {quoted(answer.because, 300)}."))
    return [
        Finding(
            kind="word",
            result=result,
            sub_tag=sub_tag,
            text=text,
            citation=answer.citation,
            word=answer.word,
        )
        for result, sub_tag, text in said
    ]


def measured_in_plan(context: PlanContext, step: Step) -> list[Finding]:
    """A figure that the step reports as measured, and does not merely aim at."""
    for line in step.text.split("\n"):
        if (found := _MEASURED.search(line)) and FIGURE.search(line, found.start()):
            return [
                Finding(
                    kind="word",
                    result="upgraded",
                    sub_tag="log/measurement",
                    text=f"The plan reports a measurement: {quoted(line[found.start() :])}.",
                    citation=Citation(
                        kind="file", ref=context.path or context.plan.source, line=step.line
                    ),
                )
            ]
    return []


class Notes:
    """The loaded knowledge files, with their lines indexed by the names in them."""

    def __init__(self, context: PlanContext) -> None:
        self.context = context
        self._lines: dict[str, list[tuple[str, int, str]]] = {}
        for note in context.notes:
            for number, line in enumerate(note.text.split("\n"), 1):
                for name in set(_NAME.findall(line)):
                    self._lines.setdefault(name, []).append((note.path, number, line))

    def on(self, step: Step) -> list[Finding]:
        """A line that names the step's file or function, and speaks of the same matter."""
        names = [base_name(file.path) for file in self.context.files[step.number]]
        names += filter(is_distinctive, identifiers(step))
        matter = roots(step.assumption.quote if step.assumption else step.title)
        matter -= roots(" ".join([*names, *(file.path for file in step.files)]))
        # A claim is more than its subject, so it takes more to bear one out.
        fewest = _FEWEST_OF_A_CLAIM if step.assumption else 1
        lines = [
            entry
            for name in names
            for entry in self._lines.get(name, [])[:50]
            if len(matter & roots(entry[2])) >= fewest
        ]
        return [_noted(lines)] if lines else []


def _noted(lines: Sequence[tuple[str, int, str]]) -> Finding:
    # A search cannot tell which way a "not" points, so such a line is shown and not counted.
    doubtful = [entry for entry in lines if _DOUBT.search(entry[2])]
    path, number, line = (doubtful or lines)[0]
    verb = "may speak against it" if doubtful else "says"
    return Finding(
        kind="word",
        result="inconclusive" if doubtful else "upgraded",
        sub_tag="log/measurement" if FIGURE.search(line) else "documentation-claim-untested",
        text=f"A note {verb}: {quoted(line.lstrip('-*# '))}.",
        citation=Citation(kind="knowledge", ref=path, line=number),
    )
