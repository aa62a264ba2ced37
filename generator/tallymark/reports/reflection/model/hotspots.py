"""The stored form of where recent commits and fixes landed."""

import datetime as dt
from typing import Literal

from tallymark.core.parts import Part


class HotspotTests(Part):
    """The cases of the last reckoning that are in a file, or in test files named after it."""

    files: list[str]
    cases: int
    unmeasured: int


class Hotspot(Part):
    path: str
    """A folder's ends in a slash, and stands for the files directly in it."""
    kind: Literal["file", "folder"]
    commits: int
    fixes: int
    """Commits with a word such as `fix` in the subject."""
    earlier_paths: list[str]
    tests: HotspotTests | None
    """Null where none is known."""
    reproduce: dict[str, str]


class HotspotWindow(Part):
    days: int
    until: dt.date | None
    bulk: int
    """A commit that changes more files than this is left out."""
    renames_unread: int
    """Commits in which only unedited files were followed, as git cannot read a file's contents."""
    most_fixed: list[str]
    """The files whose fixes `counts.hotspot_fixes` counts."""
    reckoning: str | None
    """The id of the one that the tests are from."""
