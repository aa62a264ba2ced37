import json

import pytest

from support.project import CASES, junit, stored
from support.repo import Repo

DAY = "2026-05-10"


def kinds(archive):
    return sorted(name.partition("/")[0] for name in stored(archive))


@pytest.mark.covers("REQ-001", "REQ-003")
def test_one_build_gives_three_reports_and_a_second_stores_nothing(project):
    status = project.git("status", "--porcelain", "-uall")
    (project.path / "shop" / "cart.py").touch()  # A plain `git status` would now write the index.
    index = (project.path / ".git" / "index").read_bytes()

    done = project.run("build", on=DAY)

    assert (done.code, done.err) == (0, "")
    assert kinds(project.archive) == ["prospects", "reckonings", "reflections"]
    site = project.path / ".tallymark" / "site"
    assert len(list(site.glob("reckonings/*/reckoning.html"))) == 1
    home = (site / "index.html").read_text("utf-8")
    assert all(
        words in home for words in ("3 of 5 tests gave no verdict", "Redis", "test_discount")
    )
    assert (project.path / ".git" / "index").read_bytes() == index
    assert project.git("status", "--porcelain", "-uall") == status

    records = stored(project.archive)
    project.write({"scratch.txt": "not committed"})
    assert project.run("build", on=f"{DAY}T18:00:00").code == 0
    assert stored(project.archive) == records


@pytest.mark.covers("REQ-008")
def test_a_failed_collector_stops_neither_the_others_nor_the_site(project):
    config = "site_name: a\nplugins:\n  - tallymark:\n      results: gone.xml\n"
    project.write({"mkdocs.yml": config})
    home = project.path / "site" / "health" / "index.html"

    done = project.run("build", on=DAY)

    assert done.code == 65
    assert "gone.xml" in done.err
    assert kinds(project.path / "docs" / "health") == ["prospects", "reflections"]
    assert "gone.xml" in home.read_text("utf-8")

    project.write({"gone.xml": junit(CASES)})
    assert project.run("reckon", on=DAY).code == 0
    assert "gone.xml" not in (project.path / "docs/health/index.md").read_text("utf-8")


def test_a_project_with_no_plans_and_no_results_is_told_how_to_begin(repo):
    assert repo.run("build").code == 0
    assert "--junitxml" in (repo.archive / "index.md").read_text("utf-8")
    prospects = (repo.archive / "prospects" / "index.md").read_text("utf-8")
    assert "Where the last build looked" in prospects
    assert "docs/plans" in prospects


def test_a_tripped_ratchet_is_a_banner_and_the_build_goes_on(project):
    project.run("reckon", on=DAY)
    project.write({"junit.xml": junit({"test_req_001_total": "pass"})})
    assert project.run("build", on="2026-05-11").code == 0
    assert "The ratchet tripped" in (project.archive / "index.md").read_text("utf-8")


def test_a_folder_of_other_files_is_never_emptied(project):
    done = project.run("build", "--site-dir", "shop")
    assert done.code == 64
    assert (project.path / "shop" / "cart.py").exists()
    for _ in range(2):
        assert project.run("build", "--site-dir", "public").code == 0
    assert (project.path / "public" / "index.html").exists()


def test_an_archive_elsewhere_is_built_into_a_site_of_ones_own(project, tmp_path):
    project.run("init")
    assert project.run("build", "--archive", tmp_path / "kept", on=DAY).code == 0
    assert len(stored(tmp_path / "kept")) == 3
    assert len(list(project.path.glob("site/reflections/2*/record.json"))) == 1


@pytest.mark.slow
def test_equal_inputs_give_equal_bytes(project, tmp_path):
    for name, seed, zone in ("one", "1", "UTC"), ("two", "2", "Pacific/Kiritimati"):
        env = {"PYTHONHASHSEED": seed, "TZ": zone, "LC_ALL": "C" if name == "two" else "C.UTF-8"}
        assert project.spawn("build", "--archive", tmp_path / name, on=DAY, env=env).code == 0

    def files(folder):
        return {
            p.relative_to(folder): p.read_bytes()
            for p in folder.glob("[!.]*/**/*.*")
            if p.is_file()
        }

    assert files(tmp_path / "one") == files(tmp_path / "two")


@pytest.mark.covers("REQ-007")
def test_nothing_private_is_stored(project):
    project.git("remote", "add", "origin", "https://me:made-up-secret@github.com/acme/shop.git")
    project.commit("Thank someone@example.org", {"AGENTS.md": "More.\n"})
    project.write({"junit.xml": junit({"test_a": "fail: /home/someone/a.py, by b@example.org"})})
    assert project.run("build").code == 0
    for path in project.archive.rglob("*.*"):
        text = path.read_text("utf-8") if path.is_file() and path.suffix != ".js" else ""
        for private in "made-up-secret", "example.org", "/home/someone", str(project.path):
            assert private not in text, path
    assert {json.loads(r)["project"] for r in stored(project.archive).values()} == {
        "github.com/acme/shop"
    }


def test_outside_a_repository_the_reflection_says_that_it_needs_one(tmp_path):
    done = Repo(tmp_path).run("build")
    assert done.code == 65
    assert "git repository" in done.err
    assert kinds(tmp_path / ".tallymark" / "archive") == ["reckonings"]


@pytest.mark.parametrize("folder", ["public", "web/health"])
def test_the_scripts_of_a_site_built_elsewhere_make_no_results_stale(project, folder):
    assert project.run("build", "--site-dir", project.path / folder).code == 0
    assert not project.run("reckon", "--json").json["stale"]
