import inspect
import json
import re
import shlex
import subprocess
import sys

import click
import jsonschema
import pytest
import yaml

from manual import reference
from manual.reference import FOLDER, command
from support.needs import ROOT
from support.project import PLAN, fill, stored
from support.repo import Repo
from tallymark import api
from tallymark.cli.table import COMMANDS
from tallymark.core import errors
from tallymark.project.settings import Settings
from tallymark.project.settings.limits import Limits

pytestmark = pytest.mark.covers("REQ-086")

# Git tracks the manual; what else lies in content/ is this project's own reports.
MANUAL = [ROOT / "README.md", *(ROOT / "content").glob("*.md"), *FOLDER.glob("*.md")]
MANUAL = [path for path in MANUAL if path.name != "index.md"]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.M | re.S)
    return [block for path in MANUAL for block in pattern.findall(path.read_text("utf-8"))]


def schema(name):
    return json.loads((FOLDER / "schemas" / f"{name}.json").read_text("utf-8"))


@pytest.mark.slow  # Also kept from the lowest pydantic, whose schemas have fewer descriptions.
def test_the_reference_is_what_the_code_gives(tmp_path):
    subprocess.run([sys.executable, reference.__file__, tmp_path], check=True)
    made = {path.relative_to(tmp_path): path.read_text("utf-8") for path in tmp_path.rglob("*.*")}
    assert len(made) == len(reference.SCHEMAS) + 2
    stale = [name for name, text in made.items() if (FOLDER / name).read_text("utf-8") != text]
    assert stale == [], "run `make reference`"


def test_every_flag_and_setting_says_what_it_means():
    options = [p for name in COMMANDS for p in command(name).params if isinstance(p, click.Option)]
    assert [option.opts for option in options if not option.help] == []
    assert not re.findall(r"^\| `.*\|  \|$", (FOLDER / "settings.md").read_text("utf-8"), re.M)


def test_every_exit_code_limit_and_keyword_is_in_the_manual():
    codes = (FOLDER / "commands.md").read_text("utf-8")
    for error in errors.TallymarkError, *errors.TallymarkError.__subclasses__():
        assert f"| {error.exit_code} |" in codes
    for name in Limits.model_fields:
        assert f"`limits.{name}`" in (ROOT / "content" / "limits.md").read_text("utf-8")
    for function in api.reflect, api.prospect, api.reckon:
        for name in list(inspect.signature(function).parameters)[1:]:
            assert f"`{name}`" in (ROOT / "content" / "agents.md").read_text("utf-8")


def test_real_records_fit_the_published_schemas(project):
    assert project.run("build").code == 0
    records = [json.loads(data) for data in stored(project.archive).values()]
    assert len(records) == 3
    for record in records:
        jsonschema.validate(record, schema(record["kind"]))
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(record | {"counts": 7}, schema(record["kind"]))


def test_every_command_line_in_the_manual_parses():
    calls = re.findall(r"(?:^|; |&& )tallymark (.+)", "\n".join(blocks("sh")), re.M)
    assert len(calls) > len(COMMANDS)
    for call in calls:
        name, *arguments = shlex.split(call.partition(" < ")[0].partition(" | ")[0], comments=True)
        assert command(name).make_context(name, arguments).params


def test_the_settings_in_the_manual_are_valid():
    sites = [yaml.safe_load(block) for block in blocks("yaml") if "- tallymark:" in block]
    assert sites
    for site in sites:
        [options] = [plugin["tallymark"] for plugin in site["plugins"] if isinstance(plugin, dict)]
        Settings.model_validate(options)
        jsonschema.validate(options, schema("settings"))


def test_the_python_example_runs(project, monkeypatch, capsys):
    [code] = [block for block in blocks("python") if "import api" in block]
    monkeypatch.chdir(project.path)
    exec(code, {})
    assert "1 needs PostgreSQL" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "serve"])
def test_the_example_of_each_command_runs(tmp_path, name):
    """`serve` never ends, and has a test of its own."""
    shop = fill(Repo.create(tmp_path / "shop"))
    remote = Repo.create(tmp_path / "remote", "--bare")
    shop.git("remote", "add", "origin", remote.path)
    shop.write({"docs/plans/add-cache.md": PLAN.replace("ENG-12", "ENG-123")})
    shop.write({"specs/001-cart/spec.md": "- **FR-001**: The total adds up\n"})
    shop.run("reckon", on="2026-12-01")
    [ledger] = stored(shop.archive).values()
    shop.write({"old/ledger.json": ledger, "new/ledger.json": ledger})
    if name == "link":
        config = "site_name: Shop\nsite_url: https://example.org/\nplugins: [tallymark]\n"
        shop.write({"mkdocs.yml": config, "docs/index.md": "# Shop\n"})
        shop.git("add", "mkdocs.yml", "docs")
        shop.commit("Add a site")
        shop.git("push", "-q", "origin", "main")
        assert shop.run("publish", on="2026-12-25").code == 0

    call = reference.example(name).rpartition("tallymark ")[2]
    call = call.replace("2026-12-25-c41d08", json.loads(ledger)["id"])
    done = shop.run(*shlex.split(call), *(["--dry-run"] if name == "link" else []), on="2026-12-25")

    assert done.code == 0, done.err
    assert done.out or done.err
