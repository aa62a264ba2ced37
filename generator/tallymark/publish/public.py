"""The archive as a remote may see it. Every way of publishing collects and builds through this."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from tallymark.archive.entry import Entry
from tallymark.archive.holding import Held, held_back
from tallymark.archive.notes import BuildNotes, write_notes
from tallymark.collect import Collected, collect
from tallymark.core.errors import UsageError
from tallymark.core.record import KINDS
from tallymark.core.redaction.scrubber import holds_secret
from tallymark.core.wording import counted, listed
from tallymark.git.remote_refs import RemoteRefs, as_last_fetched
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace
from tallymark.startup import open_session

ALL = "all"
HAS_A_SECRET = "it holds what looks like a secret, so --include does not send it"


class PublicView:
    """Hides the records that are held back, so that no baseline, page or index can meet them."""

    def __init__(self, session: Session, remote: RemoteRefs, include: Collection[str]) -> None:
        self.session = session.for_audience(remote)
        self.held: Held = {}
        self._remote = remote
        self._sends_all = ALL in include
        self._included = {_id_of(session, name) for name in include if name != ALL}
        self._secret: dict[str, bool] = {}

    def collect(self) -> Collected:
        session = self.session
        self.refresh()
        # Rows from private sources are absent from this run, which must not read as their loss.
        reckonings = session.archive.entries("reckoning")
        session.archive.hidden |= {e.id for e in reckonings if has_private_rows(e)}
        collected = collect(session)
        self.refresh()
        # The notes of a build name plans too.
        is_pushed = session.head and not self._remote.lacking(session.git, [session.head])
        if not (session.settings.collect and is_pushed):
            write_notes(session.archive, BuildNotes())
        return collected

    def refresh(self) -> None:
        """Applies the rule anew, after records were added."""
        archive = self.session.archive
        archive.hidden = set()
        entries = [entry for kind in KINDS for entry in archive.entries(kind)]
        published = self.session.seen_by(self._remote)
        waiting = [entry for entry in entries if entry.id not in published]
        chosen = {entry.id for entry in waiting} if self._sends_all else self._included
        secrets = {entry.id: [HAS_A_SECRET] for entry in waiting if self._holds_secret(entry)}
        others = [entry for entry in waiting if entry.id not in secrets]
        released = published | (chosen - secrets.keys())
        self.held = held_back(others, released, self.session.git, self._remote) | secrets
        stored = {name for kind in KINDS for name in archive.ids(kind)}
        damaged = stored - {entry.id for entry in entries} - published
        archive.hidden = damaged | self.held.keys()

    def warnings(self) -> list[str]:
        if not (names := sorted(self.session.left_out)):
            return []
        return [f"left out, as only what is committed is published: {listed(names, 5)}"]

    def _holds_secret(self, entry: Entry) -> bool:
        archive = self.session.archive
        if entry.id not in self._secret and entry.id not in archive.stored_now:
            self._secret[entry.id] = holds_secret(archive.path_of(entry).read_bytes())
        return self._secret.get(entry.id, False)


@contextmanager
def public_view(
    session: Session, remote: RemoteRefs, include: Collection[str] = ()
) -> Iterator[PublicView]:
    """Keeps other runs from the archive, whose pages are the public ones until it ends."""
    with session.archive.locked():
        view = PublicView(session, remote, include)
        try:
            yield view
        finally:
            session.archive.hidden = set()
            session.write_pages()


@contextmanager
def deploying(workspace: Workspace, remote: str) -> Iterator[tuple[Session, list[str], list[str]]]:
    """For `mkdocs gh-deploy`: the session to build from, its warnings, and what is held back."""
    session = open_session(workspace, in_a_build=True)
    refs = as_last_fetched(session.git, remote)
    with public_view(session, refs) as view:
        failures = [str(failure) for failure in view.collect().failures]
        yield view.session, failures, [*view.warnings(), *held_lines(view.held)]


def held_lines(held: Held) -> list[str]:
    """The reports under their reasons, since many often share one."""
    by_reason: dict[str, list[str]] = {}
    for report_id, reasons in sorted(held.items()):
        by_reason.setdefault("; ".join(reasons), []).append(report_id)
    lines = [f"Held back {counted(len(held), 'report')}."] if held else []
    for reason, ids in by_reason.items():
        lines += [f"  Because {reason}:", *(f"    {name}" for name in ids)]
    return lines


def has_private_rows(entry: Entry) -> bool:
    sources = entry.provenance.private if entry.provenance else ()
    return any(source.kind in ("document", "ticket") for source in sources)


def _id_of(session: Session, name: str) -> str:
    ids = [each for kind in KINDS for each in session.archive.ids(kind)]
    found = [each for each in ids if name in (each, each.rpartition("-")[2])]
    if len(found) != 1:
        raise UsageError(
            f"`{name}` names {'several reports' if found else 'no report'} in the archive",
            remedy="Give --include an id that `tallymark publish --dry-run` lists, or `all`.",
        )
    return found[0]
