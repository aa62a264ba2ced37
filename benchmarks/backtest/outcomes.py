"""What happened in the month after a plan, by the repository's own history."""

from benchmarks.backtest.plans import PastPlan
from tallymark.evidence.file_kinds import stem
from tallymark.git.log import RAW, read_log
from tallymark.git.run import Git
from tallymark.reports.prospect.model.record import Prospect

_MONTH = 30 * 86_400


def changed_next(plan: PastPlan, *options: str) -> set[str]:
    """The files that changed in that month. `options` narrow the commits, as `-G` does."""
    span = (f"--until={plan.time + _MONTH}", f"{plan.commit}..HEAD", "--")
    commits = read_log(Git(plan.repository), *RAW, "--no-renames", *options, *span)
    return {change.path for commit in commits for change in commit.changes}


def was_built(record: Prospect, changed: set[str]) -> bool | None:
    """Whether half of the files that it writes changed. None where it names none."""
    files = {f.path for step in record.steps for f in step.files if f.role != "mentions"}
    return 2 * len(files & changed) >= len(files) if files else None


def callers_changed(plan: PastPlan, record: Prospect) -> list[bool]:
    """For each file that `callers` names: whether a line of it that has the name changed."""
    outcomes = []
    for claim in record.claims:
        if claim.files:
            changed = changed_next(plan, f"-G{stem(claim.subject)}")
            outcomes += [path in changed for path in claim.files]
    return outcomes


def companions_changed(record: Prospect, changed: set[str]) -> list[bool]:
    remarks = (remark for step in record.steps for remark in step.advice)
    return [path in changed for remark in remarks for path in remark.paths[1:]]
