"""Puts the home page together."""

from tallymark.archive.cache import file_mark
from tallymark.archive.entry import Entry
from tallymark.archive.store import Archive
from tallymark.core.highlights import DENOMINATORS
from tallymark.core.record import KINDS
from tallymark.pages.contents import Contents
from tallymark.pages.home.standing import Standing
from tallymark.render.templates import render

_WEEK_DAYS = 7
_GRAVEST_FIRST = ("KILL", "HOLD", "PROCEED-WITH-CHANGES")


def render_home(archive: Archive, contents: Contents, tests_page: str) -> str:
    latest = contents.latest("reckoning")
    week_ago = _week_before(latest, contents) if latest else None
    return render(
        "archive/home.md.j2",
        contents=contents,
        kinds=KINDS,
        names=DENOMINATORS,
        tests_page=tests_page,
        standing=_standing(archive, latest, week_ago) if latest else None,
        runs={run.id: run for run in contents.newest_first},
        plans=_needing_attention(contents.open_plans),
    )


def _week_before(latest: Entry, contents: Contents) -> Entry | None:
    """The last whole run that is a week older, or the first in a younger archive."""
    whole = [run for run in contents.entries["reckoning"][:-1] if run.id not in contents.caveats]
    older = [run for run in whole if (latest.date - run.date).days >= _WEEK_DAYS]
    return next(iter(older[-1:] or whole[:1]), None)


def _standing(archive: Archive, latest: Entry, week_ago: Entry | None) -> Standing:
    """Kept, so that a new report of another kind loads neither a ledger nor its model."""
    basis = repr([(run.id, file_mark(archive.path_of(run))) for run in (latest, week_ago) if run])
    if kept := archive.cache.get("home/standing", basis):
        return Standing.model_validate_json(kept)
    from tallymark.pages.home.reading import read_standing

    standing = read_standing(archive, latest, week_ago)
    archive.cache.put("home/standing", basis, standing.model_dump_json().encode())
    return standing


def _needing_attention(plans: list[Entry]) -> list[Entry]:
    """By verdict, then by how many claims fail. Among equals the newest stay first."""
    return sorted(
        (plan for plan in plans if plan.highlights.verdict in _GRAVEST_FIRST),
        key=lambda p: (_GRAVEST_FIRST.index(p.highlights.verdict), -p.highlights.item_count),
    )
