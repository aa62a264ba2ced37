"""Hotspots: the files and folders that the recent commits, and the recent fixes, changed most."""

from collections.abc import Iterator
from typing import Literal

from tallymark.core.wording import counted, listed
from tallymark.evidence.file_kinds import (
    is_source,
    is_test,
)
from tallymark.reports.reflection.model.hotspots import Hotspot, HotspotWindow
from tallymark.reports.reflection.model.record import Parts
from tallymark.reports.reflection.sections.commands import (
    lines_of,
)
from tallymark.reports.reflection.sections.evidence import (
    RECENT_DAYS,
    Evidence,
)
from tallymark.reports.reflection.sections.hotspots.commands import (
    Commands,
    pathspecs,
    pathspecs_in,
)
from tallymark.reports.reflection.sections.hotspots.places import (
    MOST_FILES_IN_A_COMMIT,
    Place,
    files_changed,
    folders_changed,
)
from tallymark.reports.reflection.sections.hotspots.verdicts import tests_of
from tallymark.reports.reflection.sections.section import (
    SHALLOW,
    Category,
    Fact,
    Section,
    readable,
    share,
    too_few_commits,
)
from tallymark.reports.reflection.sections.tally import FIX_WORD

FEWEST_FIXES = 5

_MOST = {"file": 10, "folder": 5}
_NAMED = 5


def _count(found: Evidence) -> Section:
    if found.shallow or not found.head:
        # The commit at which history is cut seems to have written every file.
        return Section(refusal=SHALLOW if found.shallow else too_few_commits(0))
    work, verdicts = found.recent(), found.verdicts()
    sizes = [len(commit.files) for commit in work.commits]
    usual = {number for number, size in enumerate(sizes) if 0 < size <= MOST_FILES_IN_A_COMMIT}
    fixes = {n for n in usual if FIX_WORD.search(work.commits[n].subject.encode().lower())}
    files = files_changed(work, usual, fixes)
    changed = {name for commit in work.commits for name in commit.files}
    folders = folders_changed(files, work.present)
    files = {path: place for path, place in files.items() if path in work.present}
    commands = Commands(found.head, work.since)

    def hotspot(path: str, kind: Literal["file", "folder"], place: Place) -> Hotspot:
        paths = pathspecs(place.names) if kind == "file" else pathspecs_in(path, place, changed)
        return Hotspot(
            path=readable(path),
            kind=kind,
            commits=len(place.commits),
            fixes=len(place.fixes),
            earlier_paths=sorted(map(readable, place.names - {path})) if kind == "file" else [],
            tests=tests_of(path, verdicts) if verdicts and kind == "file" else None,
            reproduce={"commits": commands.commits(paths), "fixes": commands.fixes(paths)},
        )

    named = _most_fixed_code(files)
    shown = _ranked({path: files[path] for path in {*_busiest(files, "file"), *named}})
    hotspots = [hotspot(path, "file", files[path]) for path in shown]
    hotspots += [hotspot(path, "folder", folders[path]) for path in _busiest(folders, "folder")]
    counts = {
        "recent_commits": len(usual),
        "recent_fixes": len(fixes),
        "bulk_commits": sum(size > MOST_FILES_IN_A_COMMIT for size in sizes),
        "hotspot_fixes": len({number for path in named for number in files[path].fixes}),
    }
    reproduce = {
        "recent_commits": commands.commits(""),
        "recent_fixes": commands.fixes(""),
        "bulk_commits": lines_of(commands.subjects("", f"> {MOST_FILES_IN_A_COMMIT}")),
    }
    if named:
        names = {name for path in named for name in files[path].names}
        reproduce["hotspot_fixes"] = commands.fixes(pathspecs(names))
    window = HotspotWindow(
        days=RECENT_DAYS,
        until=work.until,
        bulk=MOST_FILES_IN_A_COMMIT,
        renames_unread=work.renames_unread,
        most_fixed=list(map(readable, named)),
        reckoning=verdicts.reckoning if verdicts and any(h.tests for h in hotspots) else None,
    )
    refusal = too_few_commits(len(usual), f" in the {RECENT_DAYS} days up to this one")
    findings = [] if refusal else list(_findings(hotspots, window, counts))
    parts = Parts(hotspots=hotspots, hotspot_window=window)
    return Section(counts, reproduce, findings, refusal, parts)


def _ranked(places: dict[str, Place]) -> list[str]:
    return sorted(places, key=lambda p: (-len(places[p].fixes), -len(places[p].commits), p))


def _busiest(places: dict[str, Place], kind: str) -> list[str]:
    """Those with the most fixes, and those with the most commits. One commit makes no hotspot."""
    ranked = [path for path in _ranked(places) if len(places[path].commits) > 1]
    by_commits = sorted(ranked, key=lambda path: -len(places[path].commits))
    chosen = {*ranked[: _MOST[kind]], *by_commits[: _MOST[kind]]}
    return [path for path in ranked if path in chosen]


def _most_fixed_code(files: dict[str, Place]) -> list[str]:
    """A fix takes its tests and its documents along, so the finding names neither."""
    fixed = [path for path in _ranked(files) if len(files[path].fixes) > 1]
    return ([path for path in fixed if is_source(path) and not is_test(path)] or fixed)[:_NAMED]


def _findings(
    hotspots: list[Hotspot], window: HotspotWindow, counts: dict[str, int]
) -> Iterator[Fact]:
    part, fixes, named = counts["hotspot_fixes"], counts["recent_fixes"], window.most_fixed
    if named and fixes >= FEWEST_FIXES:
        each = [f"{h.path} ({h.fixes:,})" for h in hotspots if h.path in named]
        text = (
            f"{counted(len(named), 'file is', 'files are')} in {part:,} of the {fixes:,} fix "
            f"commits of the {window.days} days to {window.until}: {listed(each, 3)}."
        )
        yield Fact("Most fixed files", text, share(part, fixes), window.until)
    tested = {h.path: h.tests for h in hotspots if h.tests and h.path in named}
    if unmeasured := {path: tests for path, tests in tested.items() if tests.unmeasured}:
        each = [f"{t.unmeasured:,} of {t.cases:,} for {path}" for path, t in unmeasured.items()]
        text = f"In the last reckoning, tests of hotspots gave no verdict: {listed(each, 3)}."
        most = max(share(tests.unmeasured, tests.cases) for tests in unmeasured.values())
        yield Fact("Hotspots with no verdict", text, most * share(part, fixes), window.until)


CATEGORY = Category(
    "hotspots",
    "Where rework lands",
    ("recent_commits", "recent_fixes", "bulk_commits", "hotspot_fixes"),
    _count,
)
