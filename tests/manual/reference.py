"""Writes content/reference/ from the code: `make reference`. A test holds the two together."""

import inspect
import json
import pkgutil
import re
import sys
from pathlib import Path

import click
import yaml
from pydantic import BaseModel

from tallymark.cli.main import tallymark
from tallymark.cli.table import COMMANDS
from tallymark.core.parts import Part

FOLDER = Path(__file__).parents[2] / "content" / "reference"
MARK = "<!-- The rest of this page is written by `make reference`. -->"
SHARED = ("--repo", "--archive", "--project", "--help")
SCHEMAS = {
    "reflection": "tallymark.reports.reflection.model.record:Reflection",
    "prospect": "tallymark.reports.prospect.model.record:Prospect",
    "reckoning": "tallymark.reports.reckoning.model.record:Reckoning",
    "settings": "tallymark.project.settings:Settings",
    "waivers": "tallymark.readers.waivers:WaiverFile",
    "answers": "tallymark.reports.prospect.answers.schema:Answers",
}


def command(name):
    return tallymark.get_command(click.Context(tallymark), name)


def example(name):
    return command(name).epilog.partition("Example")[2].lstrip("s: \n\b")


def cell(text):
    return " ".join(text.split()).replace("|", "&#124;")


def command_section(name):
    context = click.Context(command(name), info_name=f"tallymark {name}")
    usage = " ".join(command(name).collect_usage_pieces(context))
    options = (p for p in command(name).params if isinstance(p, click.Option))
    records = filter(None, (option.get_help_record(context) for option in options))
    flags = [
        f"| `{flag}` | {cell(text)} |" for flag, text in records if not flag.startswith(SHARED)
    ]
    return [
        f"## {name}",
        f"```text\ntallymark {name} {usage}\n```",
        re.sub(
            r"\x08\n((?:.+\n?)+)",
            lambda m: f"```text\n{m[1].rstrip()}\n```\n",
            inspect.cleandoc(command(name).help),
        ),
        *(["\n".join(["| Flag | Meaning |", "|---|---|", *flags])] if flags else []),
        f"```sh\n{example(name)}\n```",
    ]


def sections_in(annotation):
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        return [("", annotation)]
    kinds = getattr(annotation, "__args__", ())
    step = ".NAME" if getattr(annotation, "__origin__", None) is dict else ""
    return [(step + key, model) for kind in kinds for key, model in sections_in(kind)]


def setting_rows(model, prefix=""):
    model.model_rebuild()
    for name, field in model.model_fields.items():
        default = field.get_default(call_default_factory=True)
        nested = sections_in(field.annotation)
        unset = field.is_required() or nested or default in (None, [], {})
        shown = (
            "" if unset else f"`{yaml.safe_dump([default], default_flow_style=True).strip()[1:-1]}`"
        )
        yield f"| `{prefix}{name}` | {shown} | {cell(field.description or '')} |"
        for step, section in nested:
            yield from setting_rows(section, f"{prefix}{name}{step}.")


def pages():
    """The text of each file, by its path in the reference's folder."""
    settings = pkgutil.resolve_name(SCHEMAS["settings"])
    tails = {
        "commands.md": [part for name in COMMANDS for part in command_section(name)],
        "settings.md": [
            "\n".join(
                ["| Key | Default | Meaning |", "|---|---|---|", *sorted(setting_rows(settings))]
            )
        ],
    }
    files = {
        name: "\n\n".join([(FOLDER / name).read_text("utf-8").partition(MARK)[0] + MARK, *tail])
        + "\n"
        for name, tail in tails.items()
    }
    for name, model in SCHEMAS.items():
        schema = {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            **pkgutil.resolve_name(model).model_json_schema(),
        }
        files[f"schemas/{name}.json"] = json.dumps(schema, ensure_ascii=False, indent=1) + "\n"
    return files


def main(folder=FOLDER):
    # Before the models are defined, so that their docstrings become descriptions.
    Part.model_config["use_attribute_docstrings"] = True
    for name, text in pages().items():
        Path(folder, name).parent.mkdir(exist_ok=True)
        Path(folder, name).write_bytes(text.encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
