"""Whether a plan is large or bold enough to be worth a prospect."""

from tallymark.prospect.case import Case
from tallymark.prospect.patterns.check import check_patterns
from tallymark.prospect.shape import other_repositories
from tallymark.wording import counted

_MOST_FILES = 3


def reasons_to_prospect(case: Case, goal: str) -> list[str]:
    """Each completes "The plan …"."""
    files = {file.path for step in case.judged for file in case.touched(step)}
    hits = check_patterns(case.plan, goal, (), {step.number for step in case.judged}).hits
    large = sum(step.size == "L" for step in case.judged)
    reasons = {
        f"touches {counted(len(files), 'file')}": len(files) > _MOST_FILES,
        "reaches into another repository": bool(other_repositories(case.files)),
        f"has {counted(large, 'large step')}": large > 0,
        "rewrites working code with no measurement": any(
            hit.pattern.name == "theory-driven-refactor" for hit in hits
        ),
    }
    return [reason for reason, holds in reasons.items() if holds]
