"""The one model that checks the settings under the plugin in `mkdocs.yml`."""

from pathlib import PurePosixPath

from pydantic import Field, field_validator

from tallymark.core.tickets import TicketFinder
from tallymark.project.settings.inputs import InputSettings
from tallymark.project.settings.limits import Limits
from tallymark.project.settings.pages import PagesSettings
from tallymark.project.settings.portfolio import PortfolioSettings
from tallymark.project.settings.prospect import ProspectSettings
from tallymark.project.settings.publishing import PublishingSettings
from tallymark.project.settings.reckoning import ReckoningSettings
from tallymark.project.settings.reflection import ReflectionSettings
from tallymark.project.settings.section import Texts


class Settings(
    PortfolioSettings,
    PagesSettings,
    PublishingSettings,
    ProspectSettings,
    ReckoningSettings,
    InputSettings,
    ReflectionSettings,
):
    """Tallymark's settings. Paths are relative to the repository's root, or absolute."""

    collect: bool = True
    """Whether a build makes new reports. If not, it uses the stored records and needs no git."""
    section: str = "health"
    """The folder of the site, and of `docs_dir`, that holds the reports. `.` is the root."""
    archive: str | None = None
    """Where the archive is kept, if not in that folder of `docs_dir`."""
    track: bool = False
    """Whether to leave out the `.gitignore` files, so that reports can be committed."""
    project: str | None = None
    """The project that the archive belongs to. By default the remote, else the root commit."""
    ticket_prefixes: Texts = Field(default_factory=list)
    """What ticket ids begin with. By default any capitals that are no known look-alike."""
    limits: Limits = Field(default_factory=Limits)
    """The sizes above which an input is refused."""

    @field_validator("section")
    @classmethod
    def _stay_inside_the_site(cls, section: str) -> str:
        folder = PurePosixPath(section.replace("\\", "/").strip("/"))
        if ".." in folder.parts:
            raise ValueError("must be a folder inside the site")
        return str(folder)

    def ticket_finder(self) -> TicketFinder:
        return TicketFinder(self.ticket_prefixes, self.requirement_prefixes)
