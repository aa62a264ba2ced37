"""The few parts of each kind of record that the home page, the trends and the badges show."""

from pydantic import Field

from tallymark.core.parts import Item, Part

MOST_ITEMS = 5

# What each denominator is called, and what it is a share of.
DENOMINATORS = {
    "cases_adjudicated": ("Cases adjudicated", "passed or failed"),
    "decisions_taken": ("Decisions taken", "cases waived"),
    "requirements_observed": ("Requirements observed", "proved by a test"),
    "surfaces_spoken_for": ("Surfaces spoken for", "under a promise"),
    "briefs_joined": ("Briefs joined", "tied by a citation"),
}


class Share(Part):
    n: int
    of: int
    pct: float | None


class Highlights(Part):
    items: list[Item] = Field(default_factory=list)
    """A reckoning's largest causes, or a reflection's weightiest findings."""
    item_count: int = 0
    flags: list[str] = Field(default_factory=list)
    """What sets this run apart, in words for an index."""

    verdict: str = ""

    headline: str = ""
    ran: int = 0
    """How many cases have a result."""
    tests: dict[str, int] = Field(default_factory=dict)
    """The cases in each class."""
    promises: dict[str, int] = Field(default_factory=dict)
    """The requirements and briefs in each class."""
    denominators: dict[str, Share] = Field(default_factory=dict)
    """Empty where there was no evidence."""
    baseline: str | None = None
    fingerprint: str = ""
    stale: bool = False
    partial: bool = False
    tripped: bool = False

    refused: list[str] = Field(default_factory=list)
    months: dict[str, int] = Field(default_factory=dict)
    last_complete_month: str = ""
    instruction_lines: dict[str, int | None] = Field(default_factory=dict)
