"""Which reports a publish holds back, what it says of them, and how they are sent all the same."""

import json
import os
import time

import pytest

from support.project import CASES, PLAN, junit
from support.remote import ARCHIVE
from support.trackers import FakeGitHub

PLAN_FILE = "docs/plans/cache.md"


@pytest.fixture(autouse=True)
def no_site(monkeypatch):
    """The marker test looks at the site. These look at the records, and are quicker without."""
    monkeypatch.setattr("tallymark.publish.run._Site.bring_up_to_date", lambda _: None)


@pytest.fixture
def github(monkeypatch):
    with FakeGitHub() as service:
        service.add(1, "1. Modify `shop/cart.py`.\n\nAcceptance criteria:\n\n- Acme is refunded\n")
        for name, value in service.environment().items():
            monkeypatch.setenv(name, value)
        yield service


def made(project, *args, **more):
    return project.run(*args, "--json", **more).json["id"]


def published(forge):
    return {path.split("/")[1] for path in forge.files(ARCHIVE)}


def push(project, files):
    project.commit("More", files)
    project.git("push", "-q", "origin", "main")


def record_on(forge, folder):
    [path] = (path for path in forge.files(ARCHIVE) if path.startswith(folder))
    return json.loads(forge.show(ARCHIVE, path))


@pytest.mark.parametrize(
    ("files", "args", "reason"),
    [
        ({"new.md": PLAN}, ["prospect", "new.md"], "not committed here: new.md"),
        ({"../far.md": PLAN}, ["prospect", "../far.md"], "not committed here: ../far.md"),
        ({PLAN_FILE: PLAN + "\nMore."}, ["prospect", PLAN_FILE], f"here: {PLAN_FILE}"),
        ({}, ["prospect", "-"], "piped in"),
        ({"shop/cart.py": "x = 1"}, ["prospect", PLAN_FILE], "uncommitted work: shop/cart.py"),
        ({"requirements.md": "- REQ-001 New"}, ["reckon"], "here: requirements.md"),
        ({"shop/cart.py": "x = 1", "junit.xml": junit(CASES)}, ["reckon"], "code that was tested"),
        ({}, ["reckon", "--tracker", "github"], "do not name: github"),
        ({}, ["prospect", "github", "1"], "do not name: GH-1"),
    ],
)
def test_a_private_report_is_listed_and_sent_only_when_included(
    forge, project, github, files, args, reason
):
    project.write(files)
    report = made(project, *args, stdin=PLAN if "-" in args else "")
    [page] = project.archive.glob(f"*/{report}.md")

    done = project.run("publish")

    assert done.code == 0, done.err
    assert report not in published(forge)
    assert reason in done.out.partition(report)[0].rpartition("Because")[2]
    assert "local only" in page.read_text("utf-8")
    assert "local only" in (page.parent / "index.md").read_text("utf-8")

    assert project.run("publish", "--include", report).code == 0
    assert report in published(forge)
    assert "local only" not in page.read_text("utf-8")
    assert project.run("publish").code == 0


def test_reports_of_what_is_pushed_are_sent_though_other_files_are_not_committed(forge, project):
    project.write({"scratch.txt": "x", "results/junit.xml": junit({"test_b": "pass"})})
    reports = {made(project, *args) for args in (["reckon"], ["prospect", PLAN_FILE], ["reflect"])}

    done = project.run("publish")

    assert reports <= published(forge)
    assert "Held back" not in done.out


def test_a_report_waits_for_its_commit(forge, project):
    project.git("checkout", "-q", "-b", "feature")
    project.commit("Add refunds", {"shop/refund.py": "x = 1\n"})
    report = made(project, "prospect", "branch", "--no-ask")
    project.git("checkout", "-q", "main")

    assert "origin lacks the commit" in project.run("publish").out
    assert report not in published(forge)

    project.git("push", "-q", "origin", "feature")
    project.run("publish")
    assert report in published(forge)


def test_a_stale_tracking_branch_does_not_vouch_for_a_commit(forge, project):
    forge.bare.git("update-ref", "refs/heads/main", "main~1")

    assert "origin lacks the commit" in project.run("publish").out
    assert ARCHIVE not in forge.refs()


def test_a_run_is_published_though_the_branch_has_moved_on(forge):
    clone = forge.clone()
    forge.put("main", {"later.txt": "x"})

    assert "Pushed 3 records" in clone.run("publish").out


