"""Where a run takes place: the repository, its settings and its archive."""

import os
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError

from tallymark.errors import InputError, UsageError, first_fault
from tallymark.home import expanded
from tallymark.layout import GENERATED, OWN_FOLDER
from tallymark.settings import Settings
from tallymark.sources.mkdocs_file import SiteConfig, read_site_config


@dataclass(frozen=True)
class Workspace:
    root: Path
    """The top of the checkout, or the given folder where there is no repository."""
    settings: Settings
    archive_dir: Path
    site: SiteConfig | None = None

    @classmethod
    def open(
        cls,
        repo: str | Path = ".",
        archive: str | Path | None = None,
        *,
        project: str | None = None,
        site: SiteConfig | None = None,
    ) -> "Workspace":
        """Finds the repository around `repo`, and reads its settings. Writes nothing."""
        start = Path(repo).resolve()
        if not start.is_dir():
            raise InputError("no such folder", path=repo, remedy="Give --repo a project's folder.")
        upwards = [start, *start.parents]
        root = next((folder for folder in upwards if (folder / ".git").exists()), start)
        site = site or _find_site(upwards[: upwards.index(root) + 1])
        settings = _checked(site) if site else Settings()
        if archive is not None:
            archive_dir = Path(archive)
        elif settings.archive:
            archive_dir = root / expanded(settings.archive)
        elif site:
            archive_dir = site.docs_dir / settings.section
        else:
            archive_dir = root / OWN_FOLDER / "archive"
        return cls(root, settings, archive_dir.resolve(), site).with_flags(project=project)

    def with_flags(self, **flags: Any) -> "Workspace":
        """The same workspace with the flags that were given laid over its settings."""
        given = {name: value for name, value in flags.items() if value not in (None, (), [])}
        if not given:
            return self
        try:
            settings = Settings.model_validate(self.settings.model_dump(exclude_unset=True) | given)
        except ValidationError as error:
            raise UsageError(first_fault(error)) from None
        return replace(self, settings=settings)

    @property
    def section(self) -> PurePosixPath:
        """The archive's folder in the site."""
        return PurePosixPath(self.settings.section if self.site else ".")

    @property
    def site_dir(self) -> Path:
        return self.site.site_dir if self.site else self.root / OWN_FOLDER / "site"

    @property
    def site_url(self) -> str | None:
        """The site's address as the user gave it: the setting, else that of `mkdocs.yml`."""
        return self.settings.site_url or (self.site.site_url if self.site else None)

    def locate(self, argument: str | Path) -> Path:
        """A path from the command line: from here if it exists, else from the repository's root."""
        path = expanded(argument)
        return path.absolute() if path.exists() else self.root / path

    def name_of(self, path: Path) -> str:
        """A path as records hold it: relative to the repository, so with no home folder."""
        path = Path(os.path.normpath(self.root / path))
        if not path.is_relative_to(self.root):
            path = path.resolve()
        if path.is_relative_to(self.root.parent):
            return Path(os.path.relpath(path, self.root)).as_posix()
        home = expanded("~")
        inside_home = home.name and path.is_relative_to(home)
        return ("~" / path.relative_to(home) if inside_home else path).as_posix()

    def own_output(self) -> list[str]:
        """The files and folders of the repository that Tallymark writes, which are no evidence."""
        paths = [self.root / OWN_FOLDER, self.site_dir, *(self.archive_dir / n for n in GENERATED)]
        outermost = [path for path in paths if not any(up in paths for up in path.parents)]
        return [self.name_of(path) for path in outermost if self.root in path.parents]


def _find_site(folders: list[Path]) -> SiteConfig | None:
    for file in (folder / name for folder in folders for name in ("mkdocs.yml", "mkdocs.yaml")):
        if file.is_file() and (site := read_site_config(file)):
            return site
    return None


def _checked(site: SiteConfig) -> Settings:
    try:
        return Settings.model_validate(site.options)
    except ValidationError as error:
        raise InputError(
            first_fault(error), path=site.file.name, remedy="Mend it under `plugins: tallymark:`."
        ) from None
