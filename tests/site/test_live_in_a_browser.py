"""The real servers, with a page open."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from support.browser import watched_page
from support.project import CASES, junit, stored

pytestmark = [pytest.mark.slow, pytest.mark.covers("REQ-002")]

PLAN = "docs/plans/cache.md"


@contextmanager
def serving(project, module, log):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", module, "serve", "-a", address]
    env = os.environ | {"PYTHONUNBUFFERED": "1"}
    with log.open("wb") as out:
        server = subprocess.Popen(command, cwd=project.path, stdout=out, stderr=out, env=env)
    try:
        while "Serving on" not in log.read_text("utf-8"):
            assert server.poll() is None, log.read_text("utf-8")
            time.sleep(0.1)
        yield f"http://{address}"
    finally:
        server.terminate()
        server.wait()


def builds_when_quiet(log):
    """A loop would never be quiet: it begins its next turn within a second."""
    for _ in range(10):
        said = log.read_text("utf-8")
        time.sleep(3)
        builds = said.count("Building documentation...")
        # Not by "Documentation built in…", which MkDocs drops when a duration repeats.
        finished = said.count("Serving on") + said.count("Reloading browsers")
        if said == log.read_text("utf-8") and builds == finished:
            return builds
    raise AssertionError(said)


def shows(page, text):
    page.locator("article").get_by_text(text).first.wait_for(state="attached")


@pytest.mark.parametrize("module", ["mkdocs", "tallymark"])
def test_an_open_page_follows_test_runs_edits_and_commits(project, browser, tmp_path, module):
    if module == "mkdocs":
        project.run("init")
    archive = project.path / "content" if module == "mkdocs" else project.archive
    log, plan = tmp_path / "log", (project.path / PLAN).read_text("utf-8")
    with serving(project, module, log) as site, watched_page(browser) as page:
        records = stored(archive)
        page.goto(f"{site}/reckonings/latest/")
        page.wait_for_url("**/reckonings/2*/")
        first = page.url
        for name in "test_first_rerun", "test_second_rerun":
            project.write({"junit.xml": junit(CASES | {name: "fail"})})
            shows(page, name)
        shows(page, "Preview.")

        page.goto(first)
        assert "_rerun" not in page.locator("article").inner_text()

        page.goto(site)
        project.write({PLAN: plan.replace("a cache", "Valkey")})
        shows(page, "Valkey")
        assert builds_when_quiet(log) == 4
        assert stored(archive) == records

        if module == "mkdocs":
            page.goto(f"{site}/about/")
            project.write({"content/about.md": "# About\n\nEdited.\n"})
            shows(page, "Edited.")
            assert builds_when_quiet(log) == 5

        page.goto(f"{site}/reflections/latest/")
        page.wait_for_url("**/reflections/2*/")
        shows(page, project.commit("Use Valkey", {PLAN: plan.replace("a cache", "Valkey")})[:10])
        builds_when_quiet(log)
        assert len(stored(archive)) == 2 * len(records)
        assert page.problems == []
    assert "\nwarning" not in log.read_text("utf-8").lower().rpartition("Serving on")[2]
