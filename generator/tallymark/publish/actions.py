"""Tells GitHub Actions what a publish did, through the files that it names for that."""

import os
from pathlib import Path

from tallymark.archive.files import writing
from tallymark.core.redaction.scrubber import scrub
from tallymark.publish.run import Publication
from tallymark.render.templates import render

# GitHub drops a step's summary whole if it is any larger.
MOST_SUMMARY_BYTES = 1 << 20


def in_actions() -> bool:
    return bool(os.environ.get("GITHUB_OUTPUT"))


def tell_actions(publication: Publication) -> None:
    """Does nothing outside GitHub Actions."""
    # The workflow deploys on this word alone, so half a site never replaces a whole one.
    if in_actions() and not publication.dry_run:
        _append(Path(os.environ["GITHUB_OUTPUT"]), b"built=true\n")
    if name := os.environ.get("GITHUB_STEP_SUMMARY"):
        summary = Path(name)
        records = (report.record for report in publication.collected.reports)
        text = render(
            "publishing/summary.md.j2",
            tripped=publication.collected.tripped,
            failures=[scrub(str(failure)) for failure in publication.collected.failures],
            # The plans come last, since there can be so many that some are cut.
            records=sorted(
                (record for record in records if record.id not in publication.held),
                key=lambda record: record.kind == "prospect",
            ),
        )
        used = summary.stat().st_size if summary.is_file() else 0
        fitting = text.encode()[: max(0, MOST_SUMMARY_BYTES - used)]
        _append(summary, fitting[: fitting.rfind(b"\n") + 1])


def _append(path: Path, data: bytes) -> None:
    with writing(path), path.open("ab") as file:
        file.write(data)
