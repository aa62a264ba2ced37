"""Where a reckoning finds its evidence."""

from pydantic import Field

from tallymark.project.settings.section import Section, Texts


class InputSettings(Section):
    results: Texts = Field(default_factory=list)
    """Files, folders or globs of test results. By default untracked ones are discovered."""
    not_tests: Texts = Field(default_factory=list)
    """Files, folders or globs that hold no tests of this project, whatever they look like."""
    requirements: Texts = Field(default_factory=list)
    """Markdown files, folders or globs. By default `requirements*.md` and `specs/*/spec.md`."""
    briefs: str | None = None
    """The folder of briefs. By default `docs/features-to-triage`."""
    issues: Texts = Field(default_factory=list)
    """Exports of issues: JSON from GitHub, or CSV from Jira or Linear."""
    campaign: str | None = None
    """The folder of a test campaign. By default `docs/test-campaign`, or its newest run folder."""
    waivers: str | None = None
    """The file of waivers. By default `waivers.yml`, at the root or in `docs`."""
    requirement_prefixes: Texts = Field(default_factory=lambda: ["REQ", "FR", "NFR", "SC"])
    """What the ids of requirements begin with."""
