"""Prints the table of speeds. Name rows to run only those: `make bench ROWS="reflect start"`."""

import compileall
import shutil
import sys

import tallymark
from benchmarks.speed import (
    archives,
    growth,
    plans,
    portfolio,
    reckonings,
    reflection,
    reports,
    review,
    tickets,
    unchanged,
)

ROWS = {
    measure.__name__: measure
    for measure in (
        *(reports.start, reports.reflect, reflection.onefetch, reports.history),
        *(reckonings.converter, reports.reckon, reports.cases, reports.join, reckonings.networkx),
        *(review.source_index, review.review, reports.prospect, plans.open_plans, plans.brackets),
        *(unchanged.unchanged, tickets.many_issues, archives.rebuild, archives.year),
        *(portfolio.portfolio, growth.growth),
    )
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(ROWS):
        sys.exit(f"No row is called {', '.join(sorted(unknown))}. The rows: {', '.join(ROWS)}.")
    if lacking := [program for program in ("time", "npm", "onefetch") if not shutil.which(program)]:
        sys.exit(f"The benchmarks need these programs: {', '.join(lacking)}.")
    # As pip does when it installs, whatever PYTHONDONTWRITEBYTECODE says.
    compileall.compile_dir(tallymark.__path__[0], quiet=1)
    print("| Work | Target | Measured | Met |\n|---|---|---|---|")
    for name in names or ROWS:
        for row in ROWS[name]():
            met = "yes" if row.met else "**no**"
            print(f"| {row.work} | {row.target} | {row.measured} | {met} |", flush=True)


main(sys.argv[1:])
