"""Whether a plan is large or bold enough to be worth a prospect."""

from tallymark.core.wording import counted
from tallymark.evidence.file_kinds import is_source
from tallymark.evidence.plan import Step
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.findings.attributed import FIGURE
from tallymark.reports.prospect.findings.shape import other_repositories
from tallymark.reports.prospect.patterns.of_evidence import theory_driven_refactor
from tallymark.reports.prospect.patterns.reading import PlanText, phrase, said

_MOST_FILES = 3
_REWRITE = phrase(r"rewrite|re-?implement|re-?architect|rebuild from scratch|overhaul")


def reasons_to_prospect(context: PlanContext, goal: str) -> list[str]:
    """Each completes "The plan …"."""
    files = {file.path for step in context.judged for file in context.touched(step)}
    large = sum(step.size == "L" for step in context.judged)
    reasons = {
        f"touches {counted(len(files), 'file')}": len(files) > _MOST_FILES,
        "reaches into another repository": bool(other_repositories(context.files)),
        f"has {counted(large, 'large step')}": large > 0,
        "rewrites working code with no measurement": _rewrites_unmeasured(context, goal),
    }
    return [reason for reason, holds in reasons.items() if holds]


def _rewrites_unmeasured(context: PlanContext, goal: str) -> bool:
    reading = PlanText(context.plan, goal, context.judged)
    rewrites = any(
        said(_REWRITE, step.title) and _is_on_code(context, step) for step in context.judged
    )
    is_unmeasured = not FIGURE.search(context.plan.text)
    return (rewrites and is_unmeasured) or any(theory_driven_refactor.detect(reading))


def _is_on_code(context: PlanContext, step: Step) -> bool:
    return not step.files or any(is_source(file.path) for file in context.files[step.number])
