import pytest

from support.project import stored

pytestmark = pytest.mark.covers("REQ-013")


def test_init_gives_a_site_whose_reports_stay_out_of_git(project):
    assert project.run("init").code == 0
    project.git("add", "-A")
    project.commit("Add a site")
    assert project.run("build").code == 0
    assert len(stored(project.path / "content")) == 3
    assert project.git("status", "--porcelain", "-uall") == ""


def test_init_overwrites_nothing_and_says_what_to_add(repo):
    repo.write({"mkdocs.yml": "site_name: Mine\n"})
    done = repo.run("init")
    assert (repo.path / "mkdocs.yml").read_text("utf-8") == "site_name: Mine\n"
    assert "add `- tallymark` under `plugins:`" in done.out


def test_init_keeps_clear_of_another_generators_content(repo):
    repo.write({"content/post.md": "# Mine\n"})
    repo.run("init")
    assert "docs_dir: health" in (repo.path / "mkdocs.yml").read_text("utf-8")
    assert [path.name for path in (repo.path / "content").iterdir()] == ["post.md"]


def test_reports_made_before_come_along(project):
    project.run("reckon")
    before = stored(project.archive)

    assert "Copied 1 report from .tallymark/archive to content" in project.run("init").out

    assert stored(project.path / "content") == stored(project.archive) == before
    assert "Copied" not in project.run("init").out
    assert "reckonings" not in project.git("status", "--porcelain", "-uall")


def test_they_come_into_an_existing_site_once_it_lists_the_plugin(project):
    project.run("reckon")
    project.write({"mkdocs.yml": "site_name: Mine\n"})
    assert "`tallymark init` again" in project.run("init").out
    project.write({"mkdocs.yml": "site_name: Mine\nplugins: [tallymark]\n"})

    project.run("init")

    assert stored(project.path / "docs/health") == stored(project.archive) != {}


def test_a_repository_that_moved_keeps_its_name_in_the_settings(project):
    project.git("remote", "add", "origin", "https://example.org/ada/old.git")
    project.run("reckon")
    project.git("remote", "set-url", "origin", "https://example.org/ada/new.git")
    assert project.run("init").code == 65
    assert not (project.path / "mkdocs.yml").exists()

    assert project.run("init", "--project", "example.org/ada/old").code == 0

    assert project.run("reflect").code == 0
    assert len(stored(project.path / "content")) == 2


def test_a_site_in_a_subfolder_gets_no_rival(repo):
    repo.write({"web/mkdocs.yml": "site_name: Mine\nplugins: [tallymark]\n"})
    assert "Kept web/mkdocs.yml" in repo.run("init", "--repo", repo.path / "web").out
    assert not (repo.path / "mkdocs.yml").exists()


def test_init_chooses_a_site_folder_that_is_free(repo):
    repo.write({"site/landing.html": "Mine", "health-site": "Mine"})
    assert "writes health-site-2/" in repo.run("init").out
    assert "site_dir: health-site-2" in (repo.path / "mkdocs.yml").read_text("utf-8")
