"""Runs a workflow's shell steps as a runner of GitHub Actions does."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

from support.services import TOKEN


@dataclass
class Job:
    code: int
    log: str
    summary: str
    gh: list[str]
    """The arguments of each call of `gh`, which is not run."""


def run_job(clone, workflow, **variables):
    """Leaves out the actions, and the step that installs Tallymark."""
    [job] = yaml.safe_load((clone.path / workflow).read_bytes())["jobs"].values()
    temp = clone.path.parent
    outputs, summary, calls = (temp / name for name in ("outputs", "summary", "calls"))
    clone.write({f"../{file.name}": "" for file in (summary, calls)})
    clone.write({"../bin/gh": f'#!/bin/sh\necho "$*" >> "{calls}"\n'})
    (temp / "bin" / "gh").chmod(0o755)
    folders = (temp / "bin", Path(sys.executable).parent, os.environ["PATH"])
    runner = {
        "PATH": os.pathsep.join(map(str, folders)),
        "GITHUB_ACTIONS": "true",
        "GITHUB_REPOSITORY": "o/r",
        "GITHUB_SHA": clone.git("rev-parse", "HEAD"),
        "GITHUB_OUTPUT": str(outputs),
        "GITHUB_STEP_SUMMARY": str(summary),
    }
    context, log, code = {"github.token": TOKEN}, "", 0
    for step in job["steps"]:
        if "run" not in step or step["name"] == "Install Tallymark":
            continue
        name, _, wanted = step.get("if", "").partition(" == ")
        if name and context.get(name) != wanted.strip("'"):
            continue
        env = {
            key: context.get(value[4:-3], "") if value.startswith("${{") else value
            for key, value in step.get("env", {}).items()
        }
        outputs.write_bytes(b"")
        done = subprocess.run(
            ["bash", "-ec", step["run"]],
            cwd=clone.path,
            env=os.environ | runner | variables | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        log += done.stdout
        pairs = (line.split("=") for line in outputs.read_text("utf-8").splitlines())
        context |= {f"steps.{step['id']}.outputs.{key}": value for key, value in pairs}
        if code := 0 if step.get("continue-on-error") else done.returncode:
            break
    return Job(code, log, summary.read_text("utf-8"), calls.read_text("utf-8").splitlines())
