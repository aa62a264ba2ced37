"""Records outlive the working tree, and the archive folder's other files are left alone."""

import json
import shutil
from pathlib import Path

import pytest

from support.project import CASES, junit, stored
from support.repo import Repo

pytestmark = pytest.mark.covers("REQ-004")

DAY = "2026-05-10"
RELEASED = Path(__file__).parent / "released" / "format-1"
SITE = "site_name: a\nplugins: [tallymark: {section: ., %s}]\n"


def reckon(repo, *flags, cases=CASES):
    repo.write({"junit.xml": junit(cases)})
    return repo.run("reckon", "--json", *flags, on=DAY).json["id"]


def store_of(repo):
    return repo.path / ".git" / "tallymark"


def worktree(project, name):
    project.git("worktree", "add", "-q", "-b", name, project.path.parent / name)
    return Repo(project.path.parent / name)


@pytest.mark.parametrize("command", ["clean -fdx", "stash -a"])
def test_the_ratchet_holds_after_git_has_emptied_the_working_tree(project, command):
    reckon(project)
    before = stored(project.archive)
    project.git(*command.split())
    assert not project.archive.exists()
    project.write({"junit.xml": junit({n: o for n, o in CASES.items() if "export" not in n})})

    assert project.run("reckon", "--no-save", on=DAY).code == 3
    assert not project.archive.exists()
    assert project.run("reckon", on=DAY).code == 3
    assert before.items() < stored(project.archive).items()


def test_a_removed_worktree_leaves_its_records(project):
    other = worktree(project, "other")
    made = reckon(other)
    project.git("worktree", "remove", "--force", other.path)
    project.run("reflect")
    assert (project.archive / "reckonings" / f"{made}.md").exists()


@pytest.mark.parametrize("place", [".tallymark/archive", "content"])
def test_a_released_archive_survives_git_clean_after_one_run(project, place):
    folder = shutil.copytree(RELEASED, project.path / place)
    before = stored(folder)
    name = json.loads(next(iter(before.values())))["project"]
    if place == "content":
        config = "docs_dir: content\n" + SITE % ""
        project.commit("Site", {"mkdocs.yml": config, "content/about.md": "# About\n"})

    assert project.run("reflect", "--project", name).code == 0
    project.git("clean", "-fdx")
    assert stored(folder) == {}
    assert project.run("reflect", "--project", name).code == 0

    assert before.items() < stored(folder).items()
    assert all((folder / name).parent.with_suffix(".md").exists() for name in before)


def test_another_projects_records_are_not_taken_in(project):
    shutil.copytree(RELEASED, project.archive)
    assert project.run("build").code == 65
    shutil.rmtree(project.archive)
    assert project.run("reflect").code == 0


@pytest.mark.parametrize("damaged", ["folder", "store"])
def test_either_copy_mends_the_other(project, damaged):
    reckon(project)
    before = stored(project.archive)
    place = project.archive if damaged == "folder" else store_of(project)
    (place / next(iter(before))).write_bytes(b"{")
    reckon(project)
    assert stored(project.archive) == stored(store_of(project)) == before


def test_an_edited_copy_is_written_again(project):
    reckon(project)
    ((name, data),) = stored(project.archive).items()
    (project.archive / name).write_bytes(data.replace(b"Redis", b"Radis"))
    reckon(project)
    assert stored(project.archive) == {name: data}


def test_a_named_folder_is_the_only_store(project, tmp_path):
    reckon(project, "--archive", tmp_path / "flag")
    project.write({"mkdocs.yml": SITE % "archive: kept"})
    reckon(project)
    assert stored(tmp_path / "flag").keys()
    assert stored(project.path / "kept").keys()
    assert not store_of(project).exists()


def test_each_site_of_a_repository_keeps_its_own_reports(project):
    for name in "ab":
        project.write({f"{name}/mkdocs.yml": SITE % f"project: {name}"})
        assert project.run("reflect", "--repo", name).code == 0
        assert len(stored(project.path / name / "docs")) == 1


