"""The tests' page: its lists as Markdown, and every history as data for its script."""

from collections.abc import Mapping

from tallymark.archive.store import Archive
from tallymark.core.record import anchor
from tallymark.core.wording import shortened
from tallymark.pages.assets import data_script
from tallymark.pages.contents import Contents
from tallymark.pages.histories.cases import LISTINGS, RECENT_RUNS, CaseHistory, case_histories
from tallymark.render.forge import file_url
from tallymark.render.templates import render
from tallymark.reports.reckoning.model.record import Reckoning

_MOST_LISTED = 10
_LONGEST_TEXT = 300


def render_tests(archive: Archive, contents: Contents) -> tuple[str, str]:
    """The page and its data, for an archive that has a reckoning."""
    runs = contents.entries["reckoning"]
    cases = case_histories(archive, runs, contents.caveats)
    listed = {
        name: sorted(filter(listing.has, cases), key=listing.first_by)
        for name, listing in LISTINGS.items()
    }
    text = render(
        "archive/tests.md.j2",
        contents=contents,
        runs=runs,
        present=len(cases) - len(listed["gone"]),
        listings=LISTINGS,
        listed=listed,
        most=_MOST_LISTED,
        recent=RECENT_RUNS,
    )
    data = _data(archive.load(runs[-1], Reckoning), contents, cases, listed)
    return text, data_script("tests", data)


def _data(
    latest: Reckoning,
    contents: Contents,
    cases: list[CaseHistory],
    listed: Mapping[str, list[CaseHistory]],
) -> dict[str, object]:
    """What many tests share stands once, and is named by its place."""
    histories = {id(case.stretches): case for case in cases}
    history_at = {key: n for n, key in enumerate(histories)}
    case_at = {case.id: n for n, case in enumerate(cases)}
    rows = [case.row for case in cases]
    files = [row.file if row else "" for row in rows]
    file_at = {path: n for n, path in enumerate(dict.fromkeys(files))}
    promises = [row for row in latest.rows if row.entity not in ("case", "surface")]
    promise_at = {row.id: n for n, row in enumerate(promises)}

    def details(case: CaseHistory) -> dict[str, object]:
        state, row = case.state, case.row
        if not state:
            return {"gone": case.last_seen}
        found = {
            "since": state.status != "pass" and str(case.since),
            "reason": row and row.status == state.status and shortened(row.reason, _LONGEST_TEXT),
            "promises": row and [promise_at[each] for each in row.cited if each in promise_at],
        }
        return {key: value for key, value in found.items() if value}

    def is_plain(case: CaseHistory) -> bool:
        row = case.row
        is_pass = case.state is not None and case.state.status == "pass"
        return is_pass and not (row and any(edge.to in promise_at for edge in row.edges))

    return {
        "runs": [
            [run.page, str(run.date), ", ".join(contents.flags(run))]
            for run in contents.entries["reckoning"]
        ],
        "histories": [
            {
                "stretches": [[len(places), *(state or ())] for state, places in case.stretches],
                "now": case.now.runs[-1],
            }
            for case in histories.values()
        ],
        # Each address lacks only its line's number.
        "files": [[path, file_url(latest, path, 1).removesuffix("1")] for path in file_at],
        "promises": [
            [row.id, shortened(row.title, _LONGEST_TEXT), row.class_, row.anchor, row.entity]
            for row in promises
        ],
        "lists": [
            [name, LISTINGS[name].title, [case_at[case.id] for case in each]]
            for name, each in listed.items()
        ],
        "columns": {
            "id": list(case_at),
            "anchor": [anchor("row", name) for name in case_at],
            "history": [history_at[id(case.stretches)] for case in cases],
            "file": [file_at[path] for path in files],
            "line": [(row and row.line) or 0 for row in rows],
            "seconds": [row.seconds if row else 0 for row in rows],
        },
        "details": {n: details(case) for n, case in enumerate(cases) if not is_plain(case)},
    }
