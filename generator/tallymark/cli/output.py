"""All that the commands print. Other people's text is made harmless here."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from tallymark.archive.formats import to_json
from tallymark.archive.store import Report
from tallymark.core import escaping
from tallymark.core.errors import TallymarkError
from tallymark.core.redaction.redactor import redact
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.wording import listed


def say(line: str = "", *, err: bool = False, **style: Any) -> None:
    """Prints one line. `style` is that of `click.style`."""
    text = escaping.terminal(redact(line))
    click.echo(
        click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text, err=err
    )


def warn(message: str) -> None:
    say(f"warning: {scrub(message)}", err=True, fg="yellow")


def warn_of_files(faults: Iterable[tuple[str, str]]) -> None:
    """Each fault is a place and a cause. Places that share a cause share a line."""
    places: defaultdict[str, list[str]] = defaultdict(list)
    for place, cause in faults:
        places[cause].append(place)
    for cause, own in places.items():
        warn(f"{listed(own, 3)}: {cause}")


def complain(error: TallymarkError) -> None:
    what = str(error).removesuffix(f"\n{error.remedy}")
    say(f"error: {scrub(what)}", err=True, fg="red")
    if error.remedy:
        say(scrub(error.remedy), err=True)


def print_json(document: str) -> None:
    """JSON is UTF-8 whatever the locale, and holds no raw control or bidi character."""
    click.echo(escaping.json_for_terminal(document).encode(), nl=False)


def shown(path: Path) -> str:
    """A path as short as it can be from here."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def announce(report: Report[Any], *, as_json: bool = False) -> None:
    """Prints a report's gist and its path, or its record."""
    if as_json:
        print_json(to_json(report.record))
        return
    say(report.record.heading(), bold=True)
    for line in report.record.summary():
        say(f"  {line}")
    if report.page:
        say(f"  {'Stored' if report.is_new else 'Unchanged'}: {shown(report.page)}", dim=True)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A bar on standard error while the block runs, where that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(20), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda doing: bar.update(task, description=escaping.terminal(doing))
