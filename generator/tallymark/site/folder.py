"""Puts a built site into its folder, and replaces or removes only what an earlier build wrote."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tallymark.archive.files import ignore_folder, write_if_changed, writing
from tallymark.core import layout
from tallymark.core.errors import UsageError

# MkDocs empties the folder that it builds into, so it is given this one.
_STAGE = ".tallymark-building"


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """An empty folder to build in. What it holds at the end becomes the site in `folder`."""
    stage = folder / _STAGE
    with writing(folder):
        _refuse_another_use(folder)
        if folder.parent.name == layout.OWN_FOLDER:
            ignore_folder(folder.parent)
        shutil.rmtree(stage, ignore_errors=True)  # A killed build left it.
        stage.mkdir(parents=True)
        try:
            yield stage
            _move_in(stage, folder)
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def note_built(folder: Path) -> None:
    """Lists the files of a folder that MkDocs itself has just emptied and filled."""
    _write_manifest(folder, filter(_is_visible, _files(folder)))


def _refuse_another_use(folder: Path) -> None:
    was_built = (
        _is_own(folder) or (folder / layout.SITE_MANIFEST).is_file() or _is_mkdocs_site(folder)
    )
    if folder.is_file() or (not was_built and any(folder.glob("[!.]*"))):
        raise UsageError(
            "it holds files that are no built site",
            path=folder,
            remedy="Name a new or empty folder with --site-dir, or as `site_dir` in mkdocs.yml.",
        )


def _move_in(stage: Path, folder: Path) -> None:
    new, present = _files(stage), _files(folder)
    earlier = _last_built(folder, present, new)
    others = present - earlier
    if clashes := others & (new | _folders(new)) | _folders(others) & new:
        raise UsageError(
            "the site needs this name, and no build wrote what is there",
            path=folder / min(clashes),
            remedy="Move it, or name another folder with --site-dir.",
        )
    # Both sets are listed while both are there, so that a killed build can be done again.
    _write_manifest(folder, earlier | new)
    for name in earlier - new:
        (folder / name).unlink()
    for name in sorted(_folders(earlier) - _folders(new), reverse=True):
        with suppress(OSError):  # It holds someone else's file.
            (folder / name).rmdir()
    for name in _folders(new):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for name in new:
        (stage / name).replace(folder / name)
    _write_manifest(folder, new)


def _last_built(folder: Path, present: set[str], new: set[str]) -> set[str]:
    if _is_own(folder):
        return {n for n in present if _is_visible(n) or n in new or (folder / n).is_symlink()}
    if (folder / layout.SITE_MANIFEST).is_file():
        return present & set(
            map(os.fsdecode, (folder / layout.SITE_MANIFEST).read_bytes().splitlines())
        )
    # With no list, only the names that this build writes too are known to be MkDocs'.
    return present & new if _is_mkdocs_site(folder) else set()


def _is_own(folder: Path) -> bool:
    return folder.parts[-2:] == (layout.OWN_FOLDER, "site")


def _is_mkdocs_site(folder: Path) -> bool:
    pages = (page.read_bytes().lower() for page in folder.glob("*.html") if page.is_file())
    return (folder / "sitemap.xml.gz").is_file() and any(b"mkdocs" in page for page in pages)


def _write_manifest(folder: Path, names: Iterable[str]) -> None:
    if not _is_own(folder):
        write_if_changed(
            folder / layout.SITE_MANIFEST, b"".join(os.fsencode(f"{n}\n") for n in sorted(names))
        )


def _is_visible(name: str) -> bool:
    return not name.startswith(".")


def _files(top: Path, prefix: str = "") -> set[str]:
    """A link counts as a file, wherever it leads."""
    found = set()
    with os.scandir(top / prefix) as entries:
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                found.add(prefix + entry.name)
            elif entry.name not in (_STAGE, ".git"):
                found |= _files(top, f"{prefix}{entry.name}/")
    return found


def _folders(names: set[str]) -> set[str]:
    return {name[:end] for name in names for end, letter in enumerate(name) if letter == "/"}
