"""The `tallymark` command: finds the subcommand, and turns every failure into its exit code."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from tallymark import __version__
from tallymark.cli.table import COMMANDS
from tallymark.core.errors import TallymarkError, UsageError, as_bug


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return COMMANDS[cmd_name]() if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, load.__doc__ or "") for name, load in COMMANDS.items()])


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: tallymark serve",
)
@click.version_option(__version__, prog_name="tallymark")
def tallymark() -> None:
    """Project health reports that sound no better than the evidence."""


def run(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line and gives its exit code. Codes 1 to 3 are the gate's alone."""
    try:
        with tallymark.make_context(
            "tallymark", list(sys.argv[1:] if arguments is None else arguments)
        ) as context:
            return int(tallymark.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return UsageError.exit_code
    except (click.Abort, KeyboardInterrupt):
        click.echo("\nInterrupted.", err=True)
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        from tallymark.cli.output import complain

        if os.environ.get("TALLYMARK_DEBUG"):
            import traceback

            from tallymark.core.redaction.redactor import redact

            click.echo(redact(traceback.format_exc()), err=True, nl=False)
        failure = error if isinstance(error, TallymarkError) else as_bug(error)
        complain(failure)
        return failure.exit_code


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # A terminal may not know every character.
    # A run makes millions of objects and hardly a cycle, so frequent collection only costs time.
    gc.set_threshold(200_000, 50, 100)
    # A thread that reads from git would wait 5 ms for each turn, and git with it on a full pipe.
    sys.setswitchinterval(0.0005)
    # Pydantic would search every installed package for plugins, and Tallymark uses none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    code = run()
    gc.freeze()  # Spares the last collection, at exit.
    sys.exit(code)
