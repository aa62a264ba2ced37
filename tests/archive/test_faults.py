"""No fault may lose or damage a record, or stop the next build."""

import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.needs import lacking
from support.project import CASES, junit, stored
from tallymark.archive.store import Archive
from tallymark.record import KINDS

pytestmark = [pytest.mark.covers("REQ-004"), pytest.mark.slow]

DAY = "2026-05-10"
KILLS = int(os.environ.get("TALLYMARK_KILLS", "8"))


def assert_sound(project, before, folder=None):
    folder = folder or project.archive
    assert before.items() <= stored(folder).items()
    assert not [fault for kind in KINDS for fault in Archive(folder).faults(kind)]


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


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(command, capture_output=True).returncode:
        lacking("needs the right to mount a small file system")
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
