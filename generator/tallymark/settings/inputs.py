"""Where a reckoning finds its evidence."""

from pydantic import Field

from tallymark.settings.section import Section, Texts


class InputSettings(Section):
    requirement_prefixes: Texts = Field(default_factory=lambda: ["REQ", "FR", "NFR", "SC"])
    """What the ids of requirements begin with."""
