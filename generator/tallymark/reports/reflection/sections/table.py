"""The categories of a reflection, in the order of its page."""

from tallymark.reports.reflection.sections import (
    agents,
    branches,
    instructions,
    momentum,
    rework,
    topology,
)
from tallymark.reports.reflection.sections.boards import flow
from tallymark.reports.reflection.sections.follow_through import outcomes
from tallymark.reports.reflection.sections.hotspots import ranking
from tallymark.reports.reflection.sections.plans import records

CATEGORIES = (
    topology.CATEGORY,
    branches.CATEGORY,
    momentum.CATEGORY,
    agents.CATEGORY,
    rework.CATEGORY,
    ranking.CATEGORY,
    instructions.CATEGORY,
    records.CATEGORY,
    flow.CATEGORY,
    outcomes.CATEGORY,
)