def test_a_tracked_record_of_another_branch_does_not_block_its_merge(project):
    project.commit("Track", {"mkdocs.yml": SITE % "track: true"})
    project.git("switch", "-qc", "feature")
    made = reckon(project)
    project.git("add", "-A")
    project.commit("Report")
    project.git("switch", "-q", "main")
    project.run("reflect", on=DAY)
    assert (project.path / "docs" / "reckonings" / made).is_dir()
    project.git("merge", "feature")


def test_a_forgotten_record_comes_back_from_nowhere(project):
    other = worktree(project, "other")
    gone = reckon(project, cases=CASES | {"test_regretted": "skip: regretted"})
    other.run("reflect", on=DAY)

    done = project.run("forget", gone)
    other.run("reflect", on=DAY)

    assert (done.code, "not published" in done.out) == (0, True)
    for folder in project.archive, other.archive, store_of(project):
        files = [path for path in folder.rglob("*") if path.is_file()]
        assert not [path for path in files if b"regretted" in path.read_bytes()]
    assert project.run("forget", gone).code == 64
    assert reckon(project, cases=CASES | {"test_regretted": "skip: regretted"}) != gone


@pytest.mark.slow
def test_forget_says_what_was_published_and_a_pull_does_not_undo_it(project, tmp_path):
    project.git("init", "-q", "--bare", tmp_path / "remote.git")
    project.git("remote", "add", "origin", tmp_path / "remote.git")
    project.git("push", "-q", "origin", "main")
    project.write({"junit.xml": junit(CASES)})
    assert project.run("publish", on=DAY).code == 0
    gone = next(project.archive.glob("reckonings/2*/")).name

    assert "it was published" in project.run("forget", gone).err
    assert project.run("publish", "--pull").code == 0
    assert not list(project.archive.glob(f"reckonings/{gone}*"))


@pytest.mark.parametrize("name", ["latest", DAY])
def test_forget_takes_only_a_whole_id(project, name):
    reckon(project)
    assert project.run("forget", name).code == 64
    assert stored(project.archive)


def test_a_sites_own_files_in_the_report_folders_stay(project):
    own = {
        "docs/reflections/2026-01-05-retro.md": "# Retro\n",
        "docs/reflections/2026-01-05-retro/photo.txt": "A photo\n",
        "docs/reflections/2026-01-06-facade.md": "# The facade\n",
        "docs/prospects/.gitignore": "drafts\n",
        "docs/tickets/prices.md": "# Prices\n",
    }
    project.commit("Site", own | {"mkdocs.yml": SITE % ""})
    assert project.run("reflect").code == 0
    assert project.git("diff", "--name-only") == ""

    project.write({"docs/prospects/index.md": "# Our customers\n"})
    refused = project.run("reflect")
    assert (refused.code, "prospects/index.md" in refused.err) == (74, True)
    assert (project.path / "docs/prospects/index.md").read_text("utf-8") == "# Our customers\n"


@pytest.mark.parametrize(
    "link",
    [
        ".tallymark",
        *(f".tallymark/archive/{name}" for name in ("", "trends", "assets", ".cache", "feed.xml")),
        ".tallymark/archive/reckonings/2026-01-01-abcdef",
    ],
)
def test_no_link_is_followed_out_of_the_archive(project, tmp_path, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    path = project.path / link
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(outside)

    done = project.run("reckon")

    assert (done.code, "symbolic link" in done.err) == (74, True)
    assert not list(outside.iterdir())


def test_a_home_page_that_is_a_link_is_the_sites_own(project):
    project.write({"mkdocs.yml": SITE % "", "README.md": "", "docs/a.md": "# A\n"})
    (project.path / "docs" / "index.md").symlink_to("../README.md")
    reckon(project)
    assert (project.path / "docs" / "index.md").is_symlink()
    assert (project.path / "docs" / "overview.md").exists()
