"""The categories of a reflection, in the order of its page."""

from tallymark.reports.reflection.sections import (
    agents,
    branches,
    hotspots,
    instructions,
    momentum,
    plans,
    rework,
    topology,
)
from tallymark.reports.reflection.sections.boards import flow
from tallymark.reports.reflection.sections.follow_through import outcomes

CATEGORIES = (
    topology.CATEGORY,
    branches.CATEGORY,
    momentum.CATEGORY,
    agents.CATEGORY,
    rework.CATEGORY,
    hotspots.CATEGORY,
    instructions.CATEGORY,
    plans.CATEGORY,
    flow.CATEGORY,
    outcomes.CATEGORY,
)
