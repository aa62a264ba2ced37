"""Prints the table of speeds. Name rows to run only those: `make bench ROWS="reflect start"`."""

import compileall
import shutil
import sys

import tallymark
from benchmarks.speed import archives, growth, reports

ROWS = {
    measure.__name__: measure
    for measure in (
        *(reports.reflect, reports.history, reports.reckon, reports.cases, reports.join),
        *(reports.prospect, archives.rebuild, archives.year, reports.start, growth.growth),
    )
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(ROWS):
        sys.exit(f"No row is called {', '.join(sorted(unknown))}. The rows: {', '.join(ROWS)}.")
    if lacking := [program for program in ("time", "npm") if not shutil.which(program)]:
        sys.exit(f"The benchmarks need these programs: {', '.join(lacking)}.")
    # As pip does when it installs, whatever PYTHONDONTWRITEBYTECODE says.
    compileall.compile_dir(tallymark.__path__[0], quiet=1)
    print("| Work | Target | Measured | Met |\n|---|---|---|---|")
    for name in names or ROWS:
        for row in ROWS[name]():
            met = "yes" if row.met else "**no**"
            print(f"| {row.work} | {row.target} | {row.measured} | {met} |", flush=True)


main(sys.argv[1:])
