"""History on the archive branch: across clones, races, kills and refusals."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from unittest import mock

import pytest

from support.project import CASES, fill, junit, stored
from support.remote import ARCHIVE, Forge
from support.repo import Repo
from tallymark.archive.published import read_published
from tallymark.project.workspace import Workspace
from tallymark.startup import open_session

pytestmark = [pytest.mark.slow, pytest.mark.covers("REQ-100")]

PAGES = ("--pages-branch", "gh-pages")
LESS_A_SKIP = {name: outcome for name, outcome in CASES.items() if "refund" not in name}


@pytest.fixture
def no_site():
    """Spares a test of the records the site, which is most of a publish's time."""
    with without_a_site():
        yield


def without_a_site():
    return mock.patch("tallymark.site.builder.build_site")


def with_a_pass(number, cases=CASES):
    return cases | {f"test_new_{number}": "pass"}


def on_the_site(forge):
    index = forge.show("gh-pages", "reckonings/index.html")
    files = forge.files("gh-pages")
    return {n for n in forge.ids() if n in index and f"reckonings/{n}/index.html" in files}


def test_thirty_new_clones_leave_thirty_runs_and_the_ratchet_holds_across_them(forge):
    codes = []
    for day in range(1, 31):
        clone = forge.clone(with_a_pass(day, LESS_A_SKIP if day in (10, 11) else CASES))
        # Each site is built anew from the records, so two of them prove as much as thirty.
        on_pages = day in (10, 30)
        with nullcontext() if on_pages else without_a_site():
            options = PAGES if on_pages else ()
            codes.append(clone.run("publish", *options, on=f"2026-06-{day:02}").code)

    assert codes == [0] * 9 + [3, 3] + [0] * 19
    assert len(forge.ids()) == 30
    assert on_the_site(forge) == forge.ids()
    assert set(forge.files(ARCHIVE)) == set(stored(clone.archive))
    changes = forge.bare.git("log", "--format=", "--name-status", ARCHIVE).split()[::2]
    assert set(changes) == {"A"}


def test_eight_at_once_lose_no_record_and_the_site_shows_them_all(forge):
    clones = [forge.clone(with_a_pass(number)) for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(lambda clone: clone.spawn("publish", *PAGES), clones))

    assert [(o.code, o.err) for o in outcomes] == [(0, "")] * 8
    assert {path for clone in clones for path in stored(clone.archive)} == set(forge.files(ARCHIVE))
    assert len(forge.ids()) == 8
    assert on_the_site(forge) == forge.ids()


def test_a_publish_with_nothing_new_commits_nothing(forge):
    forge.clone().run("publish", *PAGES, on="2026-06-01T08:00:00")
    before = forge.refs()

    outcome = forge.clone().run("publish", *PAGES, on="2026-06-01T09:00:00")

    assert "has every record already" in outcome.out
    assert forge.refs() == before


def test_a_run_that_loses_the_race_is_held_to_the_winner(forge, no_site):
    forge.clone(LESS_A_SKIP).run("publish", on="2026-06-01")
    first = forge.bare.git("rev-parse", ARCHIVE)
    forge.clone(CASES).run("publish", on="2026-06-03")
    winner = forge.bare.git("rev-parse", ARCHIVE)
    forge.bare.git("branch", "-f", ARCHIVE, first)
    # The winner lands while the loser's first push is under way.
    forge.hook("pre-receive", f"echo {winner} > refs/heads/{ARCHIVE}; rm hooks/pre-receive")

    assert forge.clone(with_a_pass(1, LESS_A_SKIP)).run("publish", on="2026-06-02").code == 3
    assert forge.bare.git("rev-parse", f"{ARCHIVE}^") == winner
    assert forge.clone(LESS_A_SKIP).run("publish", on="2026-06-04").code == 3


def test_a_build_before_the_pull_launders_nothing_and_accepting_clears_it(forge, no_site):
    forge.clone().run("publish", on="2026-06-01")
    clone = forge.clone(LESS_A_SKIP)
    assert clone.run("reckon", on="2026-06-02").code == 0

    assert clone.run("publish", on="2026-06-02").code == 3
    assert forge.clone(LESS_A_SKIP).run("publish", on="2026-06-03").code == 3

    clone.run("publish", "--pull")
    assert clone.run("reckon", "--accept", "Refunds were dropped", on="2026-06-04").code == 0
    assert clone.run("publish", on="2026-06-04").code == 0
    assert forge.clone(LESS_A_SKIP).run("publish", on="2026-06-05").code == 0


def test_one_report_made_on_two_machines_is_no_conflict(forge, no_site):
    late = forge.clone()
    late.run("reckon", on="2026-06-01T09:00:00")
    own = stored(late.archive)
    forge.clone().run("publish", on="2026-06-01T08:00:00")
    before = forge.refs()

    assert late.run("publish", on="2026-06-01T10:00:00").code == 0
    assert forge.refs() == before
    assert own.items() <= stored(late.archive).items()


