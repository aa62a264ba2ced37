"""Follows one file back through its renames, with its size before and after each commit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.wording import shortened
from tallymark.evidence.history import FileHistory, Touch, date_of
from tallymark.git.history import is_partial, local_day
from tallymark.git.run import Git, GitError

LINK_MODE = "120000"
_LOG = ("log", "-z", "--raw", "--no-abbrev", "--date=raw", "--format=%H%x09%ad%x09%s")
# Few enough names for any system's command line.
_BLOBS_AT_ONCE = 400


@dataclass
class _Entry:
    header: str
    mode: str
    blobs: tuple[str, str]
    status: str
    paths: list[str]
    added: int | None = None
    removed: int | None = None


def read_file_history(git: Git, head: str, path: str, blob: str, links: list[str]) -> FileHistory:
    scrub = Scrubber()
    followed = _entries(git, head, path, "--follow", "--numstat", "--no-textconv")
    entries = followed
    if followed is None:
        # A partial clone lacks old contents, and without them git can only list the commits.
        entries = _entries(git, head, path, "--no-renames", "--no-merges", "--full-history")
    sizes = _line_counts(git, {blob, *(name for entry in followed or () for name in entry.blobs)})
    touches = None if entries is None else [_touch(entry, sizes, scrub) for entry in entries]
    since = git.text("rev-list", "--count", f"{touches[0].commit}..{head}", "--") if touches else ""
    return FileHistory(
        path=scrub(path),
        links=links,
        lines=sizes.get(blob),
        committed=True,
        touches=touches,
        commits_since=int(since) if since else None,
        complete=followed is not None,
    )


def _entries(git: Git, head: str, path: str, *options: str) -> list[_Entry] | None:
    try:
        output = git.run(*_LOG, *options, head, "--", f":(literal){path}")
    except GitError:
        if is_partial(git):
            return None
        raise
    return _parse(iter(output.decode("utf-8", "replace").split("\0")))


def _parse(fields: Iterator[str]) -> list[_Entry]:
    """Each commit is a header, a raw line with its paths, and maybe a line of numbers."""
    entries: dict[str, _Entry] = {}
    header = ""
    for field in fields:
        if field.startswith(("\n:", ":")):
            _, mode, old, new, status = field.split()
            paths = [next(fields) for _ in range(2 if status[0] in "RC" else 1)]
            entries.setdefault(header, _Entry(header, mode, (old, new), status[0], paths))
        elif len(field.partition("\t")[0]) >= 40:
            header = field
        elif field:
            added, removed, path = field.split("\t", 2)
            if not path:  # A rename's two paths follow.
                next(fields), next(fields)
            if added != "-":
                entries[header].added, entries[header].removed = int(added), int(removed)
    return list(entries.values())


def _line_counts(git: Git, blobs: Iterable[str]) -> dict[str, int]:
    """Empty where a partial clone lacks any. The name of no blob, all zeros, has 0 lines."""
    sizes = dict.fromkeys(blobs, 0)
    names = [name for name in sizes if name.strip("0")]
    for start in range(0, len(names), _BLOBS_AT_ONCE):
        some = names[start : start + _BLOBS_AT_ONCE]
        counts = git.ask("grep", "-a", "-c", "-G", "-e", "", *some, "--")
        # Git also fails when every one is empty.
        if counts is None and git.ask("show", "--no-textconv", *some, "--") is None:
            return {}
        for name, _, count in (line.partition(":") for line in (counts or "").splitlines()):
            sizes[name] = int(count)
    return sizes


def _touch(entry: _Entry, sizes: dict[str, int], scrub: Scrubber) -> Touch:
    commit, date, subject = entry.header.split("\t", 2)
    return Touch(
        commit=commit,
        date=date_of(local_day(date.encode())),
        subject=shortened(scrub(subject), 100),
        path=scrub(entry.paths[-1]),
        copied_from=scrub(entry.paths[0]) if entry.status == "C" else None,
        is_link=entry.mode == LINK_MODE,
        added=entry.added,
        removed=entry.removed,
        lines_before=sizes.get(entry.blobs[0]),
        lines_after=sizes.get(entry.blobs[1]),
    )
