"""Gathers a reckoning's inputs from a folder, as the command does."""

from pathlib import Path

from tallymark.project.workspace import Workspace
from tallymark.reports.reckoning.load.gather import gather
from tallymark.startup import open_session


def gathered(folder, files=None, live=(), **settings):
    """Writes the files, which are text or bytes by path, and reads the folder."""
    for name, content in (files or {}).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    workspace = Workspace.open(folder, here=Path.cwd()).with_flags(**settings)
    return gather(open_session(workspace, save=False), live)


def cases_in(folder, content, **settings):
    """The cases of one file of results, by id."""
    inputs = gathered(folder, {"run.out": content}, results=[str(folder / "run.out")], **settings)
    return {case.id: case for case in inputs.cases}


def verdicts_in(folder, content):
    return {name: (case.status, case.reason) for name, case in cases_in(folder, content).items()}


def statuses(inputs):
    return {case.id: case.status for case in inputs.cases}


def junit(*cases, suite="suite", attributes=""):
    opening = f'<testsuite name="{suite}" {attributes}>'
    return f"<testsuites>{opening}{''.join(cases)}</testsuite></testsuites>"


def case(name, inside="", classname="Shop", attributes=""):
    return f'<testcase classname="{classname}" name="{name}" {attributes}>{inside}</testcase>'