def test_a_reckoning_that_was_compared_with_a_private_one_is_private(forge, project):
    project.write({"requirements.md": "- REQ-001 A\n- REQ-002 B\n- REQ-003 Buy Acme\n"})
    project.run("reckon")
    project.git("checkout", "requirements.md")
    project.run("reckon", "--accept", "Not yet")

    done = project.run("publish")

    assert (done.code, "a report that is held back" in done.out) == (0, True)
    assert b"Acme" not in forge.everything()
    assert record_on(forge, "reckonings")["baseline"] is None


def test_an_edited_document_is_read_as_it_was_committed(forge, project):
    project.write({"requirements.md": None, "docs/feature-requests/acme.md": "# Buy Acme\n"})

    project.run("publish")

    assert "REQ-002" in {row["id"] for row in record_on(forge, "reckonings")["rows"]}
    assert b"Acme" not in forge.everything()


def test_the_tracker_that_the_settings_name_is_public(forge, project, github):
    config = "site_name: Shop\nplugins:\n  - tallymark: {tracker: github}\n"
    push(project, {"mkdocs.yml": config, PLAN_FILE: PLAN.replace("ENG-12", "GH-1")})

    assert "Held back" not in project.run("publish").out

    assert "the ticket GH-1" in record_on(forge, "prospects")["sources"]
    assert "GH-1" in {row["id"] for row in record_on(forge, "reckonings")["rows"]}


def test_checkouts_of_unpushed_branches_are_counted_and_not_named(forge, project):
    project.git("worktree", "add", "-q", "../acme-folder", "-b", "acme")
    project.git("worktree", "add", "-q", "../shared", "-b", "shared")
    project.git("push", "-q", "origin", "shared")

    project.run("publish")

    record = record_on(forge, "reflections")
    assert record["counts"]["checkouts"] == 3
    assert {c["branch"] for c in record["topology"]["checkouts"]} == {"main", "shared", None}
    assert b"acme" not in forge.everything()


def test_an_older_releases_record_needs_including_and_never_goes_with_a_secret(forge, project):
    def as_released(report, **changes):
        [file] = project.path.glob(f".git/tallymark/*/{report}/*.json")
        text = json.dumps(json.loads(file.read_bytes()) | {"provenance": None} | changes)
        for path in (file, *project.archive.glob(f"*/{report}/{file.name}")):
            path.write_text(text, "utf-8")
        return report

    clean = as_released(made(project, "prospect", PLAN_FILE))
    leaky = as_released(made(project, "reckon"), name="postgres://app:s3cr3tPassw0rd@db/x")
    project.write({"junit.xml": junit(CASES | {"test_more": "pass"})})

    assert "older release" in project.run("publish").out
    assert published(forge).isdisjoint({clean, leaky})

    assert "looks like a secret" in project.run("publish", "--include", "all").out
    assert published(forge) & {clean, leaky} == {clean}


def test_including_what_is_not_there_pushes_nothing(forge, project):
    done = project.run("publish", "--include", "2026-01-01-abcdef")

    assert (done.code, "names no report" in done.err) == (64, True)
    assert ARCHIVE not in forge.refs()


SPIKE = {"tests/test_acme.py": "def test_acme():\n    assert price('Acme')\n"}
SPIKE_RESULTS = {"junit.xml": junit({"test_acme": "skip: Acme has not signed"}, "tests.test_acme")}


def later(project, path, seconds):
    moment = time.time() + seconds
    os.utime(project.path / path, (moment, moment))


@pytest.mark.parametrize("then", ["nothing", "edited again", "reckoned and removed"])
def test_the_results_of_uncommitted_tests_are_not_published(forge, project, then):
    project.write(SPIKE)
    project.write(SPIKE_RESULTS)
    if then == "edited again":
        later(project, *SPIKE, 60)
    if then == "reckoned and removed":
        project.run("reckon")
        (project.path / "tests/test_acme.py").unlink()
        assert project.run("reckon", "--json").json["stale"]
    done = project.run("publish")
    assert (done.code, "junit.xml" in done.err) == (0, True)
    assert forge.ids("reckonings")
    assert b"acme" not in forge.everything().lower()


def test_the_results_of_an_unpushed_branch_are_not_published(forge, project):
    project.git("checkout", "-q", "-b", "spike")
    project.commit("Try", SPIKE)
    time.sleep(1.1)  # The reflog counts whole seconds.
    project.write(SPIKE_RESULTS)
    time.sleep(1.1)
    project.git("checkout", "-q", "main")
    local = made(project, "reckon")
    assert project.run("publish").code == 0
    assert local not in forge.ids("reckonings")
    assert b"acme" not in forge.everything().lower()
