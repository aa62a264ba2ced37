"""Removes a record from the archive for good."""

from dataclasses import dataclass
from pathlib import Path

from tallymark.archive.published import BRANCH, read_published
from tallymark.core import layout
from tallymark.core.errors import UsageError
from tallymark.core.record import KINDS, Kind
from tallymark.project.session import Session


@dataclass(frozen=True)
class Forgotten:
    kind: Kind
    id: str
    published_to: str | None
    """The remote whose archive branch holds the record, as far as this clone has seen."""
    is_tracked: bool


def forget(session: Session, name: str) -> Forgotten:
    """Takes a whole id or a path with one in it, and no date or `latest`: there is no undoing."""
    archive = session.archive
    words = {word.removesuffix(".md") for word in Path(name).parts}
    found = [(kind, each) for kind in KINDS for each in archive.ids(kind) if each in words]
    if not found:
        raise UsageError(
            f"the archive has no report `{name}`",
            remedy="Give a report's whole id, such as 2026-12-25-c41d08.",
        )
    kind, report_id = found[0]
    file = layout.record_path(kind, report_id)
    in_index = session.git.ask("ls-files", "--", str(archive.folder / file))
    with archive.locked():
        remote = _published_to(session, file)
        archive.forget(report_id)
        session.write_pages()
    return Forgotten(kind, report_id, remote, is_tracked=bool(in_index))


def _published_to(session: Session, file: str) -> str | None:
    published = read_published(session.archive)
    if file in published.records:
        return published.remote
    # An older release's note of what it published may be gone, where a fetch has seen the branch.
    fetched = {remote: f"refs/remotes/{remote}/{BRANCH}:{file}" for remote in session.remotes}
    return next((r for r, name in fetched.items() if session.git.ask("rev-parse", name)), None)
