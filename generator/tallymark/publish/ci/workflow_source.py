"""Where this copy of Tallymark came from, as the installer noted it in `direct_url.json`."""

import json
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit


@dataclass(frozen=True)
class Source:
    requirement: str | None
    """An address for pip, and never the name, which anyone may own on an index."""
    obstacle: str | None = None
    """Why CI may be unable to install that."""


def own_source(root: Path) -> Source:
    """`root` is the repository that CI will have checked out."""
    try:
        noted = json.loads(metadata.distribution("tallymark").read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return Source(None, "This copy of Tallymark does not say where it came from.")
    return source_of(noted, root)


def source_of(noted: dict[str, Any], root: Path) -> Source:
    url = urlsplit(noted["url"])
    if url.scheme == "file" and "vcs_info" not in noted:
        from urllib.request import url2pathname  # Slow to import.

        path = Path(url2pathname(url.path), noted.get("subdirectory", "")).resolve()
        # An environment or a download inside the checkout is seldom committed; a folder may be.
        if path.is_relative_to(root) and "dir_info" in noted:
            return Source(f"./{path.relative_to(root).as_posix()}".removesuffix("/."))
    login, _, host = url.netloc.rpartition("@")
    user = "git@" if url.scheme == "ssh" and login == "git" else ""
    address = f"{url.scheme}://{user}{host}{url.path}"
    if url.scheme == "file":
        obstacle = "This copy of Tallymark came from a local path, which CI cannot reach."
    elif login or url.query or url.scheme == "ssh":
        obstacle = "This copy of Tallymark came from behind a login, which CI does not have."
    else:
        obstacle = None
    return Source(_pinned(address, noted), obstacle)


def _pinned(address: str, noted: dict[str, Any]) -> str:
    if vcs := noted.get("vcs_info"):
        address = f"{vcs['vcs']}+{address}@{vcs['commit_id']}"
    marks = {
        "sha256": noted.get("archive_info", {}).get("hashes", {}).get("sha256"),
        "subdirectory": noted.get("subdirectory"),
    }
    fragment = "&".join(f"{key}={value}" for key, value in marks.items() if value)
    # Quoted, so that neither YAML nor GitHub's expressions find anything in it to read.
    return quote(f"{address}#{fragment}".removesuffix("#"), safe="%/:@+#=&[]")
