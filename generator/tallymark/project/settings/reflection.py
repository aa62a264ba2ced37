"""Settings of the reflection."""

from pydantic import Field

from tallymark.project.settings.section import Section, Texts


class ReflectionSettings(Section):
    default_branch: str | None = None
    """The branch that work merges into. By default `origin/HEAD`, `main`, `master` or `trunk`."""
    plans: Texts = Field(default_factory=list)
    """Folders of plans. When any is given, no discovery runs."""
    instruction_files: Texts = Field(default_factory=list)
    """Instruction files to follow besides `CLAUDE.md` and `AGENTS.md`."""
    agent_addresses: Texts = Field(default_factory=list)
    """E-mail addresses that coding agents sign with, besides the well-known. `*` is any text."""
