"""What would give an unsupported step its first evidence."""

from typing import NamedTuple

from tallymark.evidence.plan import Step
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.locate import NOT_LOOKED_AT, Located, top_of
from tallymark.reports.prospect.phrases import clipped, code, quoted


class OpenPoint(NamedTuple):
    check: str
    """What to do, in lower case."""
    question: str | None = None
    """A sharper one than the step's decisive question, now that the probes are in."""


def open_point(context: PlanContext, step: Step) -> OpenPoint:
    if step.assumption and step.assumption.kind == "outside":
        return OpenPoint("check that API's current documents")
    if step.assumption:
        return OpenPoint(f"measure or reproduce {quoted(step.assumption.quote, 100)}")
    if context.facts is None:
        return OpenPoint("run the sourcing pass")
    if files := context.files[step.number]:
        return _of_a_file(context, files[0])
    if step.names:
        name = code(clipped(step.names[0], 60))
        return OpenPoint(f"name the file that {name} is in, or goes in", f"Where is {name}?")
    return OpenPoint("name the file that it changes", "Which file does it change?")


def _of_a_file(context: PlanContext, file: Located) -> OpenPoint:
    path = code(file.path)
    if file.state == "ambiguous":
        return OpenPoint(f"give the full path of {path}", f"Which {path} is meant?")
    if file.state in NOT_LOOKED_AT or file.state == "found":
        check = f"vouch for it in an answer, since Tallymark does not look at {path}"
        return OpenPoint(check, f"Is {path} as the step expects?")
    if file.path in context.removed:
        return OpenPoint(f"tick or drop it, since {path} is gone already", "Is this step done?")
    if file.path in context.created_in:
        folder = code(top_of(file.path))
        return OpenPoint(f"confirm that a new top folder, {folder}, is meant", f"Is {folder} new?")
    if context.facts and file.path in context.facts.promised:
        return OpenPoint(f"wait for the plan that creates {path}", f"Is {path} there by then?")
    return OpenPoint(f"say that {path} is new, or give its path", f"Where is {path}?")
