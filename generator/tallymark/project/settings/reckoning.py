"""Settings of how a reckoning schedules work."""

from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from tallymark.project.settings.section import Section


class TierMinutes(Section):
    low: PositiveInt
    """How many minutes a quick job of this size takes."""
    median: PositiveInt
    """How many a usual one takes."""
    high: PositiveInt
    """How many a slow one takes."""

    @model_validator(mode="after")
    def _rise(self) -> Self:
        if not self.low <= self.median <= self.high:
            raise ValueError("must have low ≤ median ≤ high")
        return self


class ReckoningSettings(Section):
    tiers: dict[Literal["S", "M", "L", "XL"], TierMinutes] = Field(default_factory=dict)
    """Your own minutes for any tier. They win over the defaults and over the boards' times."""
    slots: PositiveInt = 8
    """How many jobs can be worked on at once."""
    tracker: str | None = None
    """A tracker whose issues every reckoning reads: `github`, `linear` or `jira`."""
