"""The one rule on which records a remote may see."""

from collections.abc import Container, Iterator, Sequence

from tallymark.archive.entry import Entry
from tallymark.core.record import KINDS, PrivateKind
from tallymark.core.wording import listed
from tallymark.git.remote_refs import RemoteRefs
from tallymark.git.run import Git

Held = dict[str, list[str]]
"""Why each report is held back, by its id."""

_BECAUSE: dict[PrivateKind, str] = {
    "document": "it drew on a document that is not committed here: {}",
    "file": "it drew on uncommitted work: {}",
    "piped": "its plan was piped in",
    "ticket": "it drew on a tracker that the settings do not name: {}",
    "notes": "it drew on knowledge notes that are not committed here: {}",
    "answers": "it drew on answers that are not committed here: {}",
    "checkout": "it names another checkout: {}",
}


def held_back(
    entries: Sequence[Entry], released: Container[str], git: Git, remote: RemoteRefs | None
) -> Held:
    """`released` has the ids that are published, or that the user has chosen to send.
    With no remote, only private sources count: its own, and those of the reports that it names."""
    waiting = [entry for entry in entries if entry.id not in released]
    if remote is None:
        own = {entry.id: why for entry in waiting if (why := list(_own_sources(entry)))}
        drawing = ((entry, [name for name in _bases(entry) if name in own]) for entry in waiting)
        return {entry.id: [_drew_on(bases)] for entry, bases in drawing if bases} | own
    lacking = remote.lacking(git, {commit for entry in waiting for commit in _commits(entry)})
    held: Held = {}
    cleared: set[str] = set()
    # Each comes after those that it drew on, which are earlier or of an earlier kind.
    for entry in sorted(waiting, key=lambda e: (e.created, KINDS.index(e.kind), e.sequence)):
        why = [*_own_sources(entry), *_unpushed(entry, remote, lacking)]
        bases = [name for name in _bases(entry) if name not in released and name not in cleared]
        if bases and not why:
            why = [_drew_on(bases)]
        if why:
            held[entry.id] = why
        else:
            cleared.add(entry.id)
    return held


def _bases(entry: Entry) -> list[str]:
    return entry.provenance.reports if entry.provenance else []


def _drew_on(bases: list[str]) -> str:
    return f"it drew on a report that is held back: {listed(bases, 3)}"


def _own_sources(entry: Entry) -> Iterator[str]:
    sources = entry.provenance.private if entry.provenance else ()
    for kind, words in _BECAUSE.items():
        if names := [source.name for source in sources if source.kind == kind]:
            yield words.format(listed(names, 3))


def _unpushed(entry: Entry, remote: RemoteRefs, lacking: Container[str]) -> Iterator[str]:
    if entry.provenance is None:
        yield "an older release made it, so its sources are not known"
        return
    if entry.commit is None:
        yield "it is of no commit"
    if commits := [commit[:10] for commit in _commits(entry) if commit in lacking]:
        yield f"{remote.name} lacks the commit {listed(commits, 3)}"
    if branches := [name for name in entry.provenance.branches if name not in remote.branches]:
        yield f"{remote.name} lacks the branch {listed(branches, 3)}"


def _commits(entry: Entry) -> list[str]:
    others = entry.provenance.commits if entry.provenance else ()
    return [commit for commit in (entry.commit, *others) if commit]
