"""`tallymark reckon`"""

from typing import TYPE_CHECKING, Any

import click

from tallymark.cli import options
from tallymark.core.errors import UsageError

if TYPE_CHECKING:
    from tallymark.project.workspace import Workspace


@click.command(epilog="Example: pytest --junitxml=junit.xml; tallymark reckon")
@click.option("--briefs", metavar="DIR", help="The folder of briefs.")
@click.option("--requirements", metavar="PATH", multiple=True, help="Markdown with requirements.")
@click.option("--issues", metavar="FILE", multiple=True, help="A GitHub, Jira or Linear export.")
@click.option("--results", metavar="PATH_OR_GLOB", multiple=True, help="Test results.")
@click.option("--campaign", metavar="DIR", help="The folder of a test campaign.")
@click.option("--waivers", metavar="FILE", help="The file of waivers.")
@click.option("--tracker", metavar="NAME", help="Also read the issues of github, linear or jira.")
@click.option("--accept", metavar="REASON", help="Accept what trips the ratchet, or a partial run.")
@click.option("--brief", is_flag=True, help="Print only the verdict and the first findings.")
@options.as_json
@options.no_save
@options.in_workspace
def command(
    workspace: "Workspace",
    accept: str | None,
    tracker: str | None,
    brief: bool,
    as_json: bool,
    no_save: bool,
    **inputs: Any,
) -> int:
    """Say what is left, given what was proved.

    Inputs that are not named are discovered. Work left to do is exit 0; exit 3 means that a row
    stopped being unmeasured, or a failing test went, with no evidence behind the move.
    """
    from tallymark.cli import output
    from tallymark.cli.faults import show_faults
    from tallymark.reports.reckoning.brief import brief_lines
    from tallymark.reports.reckoning.compare import ratchet
    from tallymark.reports.reckoning.run import reckon
    from tallymark.startup import open_session

    if brief and as_json:
        raise UsageError("give --brief or --json, and not both")
    with output.progress() as progress:
        session = open_session(workspace.with_flags(**inputs), save=not no_save, progress=progress)
        report = reckon(session, accept=accept, tracker=tracker)
    record = report.record
    if brief:
        for line in brief_lines(record):
            output.say(line)
    else:
        output.announce(report, as_json=as_json)
    output.warn_of_files(
        (f"{it.path}:{it.line}" if it.line else it.path, it.cause) for it in record.unreadable
    )
    if record.stale and as_json:
        output.warn("some results are stale, and prove no promise. Run the tests again.")
    if record.partial and not (brief or record.stale):
        output.warn('a partial run is no baseline. If this is all there is now, --accept "REASON".')
    return show_faults(ratchet.faults(record))
