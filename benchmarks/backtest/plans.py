"""Finds a repository's plans, each with the commit that added it, and prospects them there."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tallymark.archive.cache import Cache
from tallymark.core.errors import InputError
from tallymark.git.log import RAW, read_log, seconds_of
from tallymark.git.run import Git
from tallymark.project.session import Session
from tallymark.project.settings import Settings
from tallymark.project.workspace import Workspace
from tallymark.readers.plans.read import read_plan
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.run import ProspectRequest, prospect
from tallymark.startup import open_session

_PLAN = re.compile(r"(?:^|/)(?:plans|execplans)/(?:.*/)?(?!readme|index|template)[^/]+\.md$", re.I)
_TASKS = re.compile(r"(?:^|/)(?:specs|changes)/[^/]+/tasks\.md$")
_NOT_THE_PROJECTS = re.compile(r"(?:^|/)(?:tests?|testdata|fixtures|examples|templates|vendor)/")
# In some projects Markdown is the product, so not every such file is part of the planning.
_PLANNING = re.compile(
    r"(?:^|/)(?:docs?|\w*plans|specs|changes)/.*(?:\.md|\.openspec\.yaml)$|^[^/]+\.md$"
)
# A plan that first appears in one of these was carried out before anyone could prospect it.
_CLOSED = re.compile(r"(?:^|/)(?:completed|archived?|done)/")


@dataclass(frozen=True)
class PastPlan:
    repository: Path
    path: str
    commit: str
    time: int

    def __str__(self) -> str:
        return f"{self.repository.name} {self.commit[:10]} {self.path}"

    def session(self, scratch: Path) -> Session:
        """It stores nothing, and has a cache that lasts, so that each file is parsed once."""
        session = open_session(Workspace.open(self.repository), save=False)
        session.archive.cache = Cache(scratch / self.repository.name)
        return session

    def prospect(self, scratch: Path) -> Prospect:
        request = ProspectRequest("file", str(self.repository / self.path), at=self.commit)
        return prospect(self.session(scratch), request).record


def past_plans(repository: Path, most: int | None, longest: float = math.inf) -> list[PastPlan]:
    """At most `most`, evenly spread over the history, of at most `longest` characters."""
    added = {plan.path: plan for plan in _additions(repository)}.values()
    plans = [plan for plan in added if _is_open(plan, longest)]
    if most is None or len(plans) <= most:
        return plans
    return [plans[number * len(plans) // most] for number in range(most)]


def _additions(repository: Path) -> Iterator[PastPlan]:
    """Only plans that came before their work: in a commit of documents that deletes none."""
    for commit in read_log(Git(repository), *RAW, "--no-renames", "--no-merges", "HEAD", "--"):
        is_documents = all(_PLANNING.search(change.path) for change in commit.changes)
        if is_documents and all(change.status != "D" for change in commit.changes):
            added = (change.path for change in commit.changes if change.status == "A")
            time = seconds_of(commit.committed)
            yield from (PastPlan(repository, p, commit.name, time) for p in added if _is_plan(p))


def _is_open(past: PastPlan, longest: float) -> bool:
    """No step is ticked yet, and it is no design, which a build passes over too."""
    text = Git(past.repository).text("show", f"{past.commit}:{past.path}")
    if len(text) > longest:
        return False
    try:
        plan = read_plan(text, past.path, Settings())
    except InputError:  # It is counted as not read.
        return True
    return not (plan.is_design or any(step.done for step in plan.steps))


def _is_plan(path: str) -> bool:
    left_out = _NOT_THE_PROJECTS.search(path) or _CLOSED.search(path)
    return bool(_PLAN.search(path) or _TASKS.search(path)) and not left_out
