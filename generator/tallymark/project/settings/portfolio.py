"""Settings of a site that shows many projects."""

from typing import Any

from pydantic import Field, PositiveInt, field_validator

from tallymark.project.settings.section import Section


class PortfolioSource(Section):
    source: str = Field(min_length=1)
    """A checkout, or a git address whose archive branch is fetched."""
    name: str | None = None
    """What the project is called. By default the last part of its path."""
    branch: str | None = None
    """The branch whose reports are shown. By default the project's default branch."""
    site: str | None = Field(default=None, pattern=r"^https?://[\w./:%~+-]+$")
    """The address of the project's own site, to link to."""


class PortfolioSettings(Section):
    portfolio: list[PortfolioSource] = Field(default_factory=list)
    """The projects that this site shows, in place of its own reports. Each may be a bare source."""
    portfolio_stale_days: PositiveInt = 7
    """The age in days above which a project's last reckoning is called stale."""

    @field_validator(
        "portfolio", mode="before", json_schema_input_type=str | list[str | PortfolioSource]
    )
    @classmethod
    def _take_bare_sources(cls, given: Any) -> Any:
        listed = given if isinstance(given, list) else [given]
        return [{"source": each} if isinstance(each, str) else each for each in listed]
