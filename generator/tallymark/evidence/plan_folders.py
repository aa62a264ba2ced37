"""Where a project keeps its plans, and which records lie beside them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

Layout = Literal["current", "legacy", "unrecognised"]

PLAN_FILES = ("plan.md", "plan.html")
EXECUTION_FILES = ("execution.md", "executor.md", "implementation-notes.md")
OUTCOME_FILE = "outcome.md"
BOARD_FILE = "board-events.js"
RECORD_FILES = (*EXECUTION_FILES, OUTCOME_FILE, BOARD_FILE)

LAYOUTS: dict[str, Layout] = {
    "qstack/compound_engineering/plans": "current",
    "compound-engineering/plans": "legacy",
}


@dataclass(frozen=True)
class FoundPlan:
    """A plan's document. A folder with both `plan.md` and `plan.html` is one plan, the first."""

    file: Path
    """Where to open it."""
    name: str
    """Its path as records hold it."""
    slug: str
    location: str
    """The folder that holds this plan and its fellows."""
    layout: Layout
    records: tuple[str, ...]
    """Those of `RECORD_FILES` that are in its folder. A lone document has none."""

    @property
    def has_outcome(self) -> bool:
        return OUTCOME_FILE in self.records

    def name_beside(self, record: str) -> str:
        return self.name.removesuffix(self.file.name) + record


class PlanSurvey(NamedTuple):
    plans: list[FoundPlan]
    given: list[str]
    """The folders that were named. With none, the plans were discovered."""
    not_in_history: list[str]
    """Named folders outside the repository, of which a past commit knows nothing."""
    conventions: dict[str, int]
    """The number of documents in each folder of another well-known convention."""
    record_files: list[str]
    """Every execution record, outcome record and board, wherever it lies."""
