"""Which reckonings of a line do not speak for the whole project, and why."""

from collections.abc import Sequence

from tallymark.archive.entry import Entry

STALE, PARTIAL, SHORT = "stale", "partial", "far fewer tests"

# A smaller suite that lasts for this many runs is the project's new size.
_RUNS_COMPARED = 5


def caveats_of(line: Sequence[Entry]) -> dict[str, list[str]]:
    """By id, for the runs that have any."""
    sizes = [run.highlights.ran for run in line]
    found = {}
    for place, run in enumerate(line):
        is_partial = run.highlights.partial
        applies = {
            STALE: run.highlights.stale,
            PARTIAL: is_partial,
            SHORT: not is_partial and _is_short(sizes, place),
        }
        if words := [word for word, holds in applies.items() if holds]:
            found[run.id] = words
    return found


def _is_short(sizes: Sequence[int], place: int) -> bool:
    """Where the tests' source cannot be read, only its size tells that a run was of a few tests."""
    before = sizes[max(0, place - _RUNS_COMPARED) : place]
    after = sizes[place + 1 : place + 1 + _RUNS_COMPARED]
    has_lasted = len(after) == _RUNS_COMPARED and max(after) <= 2 * sizes[place]
    return max(before, default=0) > 2 * sizes[place] and not has_lasted
