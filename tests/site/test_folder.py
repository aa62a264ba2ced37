"""A build replaces and removes only what a build wrote."""

import pytest

from tallymark.core.errors import UsageError
from tallymark.site.folder import staged

SITE = "site_name: a\nplugins: [tallymark]\n"


def build(folder, files):
    with staged(folder) as stage:
        for name, text in files.items():
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            (stage / name).write_text(text, "utf-8")


def held(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_old_pages_go_and_added_files_stay(tmp_path):
    build(tmp_path, {"index.html": "1", "old/index.html": "1", "kept/index.html": "1"})
    (tmp_path / "CNAME").write_text("mine", "utf-8")
    (tmp_path / "kept/draft.html").write_text("mine", "utf-8")

    build(tmp_path, {"index.html": "2", "old": "2"})

    assert held(tmp_path) == {
        "index.html": "2",
        "old": "2",
        "CNAME": "mine",
        "kept/draft.html": "mine",
    }


@pytest.mark.parametrize("wanted", ["mine/a.txt", "mine", "mine/a.txt/index.html"])
def test_an_added_file_is_not_replaced(tmp_path, wanted):
    build(tmp_path, {"index.html": "1"})
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/a.txt").write_text("mine", "utf-8")
    with pytest.raises(UsageError, match="no build wrote"):
        build(tmp_path, {"index.html": "2", wanted: "2"})
    assert held(tmp_path) == {"index.html": "1", "mine/a.txt": "mine"}


def test_a_failed_build_leaves_the_last_site(tmp_path):
    build(tmp_path, {"index.html": "1"})
    with pytest.raises(RuntimeError), staged(tmp_path) as stage:
        (stage / "index.html").write_text("2", "utf-8")
        raise RuntimeError
    assert held(tmp_path) == {"index.html": "1"}


def test_another_generators_site_is_refused_and_one_of_mkdocs_is_taken_over(tmp_path):
    for name in "sitemap.xml.gz", "index.html", "notes.txt":
        (tmp_path / name).write_text("Hugo", "utf-8")
    with pytest.raises(UsageError, match="no built site"):
        build(tmp_path, {"index.html": "2"})
    (tmp_path / "index.html").write_text('<meta name="generator" content="mkdocs-1.6">', "utf-8")
    build(tmp_path, {"index.html": "2", "sitemap.xml.gz": "2"})
    assert held(tmp_path) == {"index.html": "2", "sitemap.xml.gz": "2", "notes.txt": "Hugo"}


@pytest.mark.parametrize("name", ["public", ".tallymark/site"])
def test_no_link_and_no_listed_name_leads_out_of_the_folder(tmp_path, name):
    folder, outside = tmp_path / name, tmp_path / "outside"
    folder.mkdir(parents=True)
    outside.mkdir()
    (outside / "a.css").write_text("mine", "utf-8")
    (folder / "assets").symlink_to(outside)
    (folder / ".key").symlink_to(outside / "a.css")
    listed = f"assets\n.key\nassets/a.css\n{outside}/a.css\n../outside/a.css\n"
    (folder / ".tallymark-built").write_text(listed, "utf-8")

    build(folder, {"assets/a.css": "2"})

    assert held(outside) == {"a.css": "mine"}
    assert not any(path.is_symlink() for path in folder.iterdir())


def test_the_site_dir_of_the_settings_is_never_emptied(repo):
    repo.commit("Start", {"mkdocs.yml": SITE, "site/landing.html": "mine"})
    done = repo.run("build")
    assert (done.code, held(repo.path / "site")) == (64, {"landing.html": "mine"})


@pytest.mark.slow
def test_what_plain_mkdocs_built_is_known_as_built(repo):
    repo.commit("Start", {"mkdocs.yml": SITE, "docs/old.md": "# Old\n"})
    assert repo.spawn("build", module="mkdocs").code == 0
    repo.write({"docs/old.md": None, "site/CNAME": "mine"})
    assert repo.run("build").code == 0
    assert (repo.path / "site/CNAME").exists()
    assert not (repo.path / "site/old").exists()


@pytest.mark.parametrize("link", ["docs/health/k.txt", "docs/health/in/k.txt"])
def test_a_link_out_of_the_archive_is_left_out_of_the_site(repo, tmp_path, link):
    (tmp_path / "key").write_text("OUTSIDE", "utf-8")
    repo.commit("Start", {"mkdocs.yml": SITE, "docs/health/in/a.txt": "a", "NEWS.md": "# News\n"})
    (repo.path / link).symlink_to(tmp_path / "key")
    (repo.path / "docs/news.md").symlink_to("../NEWS.md")

    done = repo.run("build")

    assert "k.txt is left out" in done.err
    assert [path.name for path in repo.path.glob("site/**/*.txt")] == ["a.txt"]
    assert (repo.path / "site/news/index.html").exists()


def test_where_the_archive_is_docs_dir_only_a_link_to_a_tracked_file_is_followed(repo):
    repo.run("init")
    repo.commit("Start", {"NEWS.md": "# News\n"})
    repo.write({".env": "KEY=1"})
    for name, target in {"news.md": "NEWS.md", "env.txt": ".env", "git": ".git"}.items():
        (repo.path / "content" / name).symlink_to(f"../{target}")
    assert repo.run("build").code == 0
    assert [n for n in ("news", "env.txt", "git") if (repo.path / "site" / n).exists()] == ["news"]
