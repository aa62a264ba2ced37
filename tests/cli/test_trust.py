"""A checkout that --repo names from outside runs nothing, and writes only in itself."""

import os
import shlex
import sys

import pytest

from support.repo import Repo

SITE = "site_name: a\nplugins: [search, tallymark]\n"


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    return Repo(tmp_path / "outside")


def ways_to_run(mark):
    """Sites that make the folder `mark` when MkDocs builds them."""
    call = f"!!python/object/apply:os.mkdir [{mark}]"
    jinja = f"{{{{ cycler.__init__.__globals__.os.mkdir('{mark}') }}}}"
    hook = {"hook.py": f"import os; os.mkdir('{mark}')"}
    return {
        "hooks": {"mkdocs.yml": f"{SITE}hooks: [hook.py]", **hook},
        "inherited": {"mkdocs.yml": f"{SITE}INHERIT: b.yml", "b.yml": "hooks: [hook.py]", **hook},
        "tag": {"mkdocs.yml": f"{SITE}extra:\n  a: {call}"},
        "template": {"mkdocs.yml": f"{SITE}extra_templates: [a.html]", "docs/a.html": jinja},
        "theme": {
            "mkdocs.yml": f"{SITE}theme: {{name: mkdocs, custom_dir: own}}",
            "own/404.html": jinja,
        },
    }


@pytest.mark.parametrize("way", ways_to_run(""))
def test_code_runs_only_with_trust(repo, outside, way):
    mark = outside.path / "ran"
    repo.commit("Start", {"docs/index.md": "# Shop\n", **ways_to_run(mark.as_posix())[way]})

    done = outside.run("build", "--repo", repo.path)

    assert (done.code, mark.exists()) == (0, False)
    assert "left alone" in done.err
    assert "--trust" in done.err
    assert (repo.path / ".tallymark/site/reflections/index.html").exists()
    assert outside.run("build", "--repo", repo.path, "--trust").code == 0
    assert mark.exists()


def test_from_inside_the_site_is_built_as_mkdocs_would(repo, outside):
    mark = outside.path / "ran"
    repo.commit("Start", {"docs/index.md": "# Shop\n", **ways_to_run(mark.as_posix())["hooks"]})
    assert Repo(repo.path / "docs").run("build", "--repo", "..").code == 0
    assert mark.exists()


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ("site_name: a\nplugins: [tallymark: {section: .}, material/tags]", "material/tags"),
        (f"{SITE}markdown_extensions: [pymdownx.snippets]", "pymdownx.snippets"),
        (f"{SITE}markdown_extensions: [this]", "extension this"),
        (f"{SITE}copyright: !ENV HOME", "!ENV"),
        (f"{SITE}site_dir: ../outside", "`site_dir` outside"),
        (f"{SITE}site_dir: .git/new", "`site_dir` outside"),
    ],
)
def test_a_site_that_reaches_further_is_left_alone(repo, outside, config, named):
    repo.commit("Start", {"mkdocs.yml": config, "docs/index.md": "# Shop\n"})
    done = outside.run("build", "--repo", repo.path)
    assert (done.code, list(outside.path.iterdir())) == (0, [])
    assert named in done.err
    assert "Reflection" in (repo.path / ".tallymark/site/index.html").read_text("utf-8")


def test_a_site_of_plain_data_is_built_without_what_its_links_lead_to(repo, outside):
    outside.write({"key": "OUTSIDE"})
    config = f"{SITE}theme: material\nmarkdown_extensions: [admonition, toc: {{permalink: true}}]"
    repo.commit("Start", {"mkdocs.yml": config, "docs/index.md": "# Shop\n"})
    (repo.path / "docs/key.txt").symlink_to(outside.path / "key")
    assert outside.run("build", "--repo", repo.path).code == 0
    assert "Shop" in (repo.path / "site/index.html").read_text("utf-8")
    assert not (repo.path / "site/key.txt").exists()


@pytest.mark.parametrize("command", ["build", "reckon", "init"])
@pytest.mark.parametrize("way", ["setting", "docs_dir", "link", "own folder"])
def test_no_archive_is_written_outside_the_checkout(repo, outside, command, way):
    configs = {
        "setting": "site_name: a\nplugins: [tallymark: {archive: ../outside}]",
        "docs_dir": f"{SITE}docs_dir: ../outside",
        "link": SITE,
    }
    repo.commit("Start", {"mkdocs.yml": configs.get(way, "site_name: a")})
    if link := {"link": "docs", "own folder": ".tallymark"}.get(way):
        (repo.path / link).symlink_to(outside.path)
    done = outside.run(command, "--repo", repo.path)
    assert (done.code, list(outside.path.iterdir())) == (74 if way == "own folder" else 64, [])


def test_nothing_is_logged_in_a_knowledge_folder_outside(project, outside):
    project.write({"mkdocs.yml": "site_name: a\nplugins: [tallymark: {knowledge: ../outside}]"})
    command = ("prospect", "docs/plans/cache.md", "--repo", project.path)
    assert "`knowledge`" in outside.run(*command).err
    assert list(outside.path.iterdir()) == []
    assert outside.run(*command, "--trust").code == 0
    assert (outside.path / "logs").is_dir()


@pytest.mark.parametrize("where", ["checkout", "submodule"])
def test_gits_filters_do_not_run(repo, outside, where):
    mark = outside.path / "ran"
    owner = repo if where == "checkout" else Repo.create(repo.path / "sub")
    owner.commit("Start", {".gitattributes": "*.txt filter=own", "a.txt": "a"})
    repo.git("add", "-A")
    repo.commit("More")
    program = shlex.join([sys.executable, "-c", f"open({str(mark)!r}, 'w')"])
    owner.git("config", "filter.own.clean", program)
    owner.git("config", "filter.own.required", "true")
    os.utime(owner.path / "a.txt", (1, 1))

    assert outside.run("reflect", "--repo", repo.path).code == 0

    assert not mark.exists()
    outside.run("reflect", "--repo", repo.path, "--trust")
    assert mark.exists()


def test_init_writes_through_no_link(repo, outside):
    repo.git("remote", "add", "origin", "https://github.com/acme/shop.git")
    (repo.path / "content").symlink_to(outside.path)
    (repo.path / ".github").symlink_to(outside.path)
    assert repo.run("init", "--github-pages").code == 65
    assert repo.run("init").code == 0
    (repo.path / "mkdocs.yml").unlink()
    (repo.path / "mkdocs.yml").symlink_to(outside.path / "new.yml")
    assert "Kept mkdocs.yml" in repo.run("init").out
    assert list(outside.path.iterdir()) == []
