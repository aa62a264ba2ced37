"""The tests' page: its lists as Markdown, and every history as data for its script."""

import json
from collections.abc import Mapping, Sequence

from tallymark.archive.entry import Entry
from tallymark.archive.store import Archive
from tallymark.pages.histories.cases import (
    LISTINGS,
    RECENT_RUNS,
    CaseHistory,
    case_histories,
    latest_rows,
)
from tallymark.render.forge import file_url
from tallymark.render.templates import render
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reckoning.model.row import Row

_MOST_LISTED = 10


def render_tests(archive: Archive, runs: Sequence[Entry], *, is_local: bool) -> tuple[str, str]:
    """The page and its data. `is_local` where `publish` would hold one of the runs back."""
    rows = latest_rows(archive, runs) if runs else {}
    cases = case_histories(archive, runs, rows) if runs else []
    listed = {
        name: sorted(filter(listing.has, cases), key=listing.first_by)
        for name, listing in LISTINGS.items()
    }
    text = render(
        "archive/tests.md.j2",
        runs=runs,
        present=sum(case.row is not None for case in cases),
        local=is_local,
        listings=LISTINGS,
        listed=listed,
        most=_MOST_LISTED,
        recent=RECENT_RUNS,
    )
    data = _data(archive.load(runs[-1], Reckoning), cases, rows, listed) if cases else None
    # A script, since a page that is opened as a file may fetch nothing.
    return text, f"window.tallymarkTests = {json.dumps(data, separators=(',', ':'))};\n"


def _data(
    latest: Reckoning,
    cases: list[CaseHistory],
    rows: Mapping[str, Row],
    listed: Mapping[str, list[CaseHistory]],
) -> dict[str, object]:
    """What many tests share stands once, and is named by its place."""
    histories = {id(case.stretches): case.stretches for case in cases}
    history_at = {key: n for n, key in enumerate(histories)}
    case_at = {case.id: n for n, case in enumerate(cases)}
    paths = {case.row.path for case in cases if case.row and case.row.path}
    cited = {each for case in cases if case.row for each in case.row.cited if each in rows}
    promises = [
        rows[each] for each in sorted(cited) if rows[each].entity not in ("case", "surface")
    ]
    promise_at = {row.id: n for n, row in enumerate(promises)}

    def described(case: CaseHistory) -> dict[str, object]:
        known = {"id": case.id, "anchor": case.anchor, "history": history_at[id(case.stretches)]}
        if not (row := case.row):
            return known | {"gone": True}
        details = {
            "since": str(case.since) if row.status != "pass" else None,
            "reason": row.reason,
            "path": row.path,
            "line": row.line,
            "seconds": row.seconds,
            "promises": [promise_at[each] for each in row.cited if each in promise_at],
        }
        return known | {key: value for key, value in details.items() if value}

    return {
        "runs": [[run.id, str(run.date), ", ".join(run.highlights.flags)] for run in cases[0].runs],
        "histories": [
            [[len(places), *(state or ())] for state, places in each] for each in histories.values()
        ],
        # Each address lacks only its line's number.
        "files": [[path, file_url(latest, path, 1).removesuffix("1")] for path in sorted(paths)],
        "promises": [[row.id, row.title, row.class_, row.anchor] for row in promises],
        "lists": [
            [name, LISTINGS[name].title, [case_at[case.id] for case in each]]
            for name, each in listed.items()
        ],
        "tests": [described(case) for case in cases],
    }
