"""`tallymark review`"""

from typing import TYPE_CHECKING

import click

from tallymark.cli import options
from tallymark.core.errors import ServiceError

if TYPE_CHECKING:
    from tallymark.project.workspace import Workspace
    from tallymark.reports.review.model import Review

# Of each kind that does not block. `--json` has them all.
_MOST_LINES = 10
_MOST_BRIEF_LINES = 3

_POSTED = {
    "created": "Posted a comment on the pull request.",
    "updated": "Updated the comment on the pull request.",
    "unchanged": "",
    "not allowed": "This run may not comment, as a fork's may not. Its summary has the review.",
}


@click.command(epilog="Example: tallymark review --base main")
@click.option("--base", metavar="REF", help="Compare with the merge base with REF.")
@click.option("--results", metavar="PATH_OR_GLOB", multiple=True, help="Test results.")
@click.option("--accept", metavar="REASON", help="Accept the findings that block.")
@click.option("--brief", is_flag=True, help="Print only the verdict, the findings and the gaps.")
@click.option("--markdown", is_flag=True, help="Print the summary as Markdown, for any CI.")
@click.option("--post", is_flag=True, help="Keep one comment on the pull request up to date.")
@options.as_json
@options.in_workspace
def command(
    workspace: "Workspace",
    base: str | None,
    results: tuple[str, ...],
    accept: str | None,
    brief: bool,
    markdown: bool,
    post: bool,
    as_json: bool,
) -> int:
    """Say whether a change earned its green.

    Compares the working tree with its merge base with the pull request's base, else with the
    default branch. Exit 10 means that a finding blocks. In GitHub Actions it also writes the
    step summary and annotations.
    """
    from tallymark.cli import output
    from tallymark.publish.ci import actions, review_text
    from tallymark.reports.review.run import review
    from tallymark.startup import open_session

    if as_json and markdown:
        raise click.UsageError("--json does not go with --markdown")
    if post:
        from tallymark.publish.ci import pull_request  # Its HTTP client is slow to import.
    pull = pull_request.find_pull_request() if post else None
    with output.progress() as progress:
        session = open_session(workspace.with_flags(results=results), save=False, progress=progress)
        record = review(session, base=base, accept=accept)
    if as_json:
        output.print_json(record.model_dump_json(indent=1) + "\n")
    elif markdown:
        click.echo(review_text.as_markdown(record).encode(), nl=False)
    else:
        _show(record, brief)
    if actions.in_actions():
        actions.add_to_summary(review_text.as_markdown(record))
        for line in review_text.annotations(record):
            output.say(line, err=as_json or markdown)  # The runner reads both streams.
    try:
        if pull and (told := _POSTED[pull_request.post(session, record, pull)]):
            output.say(told, err=True)
    except ServiceError as error:
        output.complain(error)
        return record.exit_code or error.exit_code
    return record.exit_code


def _show(record: "Review", brief: bool) -> None:
    from itertools import groupby

    from tallymark.cli.output import say
    from tallymark.core.wording import listed
    from tallymark.reports.review import summary

    if not brief:
        say(f"Review of {summary.scope(record)}", dim=True)
    say(summary.verdict(record), bold=True)
    most = _MOST_BRIEF_LINES if brief else _MOST_LINES
    for (kind, blocks), group in groupby(
        summary.folded(record.findings), lambda it: (it.kind, it.blocks)
    ):
        lines = list(group)
        shown = lines if blocks else lines[:most]
        for it in shown:
            subject = "" if it.subject == it.place else f" {it.subject}"
            say(
                f"  {'BLOCKS' if blocks else 'note':6} {kind} {it.place}{subject}",
                fg="red" if blocks else None,
            )
            say(f"         {it.text}{f' ({it.lifted})' if it.lifted else ''}")
        if more := sum(it.count for it in lines[len(shown) :]):
            say(f"         And {more:,} more of this kind: see --json.")
    if not brief and (gains := summary.gains(record)):
        say(f"Gained: {listed(gains)}.")
    for gap in record.unchecked:
        say(f"Not checked: {gap}", dim=True)
    if record.blocks and not brief:
        say(
            'If this is meant, add the commit trailer "Tallymark-Accept: REASON", or pass --accept.'
        )
