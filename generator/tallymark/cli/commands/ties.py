"""`tallymark ties`"""

from typing import TYPE_CHECKING, Any

import click

from tallymark.cli import options
from tallymark.core.errors import UsageError

if TYPE_CHECKING:
    from tallymark.evidence.specs import Requirement
    from tallymark.project.workspace import Workspace
    from tallymark.reports.reckoning.ties.adding import TieWriter
    from tallymark.reports.reckoning.ties.ranking import Candidate
    from tallymark.reports.reckoning.ties.run import Suggestions

_ADVICE = "These prove nothing yet. To confirm one: tallymark ties --add PROMISE TEST --by WHO"
_NONE = "No promise that was read is untied."


@click.command(epilog="Example: tallymark ties specs/001-cart")
@click.argument("spec", default="", metavar="[SPEC]")
@click.option("--add", nargs=2, metavar="PROMISE TEST", help="Write that tie to ties.yml.")
@click.option("--by", metavar="WHO", help="Who says so.  [at a terminal: git's user.name]")
@click.option("--requirements", metavar="PATH", multiple=True, help="Markdown with requirements.")
@click.option("--results", metavar="PATH_OR_GLOB", multiple=True, help="Test results.")
@click.option("--json", "as_json", is_flag=True, help="Print the suggestions, and ask nothing.")
@options.in_workspace
def command(
    workspace: "Workspace",
    spec: str,
    add: tuple[str, str] | None,
    by: str | None,
    as_json: bool,
    **inputs: Any,
) -> None:
    """Suggest the likeliest tests for each promise that no test is tied to.

    At a terminal it asks of each, and writes every yes to ties.yml. A suggestion alone proves
    nothing. SPEC keeps to the documents whose path holds it.
    """
    from tallymark.cli import output
    from tallymark.cli.prospect_asks import has_terminal
    from tallymark.reports.reckoning.load.gather import gather
    from tallymark.reports.reckoning.ties.adding import TieWriter
    from tallymark.reports.reckoning.ties.run import suggest
    from tallymark.startup import open_session

    by = (by or "").strip()
    if add and not by:
        raise UsageError("--add needs --by", remedy="Say who makes the tie.")
    with output.progress() as progress:
        session = open_session(workspace.with_flags(**inputs), save=False, progress=progress)
        if add:
            is_new = TieWriter(session).add(*add, by)
        else:
            found = gather(session)
    if add:
        output.say("Added to ties.yml. Commit it." if is_new else "ties.yml has that tie already.")
        return
    spec = spec.removeprefix("./")
    if spec and not any(spec in each.path for each in found.requirements):
        raise UsageError(f"no promise was read from a path that holds `{spec}`")
    output.warn_of_files((fault.path, fault.cause) for fault in found.unreadable)
    suggestions = suggest(session, found, spec)
    if as_json:
        output.print_json(_as_json(suggestions))
    elif not found.requirements:
        output.say("No promise was read. --requirements names documents that lie elsewhere.")
    elif has_terminal():
        by = by or session.git.ask("config", "user.name") or click.prompt("Your name", err=True)
        _ask(suggestions, TieWriter(session), str(by))
    else:
        _list(suggestions)


def _as_json(suggestions: "Suggestions") -> str:
    import json

    from tallymark.core.redaction.scrubber import Scrubber

    document = [
        {
            "promise": promise.id,
            "title": promise.title,
            "candidates": [
                {"test": c.test.id, "path": c.test.path, "line": c.test.line, "because": c.because}
                for c in candidates
            ],
        }
        for promise, candidates in suggestions
    ]
    return Scrubber().json(json.dumps(document, indent=2, ensure_ascii=False)) + "\n"


def _list(suggestions: "Suggestions") -> None:
    from tallymark.cli import output

    shown = 0
    for promise, candidates in suggestions:
        shown += 1
        _show(promise, candidates)
    output.say(_ADVICE if shown else _NONE)


def _ask(suggestions: "Suggestions", ties: "TieWriter", by: str) -> None:
    """Each yes is written at once, so that stopping loses nothing."""
    from tallymark.cli import output
    from tallymark.core.wording import counted

    added = shown = 0
    for promise, candidates in suggestions:
        shown += 1
        _show(promise, candidates)
        for number, candidate in enumerate(candidates, 1):
            question = f"Does {number} check it? yes, no, skip the promise, quit"
            choices = click.Choice(["y", "n", "s", "q"], case_sensitive=False)
            answer = click.prompt(question, type=choices, default="n", err=True)
            added += answer == "y" and ties.add(promise.id, candidate.test.id, by)
            if answer in ("s", "q"):
                break
        if candidates and answer == "q":
            break
    output.say(f"{counted(added, 'tie')} added to ties.yml." if shown else _NONE)


def _show(promise: "Requirement", candidates: "list[Candidate]") -> None:
    from tallymark.cli import output

    output.say(promise.id, bold=True)
    output.say(f"  {promise.title}")
    for number, each in enumerate(candidates, 1):
        output.say(f"  {number}. {each.test.id}")
        output.say(f"     line {each.test.line}. {each.because}", dim=True)
    if not candidates:
        output.say("  No test that was read shares a word with it.", dim=True)
    output.say()
