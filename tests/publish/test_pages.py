"""What a publish leaves alone: other pages, and the user's clone."""

import pytest

from support.remote import ARCHIVE

pytestmark = pytest.mark.covers("REQ-101")

PAGES = ("--pages-branch", "gh-pages")
DOCS = {
    "index.html": "<h1>Our docs</h1>\r\n",
    "CNAME": "docs.example.org",
    "healthy/ü ber.html": b"\xff\x00",
    "_config.yml": "theme: minima",
}


def snapshot(clone):
    """Every file but Tallymark's own, those of git included."""
    own = {clone.path / ".tallymark", clone.path / ".git" / "tallymark"}
    files = (p for p in clone.path.rglob("*") if p.is_file() and own.isdisjoint(p.parents))
    return {path: path.read_bytes() for path in files}


@pytest.mark.slow
def test_with_a_subdir_all_else_on_the_branch_is_as_it_was(forge):
    forge.put("gh-pages", DOCS)
    before = forge.files("gh-pages")

    for day in ("2026-06-01", "2026-06-02"):
        assert forge.clone().run("publish", *PAGES, "--subdir", "health/", on=day).code == 0

    after = forge.files("gh-pages")
    assert {
        path: about for path, about in after.items() if not path.startswith("health/")
    } == before
    assert all(f"health/reckonings/{name}/index.html" in after for name in forge.ids())
    assert forge.bare.git("rev-list", "--count", "gh-pages") == "3"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theirs", "options"),
    [
        ("index.html", ()),
        ("index.md", ()),
        ("health/index.html", ("--subdir", "health")),
        ("health", ("--subdir", "health/now")),
        ("feed.xml/old", ()),
    ],
)
def test_a_page_of_another_site_is_never_replaced(forge, theirs, options):
    forge.put("gh-pages", {theirs: "Ours"})
    before = forge.files("gh-pages")

    outcome = forge.clone().run("publish", *PAGES, *options)

    assert outcome.code == 64
    assert "--subdir" in outcome.err
    assert forge.files("gh-pages") == before


@pytest.mark.slow
def test_only_its_own_stale_pages_are_removed(forge, project):
    project.run("init")
    project.write({"content/old.md": "# Old"})
    project.run("publish", *PAGES)
    assert {"old/index.html", ".nojekyll"} < set(forge.files("gh-pages"))
    forge.put("gh-pages", {"CNAME": "docs.example.org", "api/index.html": "API"})
    project.write({"content/old.md": None})

    assert project.run("publish", *PAGES).code == 0

    files = forge.files("gh-pages")
    assert "old/index.html" not in files
    assert {"CNAME", "api/index.html", ".nojekyll"} < set(files)
    assert not (project.path / "site").exists()


@pytest.mark.slow
def test_gh_deploy_works_and_publish_can_follow_it(forge, project):
    project.run("init")
    project.git("config", "user.name", "Test")
    project.git("config", "user.email", "test@example.org")

    assert project.spawn("gh-deploy", "--strict", module="mkdocs", on="2026-06-01").code == 0
    assert any(path.endswith("/reckoning.html") for path in forge.files("gh-pages"))

    assert project.run("publish", *PAGES, on="2026-06-02").code == 0
    assert all(name in forge.show("gh-pages", "reckonings/index.html") for name in forge.ids())
    assert forge.bare.git("log", "-1", "--format=%ce", ARCHIVE) == "test@example.org"


@pytest.mark.slow
@pytest.mark.parametrize("shallow", [True, False])
def test_no_byte_of_the_clone_changes(forge, project, shallow):
    forge.clone().run("publish", *PAGES, on="2026-06-01")
    clone = forge.clone() if shallow else project
    clone.write({"staged.py": "a = 1\n", "AGENTS.md": "Changed.\n"})
    clone.git("add", "staged.py")
    status, before = clone.git("status", "--porcelain"), snapshot(clone)
    hook = {"GIT_DIR": str(clone.path / ".git"), "GIT_INDEX_FILE": str(clone.path / ".git/index")}

    assert clone.run("publish", *PAGES, on="2026-06-02", env=hook).code == 0

    assert snapshot(clone) == before
    assert clone.git("status", "--porcelain") == status
    assert len(forge.ids()) == 2


@pytest.mark.slow
def test_git_settings_change_no_published_byte(forge, project, tmp_path):
    (tmp_path / "ignore").write_text("*.json\n", encoding="utf-8")
    (tmp_path / "settings").write_text(
        f"[core]\nautocrlf=true\nexcludesFile={(tmp_path / 'ignore').as_posix()}\n"
        "[commit]\ngpgSign=true\n[push]\nfollowTags=true\ndefault=nothing\n[fetch]\nprune=true\n",
        encoding="utf-8",
    )
    project.run("init")
    project.write({"content/lines.txt": "a\r\nb\r\n"})
    project.git("remote", "rename", "origin", "upstream")
    project.git("remote", "set-url", "upstream", "../forge.git")
    env = {"GIT_CONFIG_GLOBAL": str(tmp_path / "settings")}

    for day in ("2026-06-01", "2026-06-02"):
        assert project.run("publish", *PAGES, "--remote", "upstream", on=day, env=env).code == 0

    assert forge.show("gh-pages", "lines.txt") == "a\r\nb"
    assert len(forge.ids()) == 2


@pytest.mark.slow
def test_the_settings_name_the_branch_and_what_to_warn_of(forge, project):
    options = "{pages_branch: web, pages_subdir: health, pages_warning_bytes: 1000000}"
    config = f"site_name: Shop\nsite_url: https://shop.test\nplugins:\n  - tallymark: {options}\n"
    project.write({"mkdocs.yml": config, "docs/index.md": "# Shop"})

    outcome = project.run("publish")

    assert "1 GB at most" in outcome.err
    assert "If it is served at https://shop.test/health/" in outcome.err
    assert "not online" not in outcome.out
    assert "health/index.html" in forge.files("web")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--remote", "nowhere"), "Its remotes are origin"),
        (("--subdir", "health"), "needs --pages-branch"),
        ((*PAGES, "--subdir", "../up"), "inside the branch"),
        ((*PAGES, "--subdir", "a/.git"), "inside the branch"),
        (("--pages-branch", "main"), "is the current branch"),
        (("--pages-branch", ARCHIVE), "holds the records"),
        (("--pages-branch", "a:b"), "cannot be the name"),
        (("--pull", *PAGES), "pushes nothing"),
    ],
)
def test_wrong_usage_is_refused_before_anything_is_done(forge, project, options, words):
    before = forge.refs()

    outcome = project.run("publish", *options)

    assert (outcome.code, forge.refs()) == (64, before)
    assert words in outcome.err
    assert not project.archive.exists()
