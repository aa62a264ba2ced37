"""Settings of where `publish` puts the site."""

from pathlib import PurePosixPath

from pydantic import Field, field_validator

from tallymark.project.settings.section import Section


class PagesSettings(Section):
    pages_branch: str | None = None
    """The branch that `publish` commits the site to. By default it only builds the site."""
    pages_subdir: str = ""
    """The folder of that branch that holds the site. By default its root."""
    pages_warning_bytes: int = Field(default=800_000_000, gt=0)
    """The size of the site from which `publish` warns. GitHub Pages takes 1 GB at most."""

    @field_validator("pages_subdir")
    @classmethod
    def _stay_inside_the_branch(cls, subdir: str) -> str:
        parts = PurePosixPath(subdir.replace("\\", "/").strip("/")).parts
        if any(part.lower() in ("..", ".git") for part in parts):
            raise ValueError("must be a folder inside the branch")
        return "/".join(parts)
