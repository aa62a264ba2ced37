"""Whether a plan is large or bold enough to be worth a prospect."""

from tallymark.core.wording import counted
from tallymark.evidence.file_kinds import is_source
from tallymark.evidence.plan import Step
from tallymark.reports.prospect.context import Case
from tallymark.reports.prospect.findings.attributed import FIGURE
from tallymark.reports.prospect.findings.shape import other_repositories
from tallymark.reports.prospect.patterns.of_evidence import theory_driven_refactor
from tallymark.reports.prospect.patterns.reading import Reading, phrase, said

_MOST_FILES = 3
_REWRITE = phrase(r"rewrite|re-?implement|re-?architect|rebuild from scratch|overhaul")


def reasons_to_prospect(case: Case, goal: str) -> list[str]:
    """Each completes "The plan …"."""
    files = {file.path for step in case.judged for file in case.touched(step)}
    large = sum(step.size == "L" for step in case.judged)
    reasons = {
        f"touches {counted(len(files), 'file')}": len(files) > _MOST_FILES,
        "reaches into another repository": bool(other_repositories(case.files)),
        f"has {counted(large, 'large step')}": large > 0,
        "rewrites working code with no measurement": _rewrites_unmeasured(case, goal),
    }
    return [reason for reason, holds in reasons.items() if holds]


def _rewrites_unmeasured(case: Case, goal: str) -> bool:
    reading = Reading(case.plan, goal, case.judged)
    rewrites = any(said(_REWRITE, step.title) and _is_on_code(case, step) for step in case.judged)
    is_unmeasured = not FIGURE.search(case.plan.text)
    return (rewrites and is_unmeasured) or any(theory_driven_refactor.detect(reading))


def _is_on_code(case: Case, step: Step) -> bool:
    return not step.files or any(is_source(file.path) for file in case.files[step.number])
