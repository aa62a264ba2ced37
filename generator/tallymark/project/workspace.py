"""Where a run takes place: the repository, its settings and its archive."""

import os
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError

from tallymark.core.errors import ArchiveError, InputError, UsageError, first_fault
from tallymark.core.layout import GENERATED, OWN_FOLDER, SITE_MANIFEST, STORE
from tallymark.core.paths import expanded
from tallymark.project.mkdocs_file import CONFIG_NAMES, SiteConfig, read_site_config
from tallymark.project.settings import Settings


@dataclass(frozen=True)
class Workspace:
    root: Path
    """The top of the checkout, or the given folder where there is no repository."""
    settings: Settings
    archive_dir: Path
    site: SiteConfig | None = None
    store_dir: Path | None = None
    """Where the records are kept. None where the archive folder is their only store."""
    trusted: bool = True
    """False for a checkout that `--repo` named from outside, without `--trust`."""
    here: Path | None = None
    """The folder that a command was typed in. None for the API and the plugin."""

    @classmethod
    def open(
        cls,
        repo: str | Path = ".",
        archive: str | Path | None = None,
        *,
        project: str | None = None,
        site: SiteConfig | None = None,
        here: Path | None = None,
    ) -> "Workspace":
        """Finds the repository around `repo`, and reads its settings. Writes nothing."""
        start = Path(repo).resolve()
        if not start.is_dir():
            raise InputError("no such folder", path=repo, remedy="Give --repo a project's folder.")
        upwards = [start, *start.parents]
        root = next((folder for folder in upwards if (folder / ".git").exists()), start)
        site = site or _find_site(upwards[: upwards.index(root) + 1])
        settings = _checked(site) if site else Settings()
        store_dir = None
        if archive is not None:
            archive_dir = ((here or root) / archive).resolve()
        elif settings.archive:
            archive_dir = (root / expanded(settings.archive)).resolve()
        else:
            archive_dir = _default_archive(root, site, settings)
            store_dir = _store(root, site.file.parent if site else root)
        return cls(root, settings, archive_dir, site, store_dir, here=here).with_flags(
            project=project
        )

    def with_plain_archive(self) -> "Workspace":
        """The same workspace with the archive of a project that has no site."""
        archive_dir = _default_archive(self.root, None, self.settings)
        return replace(self, archive_dir=archive_dir, store_dir=_store(self.root, self.root))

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
        """A path that the user gave: from `here` if it exists there, else from the root."""
        path = expanded(argument)
        return self.here / path if self.here and (self.here / path).exists() else self.root / path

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
        # `--site-dir` leaves sites that no setting names.
        built = (self.root.glob(f"{'*/' * depth}{SITE_MANIFEST}") for depth in (1, 2))
        paths += sorted({file.parent for found in built for file in found}.difference(paths))
        outermost = [path for path in paths if not any(up in paths for up in path.parents)]
        return [self.name_of(path) for path in outermost if self.root in path.parents]


def _default_archive(root: Path, site: SiteConfig | None, settings: Settings) -> Path:
    folder = root / OWN_FOLDER / "archive"
    if site and not settings.portfolio:
        folder = site.docs_dir.resolve() / settings.section
    # Git checks links out, so a commit could otherwise have any folder published or written to.
    if link := next((path for path in (folder, *folder.parents) if path.is_symlink()), None):
        raise ArchiveError(
            "the archive would lie behind this symbolic link, which is not followed",
            path=link,
            remedy="Remove the link, or name its target with --archive or the setting `archive`.",
        )
    return folder


def _store(root: Path, site_folder: Path) -> Path | None:
    """In git's common directory, which is found without git: an archive builds without it."""
    folder = root / ".git"
    # A worktree's or a submodule's `.git` names its directory, and a worktree's names the common.
    if folder.is_file():
        folder = root / _path_in(folder).removeprefix("gitdir: ")
    if (folder / "commondir").is_file():
        folder /= _path_in(folder / "commondir")
    if not (folder / "objects").is_dir():
        return None
    # Each site of a repository that has several keeps its own reports.
    below = site_folder.relative_to(root).parts if site_folder.is_relative_to(root) else ()
    return folder.resolve().joinpath(STORE, *(("sites", *below) if below else ()))


def _path_in(file: Path) -> str:
    return os.fsdecode(file.read_bytes()).rstrip("\r\n")


def _find_site(folders: list[Path]) -> SiteConfig | None:
    for file in (folder / name for folder in folders for name in CONFIG_NAMES):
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
