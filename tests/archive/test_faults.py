"""No fault may lose or damage a record, or stop the next build."""

import os
import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.needs import lacking_rights
from support.project import CASES, junit, stored
from support.repo import Repo
from tallymark.archive.store import Archive
from tallymark.core.record import KINDS
from tallymark.kinds import model_of

pytestmark = [pytest.mark.covers("REQ-004"), pytest.mark.slow]

DAY = "2026-05-10"
KILLS = int(os.environ.get("TALLYMARK_KILLS", "8"))


def assert_sound(project, before, folder=None):
    folder = folder or project.archive
    assert before.items() <= stored(folder).items()
    assert not [fault for kind in KINDS for fault in Archive(model_of, folder).faults(kind)]


def site_files(project):
    site = project.path / ".tallymark" / "site"
    return {path: path.read_bytes() for path in site.rglob("*.*") if path.is_file()}


def test_a_build_that_is_killed_at_any_moment(project):
    command = [sys.executable, "-m", "tallymark", "build"]
    started = time.monotonic()
    subprocess.run(command, cwd=project.path, check=True, capture_output=True)
    length = time.monotonic() - started
    moments = random.Random(1)
    for number in range(KILLS):
        before = stored(project.archive)
        project.commit(f"Change {number}")
        project.write({"junit.xml": junit(CASES | {f"test_{number}": "pass"})})
        with subprocess.Popen(command, cwd=project.path, stdout=subprocess.DEVNULL) as build:
            time.sleep(moments.uniform(0.1, 0.9) * length)
            build.kill()
        assert_sound(project, before)
    assert project.run("build").code == 0


@pytest.mark.parametrize("moment", ["os.fsync", "os.rename"])
def test_death_in_the_middle_of_storing_leaves_no_half_record(project, moment):
    project.run("reflect", on=DAY)
    before = stored(project.archive)
    script = f"""
import os
from tallymark.cli.main import run
{moment} = lambda *_: os._exit(9)
run(["reckon"])
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=project.path).returncode == 9
    assert stored(project.archive) == before
    assert list(project.path.glob(".git/tallymark/reckonings/.unfinished-*"))
    assert project.run("reckon").code == 0
    assert not list(project.path.glob(".git/tallymark/reckonings/.unfinished-*"))


def test_eight_builds_at_once_store_each_report_once(project):
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(lambda _: project.spawn("build", on=DAY), range(8)))
    assert [(run.code, run.err) for run in runs] == [(0, "")] * 8
    assert len(stored(project.archive)) == 3
    assert_sound(project, {})


def test_worktrees_that_run_and_are_killed_at_once_lose_nothing(project):
    trees = [Repo(project.path.parent / name) for name in "abcd"]
    for tree in trees:
        project.git("worktree", "add", "-q", tree.path)
        tree.write({"junit.xml": junit(CASES | {f"test_{tree.path.name}": "fail"})})
    command = [sys.executable, "-m", "tallymark", "build"]
    with subprocess.Popen(command, cwd=trees.pop().path, stdout=subprocess.DEVNULL) as doomed:
        while not (project.path / ".git" / "tallymark" / "lock").exists():
            assert doomed.poll() is None
            time.sleep(0.01)
        with ThreadPoolExecutor(6) as pool:
            runs = pool.map(lambda tree: tree.spawn("reckon", "--json", on=DAY), trees * 2)
            doomed.kill()
    made = {run.json["id"] for run in runs}

    assert project.run("reflect").code == 0
    entries = Archive(model_of, project.archive).entries("reckoning")
    assert len(made) >= 3
    assert made <= {entry.id for entry in entries}
    assert len({entry.sequence for entry in entries}) == len(entries)
    assert_sound(project, {})


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(command, capture_output=True).returncode:
        lacking_rights("needs the right to mount a small file system")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk(project, small_disk):
    project.run("build", "--archive", small_disk, on=DAY)
    before = stored(small_disk)
    with pytest.raises(OSError, match="No space"):
        (small_disk / ".filler").write_bytes(bytes(9 << 20))

    done = project.run("build", "--archive", small_disk, on="2026-05-11")

    assert done.code == 74
    assert "no space left" in done.err
    assert stored(small_disk) == before
    (small_disk / ".filler").unlink()
    assert project.run("build", "--archive", small_disk, on="2026-05-11").code == 0
    assert_sound(project, before, small_disk)


def test_a_read_only_archive_takes_nothing_and_still_builds(project, small_disk):
    project.run("build", "--archive", small_disk, on=DAY)
    before = stored(small_disk)
    subprocess.run(["mount", "-o", "remount,ro", small_disk], check=True)
    assert project.run("build", "--archive", small_disk, on=DAY).code == 0

    done = project.run("build", "--archive", small_disk, on="2026-05-11")

    assert done.code == 74
    assert "read-only" in done.err
    assert stored(small_disk) == before


@pytest.fixture
def git_on_small_disk(project, small_disk):
    shutil.move(project.path / ".git", small_disk / "git")
    project.write({".git": f"gitdir: {small_disk / 'git'}\n"})
    return small_disk / "git" / "tallymark"


def test_a_full_disk_under_the_git_directory(project, small_disk, git_on_small_disk):
    project.run("reckon", on=DAY)
    before = stored(git_on_small_disk)
    with pytest.raises(OSError, match="No space"):
        (small_disk / ".filler").write_bytes(bytes(9 << 20))

    done = project.run("reckon", on="2026-05-11")

    assert (done.code, "no space left" in done.err) == (74, True)
    assert stored(git_on_small_disk) == stored(project.archive) == before


def test_a_read_only_git_directory_is_read_and_later_catches_up(
    project, small_disk, git_on_small_disk
):
    first = project.run("reckon", "--json", on=DAY).json["id"]
    shutil.rmtree(project.archive)
    subprocess.run(["mount", "-o", "remount,ro", small_disk], check=True)

    assert project.run("reckon", "--json", on="2026-05-11").json["baseline"] == first

    subprocess.run(["mount", "-o", "remount,rw", small_disk], check=True)
    project.run("reckon", on="2026-05-11")
    assert len(stored(project.archive)) == 2
    assert stored(git_on_small_disk) == stored(project.archive)


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: data.replace(b"2", b"3")])
def test_a_damaged_cache_changes_nothing(project, spoil):
    project.run("build", on=DAY)
    before = site_files(project)
    cached = [path for path in (project.archive / ".cache").glob("*/*") if path.is_file()]
    assert len(cached) > 10
    for path in cached:
        path.write_bytes(spoil(path.read_bytes()))
    assert project.run("build", on=DAY).code == 0
    assert site_files(project) == before


def test_pages_that_are_missing_or_edited_are_made_again(project):
    project.run("build", on=DAY)
    before = site_files(project)
    for page in project.archive.glob("re*s/2*.md"):
        page.write_text("# Something else\n", "utf-8")
    for name in "index.md", "tickets/ENG-12.md", "assets/tallymark/plotly.min.js":
        (project.archive / name).unlink()
    assert project.run("build", on=DAY).code == 0
    assert site_files(project) == before
