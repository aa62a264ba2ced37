"""The cost of a tracker's issues to a build, in which each has a page."""

import json

from benchmarks.speed import inputs
from benchmarks.speed.measure import Row, from_nothing, side_by_side

_SITE = "site_name: Shop\ntheme: tallymark\nplugins: [search, tallymark: {issues: [issues.json]}]\n"


def _project(issues: int) -> dict[str, str]:
    export = [
        {"number": n, "title": inputs.words(n, 6), "body": inputs.words(-n, 60), "state": "OPEN"}
        for n in range(1, issues + 1)
    ]
    return {"mkdocs.yml": _SITE, "docs/index.md": "# Shop\n", "issues.json": json.dumps(export)}


def many_issues() -> list[Row]:
    folders = [inputs.repository(f"issues-{size}", _project(size)) for size in (500, 5000)]
    jobs = [from_nothing(each, "build", "--archive", ".tallymark/archive") for each in folders]
    few, many = side_by_side(*jobs, goes=3)
    pages = len(list(folders[1].glob("site/**/tickets/GH-*/index.html")))
    return [
        Row(
            "`build` with 5,000 issues",
            "at most 3 times 500 issues, with each ticket's address kept",
            f"{many.over(few):.1f} times ({many}, {few}), {pages:,} ticket pages",
            many.over(few) <= 3 and pages == 5000,
        )
    ]
