"""Lays a built site on a Pages branch, and removes no file that `publish` did not put there."""

import os
import posixpath
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from tallymark.core import layout
from tallymark.core.errors import UsageError
from tallymark.publish.branch.scratch import Change, Scratch, Tip

# Lists the files of the last publish, a line each, beside them.
_MANIFEST = ".tallymark-files"
_NO_JEKYLL = ".nojekyll"
_OWN_STYLE = f"/{layout.ASSETS}/tallymark.css"


def site_files(site: Path) -> dict[str, Path]:
    """The files of a built site, by their paths in it."""
    found = (Path(folder, name) for folder, _, names in os.walk(site) for name in names)
    return {path.relative_to(site).as_posix(): path for path in sorted(found)}


def site_change(scratch: Scratch, tip: Tip, site: Path, subdir: str) -> Change:
    """What makes that folder of the branch hold this site in place of the last one."""
    prefix = f"{subdir}/" if subdir else ""
    built = site_files(site)
    files = scratch.take({prefix + name: path for name, path in built.items()})
    earlier = {prefix + name for name in _last_published(scratch, tip, prefix)}
    if not earlier and any(f"/{p}".endswith(_OWN_STYLE) and p in tip.files for p in files):
        earlier = set(files)  # `mkdocs gh-deploy` put this same site there.
    others = {path: name for path, name in tip.files.items() if path not in earlier}
    if clash := min(_clashes(files, others, prefix), default=None):
        raise UsageError(
            f"the site would replace `{clash}` on {tip.branch}, which Tallymark did not put there",
            remedy="Give the site a folder of its own with --subdir, or delete that file there.",
        )
    listing = b"".join(os.fsencode(name) + b"\n" for name in built)
    files[prefix + _MANIFEST] = scratch.take_bytes(listing)
    if not tip.files:  # Pages that are there already may need Jekyll.
        files[_NO_JEKYLL] = scratch.take_bytes(b"")
    return Change(
        "Publish the site",
        written={path: name for path, name in files.items() if tip.files.get(path) != name},
        removed=sorted((earlier & tip.files.keys()) - files.keys()),
    )


def _last_published(scratch: Scratch, tip: Tip, prefix: str) -> list[str]:
    if prefix + _MANIFEST not in tip.files:
        return []
    [listing] = scratch.read([tip.files[prefix + _MANIFEST]])
    return [os.fsdecode(line) for line in listing.splitlines()]


def _clashes(files: Mapping[str, str], others: Mapping[str, str], prefix: str) -> Iterator[str]:
    """The other files that these would overwrite, hide, or need the names of for folders."""
    folders = _folders(files)
    for path, name in others.items():
        if files.get(path, name) != name or path in folders or path == f"{prefix}index.md":
            yield path
    yield from _folders(others) & files.keys()


def _folders(paths: Collection[str]) -> set[str]:
    folders: set[str] = set()
    for path in paths:
        while (path := posixpath.dirname(path)) and path not in folders:
            folders.add(path)
    return folders
