"""Settings of the prospect."""

from pydantic import Field, PositiveFloat

from tallymark.project.settings.section import Section, Texts


class ProspectSettings(Section):
    knowledge: str | None = None
    """The folder of the team's notes, pattern libraries and backlogs."""
    surface_knowledge: bool = True
    """Whether the knowledge folder's `index.md` brings up notes for each plan."""
    projects: dict[str, Texts] = Field(default_factory=dict)
    """For each project's tag, the folders and ticket prefixes that belong to it."""
    accept_by_rule: bool = True
    """Whether Tallymark may accept a theory-driven step's risk. If not, only people can."""
    assist_seconds: PositiveFloat = 120
    """How long to wait for the program that `--assist` names."""
