"""`tallymark diff`."""

import click

from tallymark.archive.diff import Difference, diff
from tallymark.cli import options
from tallymark.cli.output import print_json, say
from tallymark.core.record import KINDS, Kind
from tallymark.kinds import REPORTS
from tallymark.project.workspace import Workspace
from tallymark.startup import open_session

_MOST_LISTED = 50
# People also type the folder's name, or the command's.
_SPELLINGS: dict[str, Kind] = {
    **{spelling: kind for kind in KINDS for spelling in (kind, f"{kind}s")},
    "reckon": "reckoning",
    "reflect": "reflection",
}


@click.command("diff", epilog="Example: tallymark diff reckoning 2026-12-01 latest")
@click.argument("kind", type=click.Choice(list(_SPELLINGS), case_sensitive=False), metavar="KIND")
@click.argument("first", required=False, metavar="[A")
@click.argument("second", required=False, metavar="[B]]")
@options.as_json
@options.in_workspace
def command(
    workspace: Workspace, kind: str, first: str | None, second: str | None, as_json: bool
) -> None:
    """Show what changed from run A to run B of a KIND: reckoning, prospect or reflection.

    A run is named by its id, its date, its hash or `latest`. B is by default the latest, and A
    the run before it (for a prospect, of the same plan).
    """
    archive = open_session(workspace, save=False).archive
    meant = _SPELLINGS[kind]
    difference = diff(archive, meant, first, second, REPORTS[meant].compare)
    if as_json:
        print_json(difference.model_dump_json(indent=1) + "\n")
    else:
        _print(difference)


def _print(difference: Difference) -> None:
    before, after = difference.before, difference.after
    say(f"From {difference.kind} {before.id} to {after.id}", bold=True)
    if difference.tool_changed:
        versions = f"{before.tool_version} to {after.tool_version}"
        say(
            f"Tallymark's version changed from {versions}: a change may be the tool's.", fg="yellow"
        )
    if difference.not_read:
        say(f"Earlier rows from inputs that the later run lacks: {difference.not_read:,}")
    for group, changes in difference.changes.items():
        if changes:
            say(f"{group.replace('_', ' ').capitalize()} ({len(changes):,})", bold=True)
        for change in changes[:_MOST_LISTED]:
            name = change.id if difference.kind == "reckoning" else change.title
            say(f"  {name}: {change.was or 'absent'} -> {change.now or 'absent'}")
        if changes[_MOST_LISTED:]:
            say(f"  and {len(changes) - _MOST_LISTED:,} more, which --json lists")
    if difference.counts:
        say("Counts", bold=True)
    for name, count in difference.counts.items():
        was, now = ("not known" if n is None else f"{n:,}" for n in (count.was, count.now))
        say(f"  {name}: {was} -> {now}")
    if not (difference.counts or any(difference.changes.values())):
        say("Nothing changed.")
