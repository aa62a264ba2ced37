"""Hotspots: the files and folders that the recent commits, and the recent fixes, changed most."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tallymark.core.escaping import shell
from tallymark.core.wording import counted, listed
from tallymark.evidence.file_kinds import (
    FOREIGN_FOLDERS,
    base_name,
    folder_of,
    is_source,
    is_test,
    stem,
    tested_stem,
)
from tallymark.reports.reflection.model.hotspots import Hotspot, HotspotTests, HotspotWindow
from tallymark.reports.reflection.model.record import Parts
from tallymark.reports.reflection.sections.commands import (
    LOG,
    lines_of,
    matching,
    pathspec,
    pattern_in,
)
from tallymark.reports.reflection.sections.evidence import (
    LISTING,
    RECENT_DAYS,
    Evidence,
    RecentWork,
    Verdicts,
)
from tallymark.reports.reflection.sections.section import (
    SHALLOW,
    Category,
    Fact,
    Section,
    readable,
    share,
    too_few_commits,
)
from tallymark.reports.reflection.sections.tally import FIX_WORD, FIX_WORDS

MOST_FILES_IN_A_COMMIT = 50
FEWEST_FIXES = 5

_MOST = {"file": 10, "folder": 5}
_NAMED = 5
# Lock files, changelogs and what tools write. They change with the work, and are not the work.
_BY_PRODUCT = re.compile(
    r".*[.-]lock(\.json|\.ya?ml|\.hcl|b|file)?|npm-shrinkwrap\.json|go(\.work)?\.sum"
    r"|package\.resolved|(change(log|s)|history|news|authors|contributors)(\.(md|rst|txt|adoc))?"
    r"|.*(\.min\.(js|css)|\.(js|css)\.map|\.snap|\.pb\.\w+|_pb2\w*\.pyi?|\.g\.dart"
    r"|[._](gen|generated)\.\w+)",
    re.IGNORECASE,
)
_BY_PRODUCT_FOLDERS = FOREIGN_FOLDERS | {"generated", "__generated__", "__snapshots__"}
_CHANGE_NOTES = re.compile(r"(.*/)?(\.changeset|changelog(\.d|s)?|newsfragments)/.*")
_NAMED_BY_FOLDER = frozenset({"__init__", "index", "mod"})
# A line that begins with a slash is a subject, since no path does.
_SUBJECTS = (
    "LC_ALL=C awk 'function out() {{if (n {}) print s}} "
    "/^\\// {{out(); s = $0; n = 0; next}} length {{n++}} END {{out()}}'"
)


@dataclass
class _Place:
    """A file or a folder, and the commits that changed it, by their numbers."""

    commits: set[int] = field(default_factory=set)
    fixes: set[int] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    """The paths under which they changed it."""


def _count(found: Evidence) -> Section:
    if found.shallow or not found.head:
        # The commit at which history is cut seems to have written every file.
        return Section(refusal=SHALLOW if found.shallow else too_few_commits(0))
    work, verdicts = found.recent(), found.verdicts()
    sizes = [len(commit.files) for commit in work.commits]
    usual = {number for number, size in enumerate(sizes) if 0 < size <= MOST_FILES_IN_A_COMMIT}
    fixes = {n for n in usual if FIX_WORD.search(work.commits[n].subject.encode().lower())}
    files = _files(work, usual, fixes)
    changed = {name for commit in work.commits for name in commit.files}
    folders = _folders(files, work.present)
    files = {path: place for path, place in files.items() if path in work.present}
    commands = _Commands(found.head, work.since)

    def hotspot(path: str, kind: Literal["file", "folder"], place: _Place) -> Hotspot:
        paths = _paths(place.names) if kind == "file" else _paths_in(path, place, changed)
        return Hotspot(
            path=readable(path),
            kind=kind,
            commits=len(place.commits),
            fixes=len(place.fixes),
            earlier_paths=sorted(map(readable, place.names - {path})) if kind == "file" else [],
            tests=_tests(path, verdicts) if verdicts and kind == "file" else None,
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
        reproduce["hotspot_fixes"] = commands.fixes(_paths(names))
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


def _files(work: RecentWork, usual: set[int], fixes: set[int]) -> dict[str, _Place]:
    """Each file by its latest path. A path that is in use again keeps its commits."""
    became: dict[str, str] = {}
    for old, new in work.renames:
        became.setdefault(old, became.get(new, new))
    latest = {old: new for old, new in became.items() if old not in work.present}
    files: defaultdict[str, _Place] = defaultdict(_Place)
    for number in usual:
        for name in work.commits[number].files:
            place = files[latest.get(name, name)]
            place.commits.add(number)
            place.names.add(name)
    for place in files.values():
        place.fixes = place.commits & fixes
    return {p: files[p] for p in files if p not in work.generated and not _is_by_product(p)}


def _is_by_product(path: str) -> bool:
    *folders, name = path.split("/")
    is_note = bool(_CHANGE_NOTES.fullmatch(path)) and not is_source(path)
    return (
        is_note or bool(_BY_PRODUCT.fullmatch(name)) or not _BY_PRODUCT_FOLDERS.isdisjoint(folders)
    )


def _folders(files: dict[str, _Place], present: Collection[str]) -> dict[str, _Place]:
    """A folder has the commits of the files that lie, or lay, directly in it."""
    existing = {folder_of(path) for path in present} - {""}
    folders: defaultdict[str, _Place] = defaultdict(_Place)
    for path, place in files.items():
        if folder_of(path) in existing:
            folder = folders[f"{folder_of(path)}/"]
            folder.commits |= place.commits
            folder.fixes |= place.fixes
            folder.names |= place.names
    return folders


def _ranked(places: dict[str, _Place]) -> list[str]:
    return sorted(places, key=lambda p: (-len(places[p].fixes), -len(places[p].commits), p))


def _busiest(places: dict[str, _Place], kind: str) -> list[str]:
    """Those with the most fixes, and those with the most commits. One commit makes no hotspot."""
    ranked = [path for path in _ranked(places) if len(places[path].commits) > 1]
    by_commits = sorted(ranked, key=lambda path: -len(places[path].commits))
    chosen = {*ranked[: _MOST[kind]], *by_commits[: _MOST[kind]]}
    return [path for path in ranked if path in chosen]


def _most_fixed_code(files: dict[str, _Place]) -> list[str]:
    """A fix takes its tests and its documents along, so the finding names neither."""
    fixed = [path for path in _ranked(files) if len(files[path].fixes) > 1]
    return ([path for path in fixed if is_source(path) and not is_test(path)] or fixed)[:_NAMED]


def _tests(path: str, verdicts: Verdicts) -> HotspotTests | None:
    """The cases of the file itself, or of the test files that are named after it."""
    folder = folder_of(path)
    name = (base_name(folder) if stem(path) in _NAMED_BY_FOLDER else stem(path)).lower()
    namesakes = [t for t in verdicts.by_file if is_source(path) and tested_stem(t) == name]
    beside = [test for test in namesakes if folder_of(test) == folder]
    # A Go test lies beside its code. Elsewhere, folders of tests often mirror those of the code.
    mirrored = [test for test in namesakes if base_name(folder_of(test)) == base_name(folder)]
    tests = beside if path.endswith(".go") else beside or mirrored or namesakes
    tests = [path] if path in verdicts.by_file else sorted(tests)
    if not tests:
        return None
    cases, unmeasured = (sum(verdicts.by_file[test][n] for test in tests) for n in (0, 1))
    return HotspotTests(files=tests, cases=cases, unmeasured=unmeasured)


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
        size = max(share(tests.unmeasured, tests.cases) for tests in unmeasured.values())
        yield Fact("Hotspots with no verdict", text, size, window.until)


def _paths(names: Iterable[str]) -> str:
    return "".join(f" {pathspec(name)}" for name in sorted(names))


def _paths_in(folder: str, place: _Place, changed: set[str]) -> str:
    """A pattern less the files that were left out or moved away, as that is far shorter."""
    inside = {name for name in place.names if f"{folder_of(name)}/" == folder}
    others = sorted(name for name in changed - inside if f"{folder_of(name)}/" == folder)
    excluded = "".join(f" {shell(f':(exclude,literal){name}')}" for name in others)
    return f" {pattern_in(folder[:-1], '*')}{_paths(place.names - inside)}{excluded}"


class _Commands(NamedTuple):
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


CATEGORY = Category(
    "hotspots",
    "Where rework lands",
    ("recent_commits", "recent_fixes", "bulk_commits", "hotspot_fixes"),
    _count,
)
