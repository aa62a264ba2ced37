"""Tells GitHub Actions what a publish did."""

from tallymark.core.redaction.scrubber import scrub
from tallymark.publish.ci.actions import add_to_summary, set_output
from tallymark.publish.run import Publication
from tallymark.render.templates import render


def tell_actions(publication: Publication) -> None:
    """Does nothing outside GitHub Actions."""
    # The workflow deploys on this word alone, so half a site never replaces a whole one.
    if not publication.dry_run:
        set_output("built", "true")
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
    add_to_summary(text)