def test_pull_only_brings_the_records_in(forge, no_site):
    first = forge.clone()
    assert "not online until" in first.run("publish", on="2026-06-01").out
    before, clone = forge.refs(), forge.clone()

    outcome = clone.run("publish", "--pull", on="2026-06-02")

    assert "Took in 3 new records" in outcome.out
    assert stored(clone.archive) == stored(first.archive)
    assert (clone.archive / "reckonings" / f"{forge.ids().pop()}.md").is_file()
    noted = read_published(open_session(Workspace.open(clone.path)).archive)
    assert (noted.remote, set(noted.records)) == ("origin", set(forge.files(ARCHIVE)))
    assert forge.refs() == before


def test_a_dry_run_names_the_records_and_pushes_nothing(forge, tmp_path):
    before, clone, outputs = forge.refs(), forge.clone(), tmp_path / "outputs"

    outcome = clone.run("publish", "--dry-run", *PAGES, env={"GITHUB_OUTPUT": str(outputs)})

    assert outcome.code == 0
    assert "Would push 3 records" in outcome.out
    assert all(path in outcome.out for path in stored(clone.archive))
    assert read_published(open_session(Workspace.open(clone.path)).archive).records == []
    assert not outputs.exists()
    assert forge.refs() == before


def test_unsound_records_stay_where_they_are(forge):
    foreign = {
        "reckonings/2026-05-01-aaaaaa/ledger.json": "{cut sho",
        "reflections/2026-05-01-bbbbbb/record.json": json.dumps({"format": 99}),
        "README.md": "Not a record.",
    }
    forge.put(ARCHIVE, foreign)
    before, clone = forge.files(ARCHIVE), forge.clone()
    clone.write({".tallymark/archive/reckonings/2026-05-02-cccccc/ledger.json": "{"})

    outcome = clone.run("publish")

    assert outcome.code == 0
    assert all(word in outcome.err for word in ("aaaaaa", "format 99", "cccccc"))
    assert before.items() < forge.files(ARCHIVE).items()
    assert "2026-05-02-cccccc" not in forge.ids()
    assert not (clone.archive / "README.md").exists()


def test_the_branch_of_another_project_is_not_taken_in(forge, no_site):
    forge.clone().run("publish", "--project", "another", on="2026-06-01")
    before, clone = forge.refs(), forge.clone()

    outcome = clone.run("publish")

    assert (outcome.code, stored(clone.archive), forge.refs()) == (65, {}, before)
    assert "--project another" in outcome.err
    assert clone.run("publish", "--project", "another").code == 0


def test_a_report_that_fails_holds_back_no_other(forge):
    clone = forge.clone()
    clone.commit("Plan", {"docs/plans/huge.md": "# Plan\n\n" + "- [ ] Step\n" * 2001})
    clone.git("push", "-q")

    assert clone.run("publish", *PAGES).code == 65
    assert len(on_the_site(forge)) == 1


def test_a_fetch_that_fails_is_never_taken_for_no_history(forge, no_site):
    forge.clone().run("publish", on="2026-06-01")
    clone = forge.clone(LESS_A_SKIP)
    away = forge.bare.path.rename(forge.bare.path.with_name("away"))

    outcome = clone.run("publish")

    assert (outcome.code, stored(clone.archive)) == (69, {})
    assert f"cannot fetch {ARCHIVE} from `origin`" in outcome.err
    away.rename(forge.bare.path)
    assert clone.run("publish").code == 3


@pytest.mark.parametrize("branch", [ARCHIVE, "gh-pages"])
def test_after_a_refused_push_the_next_publish_completes(forge, branch):
    clone = forge.clone()
    forge.hook("pre-receive", f"! grep -q {branch}")

    outcome = clone.run("publish", *PAGES, on="2026-06-01")

    assert outcome.code == 69
    assert f"cannot push {branch}" in outcome.err
    assert branch not in forge.refs()
    kept = stored(clone.archive)
    forge.hook("pre-receive", None)
    assert clone.run("publish", *PAGES, on="2026-06-01").code == 0
    assert set(forge.files(ARCHIVE)) == set(kept)
    assert on_the_site(forge) == forge.ids()


@pytest.mark.parametrize("branch", [ARCHIVE, "gh-pages"])
@pytest.mark.parametrize("moment", ["pre-receive", "post-receive"])
def test_after_a_kill_in_a_push_the_next_publish_completes(forge, tmp_path, moment, branch):
    clone = forge.clone()
    forge.hook(moment, f"if grep -q {branch}; then kill -9 0; fi")
    killed = subprocess.run(
        [sys.executable, "-m", "tallymark", "publish", *PAGES],
        cwd=clone.path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,  # So that the hook kills this run's processes and no others.
    )
    assert killed.returncode == -signal.SIGKILL
    kept = stored(clone.archive)
    forge.hook(moment, None)
    forge.bare.git("fsck", "--strict")

    assert clone.run("publish", *PAGES).code == 0
    assert kept.items() <= stored(clone.archive).items()
    assert set(forge.files(ARCHIVE)) == set(stored(clone.archive))
    assert on_the_site(forge) == forge.ids()


def test_a_sha256_repository_publishes(tmp_path, no_site):
    project = fill(Repo.create(tmp_path / "project", "--object-format=sha256"), months=1)
    forge = Forge(project, "--object-format=sha256")
    project.run("publish", on="2026-06-01")
    project.write({"junit.xml": junit(with_a_pass(1))})

    assert project.run("publish", on="2026-06-02").code == 0
    assert len(forge.ids()) == 2
