"""The shell commands that print the counts of hotspots again."""

from collections.abc import Iterable
from typing import NamedTuple

from tallymark.core.escaping import shell
from tallymark.evidence.file_kinds import (
    folder_of,
)
from tallymark.reports.reflection.sections.commands import (
    LOG,
    lines_of,
    matching,
    pathspec,
    pattern_in,
)
from tallymark.reports.reflection.sections.evidence import (
    LISTING,
)
from tallymark.reports.reflection.sections.hotspots.places import MOST_FILES_IN_A_COMMIT, Place
from tallymark.reports.reflection.sections.tally import FIX_WORDS

# A line that begins with a slash is a subject, since no path does.
_SUBJECTS = (
    "LC_ALL=C awk 'function out() {{if (n {}) print s}} "
    "/^\\// {{out(); s = $0; n = 0; next}} length {{n++}} END {{out()}}'"
)


def pathspecs(names: Iterable[str]) -> str:
    return "".join(f" {pathspec(name)}" for name in sorted(names))


def pathspecs_in(folder: str, place: Place, changed: set[str]) -> str:
    """A pattern less the files that were left out or moved away, as that is far shorter."""
    inside = {name for name in place.names if f"{folder_of(name)}/" == folder}
    others = sorted(name for name in changed - inside if f"{folder_of(name)}/" == folder)
    excluded = "".join(f" {shell(f':(exclude,literal){name}')}" for name in others)
    return f" {pattern_in(folder[:-1], '*')}{pathspecs(place.names - inside)}{excluded}"


class Commands(NamedTuple):
    head: str
    since: int

    def subjects(self, paths: str, size: str = f"&& n <= {MOST_FILES_IN_A_COMMIT}") -> str:
        options = f"--no-merges --full-history --full-diff --root --name-only {' '.join(LISTING)}"
        listing = f"{LOG} {options} --no-follow --format=/%s --max-age={self.since} {self.head} --"
        return f"{listing}{paths} | {_SUBJECTS.format(size)}"

    def commits(self, paths: str) -> str:
        return lines_of(self.subjects(paths))

    def fixes(self, paths: str) -> str:
        return matching(self.subjects(paths), "wE", FIX_WORDS)
