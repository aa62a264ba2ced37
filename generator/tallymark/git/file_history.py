"""Follows one file back through its renames, with its size before and after each commit."""

from collections.abc import Iterable

from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.wording import shortened
from tallymark.evidence.history import FileHistory, Touch, date_of
from tallymark.git.history import local_day
from tallymark.git.log import COUNTED, RAW, LogEntry, read_log
from tallymark.git.run import Git, GitError

LINK_MODE = "120000"
# Few enough names for any system's command line.
_BLOBS_AT_ONCE = 400


def read_file_history(git: Git, head: str, path: str, blob: str, links: list[str]) -> FileHistory:
    scrub = Scrubber()
    followed = _entries(git, head, path, "--follow", *COUNTED)
    entries = followed
    if followed is None:
        # Without the old contents, as in a partial clone, git can only list the commits.
        entries = _entries(git, head, path, *RAW, "--no-renames", "--no-merges", "--full-history")
    blobs = (name for entry in followed or () for name in entry.changes[0].blobs)
    sizes = _line_counts(git, {blob, *blobs})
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
        blank=blob in sizes and git.ask("grep", "-aqG", "-e", "[^[:space:]]", blob, "--") is None,
    )


def _entries(git: Git, head: str, path: str, *options: str) -> list[LogEntry] | None:
    try:
        return [e for e in read_log(git, *options, head, "--", f":(literal){path}") if e.changes]
    except GitError:
        return None


def _line_counts(git: Git, blobs: Iterable[str]) -> dict[str, int]:
    """Empty where git cannot read one. The name of no blob, all zeros, has 0 lines."""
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


def _touch(entry: LogEntry, sizes: dict[str, int], scrub: Scrubber) -> Touch:
    change = entry.changes[0]
    return Touch(
        commit=entry.name,
        date=date_of(local_day(entry.authored)),
        subject=shortened(scrub(entry.subject), 100),
        path=scrub(change.path),
        copied_from=scrub(change.old_path) if change.status == "C" else None,
        is_link=change.mode == LINK_MODE,
        added=change.added,
        removed=change.removed,
        lines_before=sizes.get(change.blobs[0]),
        lines_after=sizes.get(change.blobs[1]),
    )
