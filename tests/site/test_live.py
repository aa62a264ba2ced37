"""What a live server makes again, what it shows, and what it stores."""

import pytest

from support.project import CASES, junit, stored
from tallymark.pages.writer import write_session_pages
from tallymark.project.workspace import Workspace
from tallymark.site.live.refresh import Refresher

pytestmark = pytest.mark.covers("REQ-087")

PLAN = "docs/plans/cache.md"
MENDED = dict.fromkeys(CASES, "pass")


class Server:
    def __init__(self, project, scratch):
        self.project, self.now = project, 0
        self.refresher = Refresher(Workspace.open(project.path), scratch, lambda: self.now)
        assert project.run("build").code == 0

    def save(self, files=None):
        """Whether the site must be built again after those files are written."""
        self.project.write(files or {})
        self.refresher.look()
        return self.refresher.look() and self.refresher.step()

    @property
    def previewed(self):
        return sorted(self.refresher.previews.series)

    def shown(self, name="index.md"):
        session = self.refresher.previews.session(self.refresher.workspace)
        assert name in write_session_pages(session).files
        return session.archive.file(name).read_text("utf-8")


@pytest.fixture
def server(project, tmp_path):
    return Server(project, tmp_path / "scratch")


def on_disk(project):
    files = [*project.archive.rglob("*"), *project.path.glob(".git/tallymark/**/*")]
    return {path: path.stat().st_mtime_ns for path in files}


def test_a_test_run_gives_a_preview_of_the_reckoning_alone(project, server):
    before = on_disk(project)
    assert "test_discount" in server.shown()

    assert server.save({"junit.xml": junit(MENDED | {"test_new": "fail"})})

    assert server.previewed == [("reckoning", "")]
    assert "test_new" in server.shown()
    assert on_disk(project) == before
    assert not server.save()


def test_many_saves_of_a_plan_leave_one_preview_and_undoing_them_none(project, server):
    text, before = (project.path / PLAN).read_text("utf-8"), on_disk(project)
    for word in "Memcached", "Varnish", "Valkey":
        assert server.save({PLAN: text.replace("a cache", word)})
        assert word in server.shown()
    assert server.previewed == [("prospect", PLAN)]
    assert on_disk(project) == before

    assert server.save({PLAN: text})
    assert server.previewed == []
    assert "Valkey" not in server.shown()


def test_editing_one_plan_leaves_the_preview_of_another(project, server):
    text = (project.path / PLAN).read_text("utf-8")
    server.save({"docs/plans/other.md": text.replace("a cache", "Varnish")})
    other = server.refresher.previews.ids
    server.save({PLAN: text.replace("a cache", "Valkey")})
    assert other < server.refresher.previews.ids


def test_a_spec_reaches_the_reckoning(project, server):
    [spec] = project.path.glob("**/requirements.md")
    added = f"{spec.read_text('utf-8')}\n- REQ-077: Refunds arrive within a day.\n"
    assert server.save({spec: added})
    [report_id] = server.refresher.previews.ids
    assert "Refunds" in server.shown(f"reckonings/{report_id}.md")


def test_what_changes_no_finding_rebuilds_nothing(server):
    assert not server.save({"README.md": "# Shop\n", "junit.xml": junit(CASES) + "\n"})
    assert server.previewed == []


@pytest.mark.parametrize(
    "half",
    [
        {"junit.xml": None},
        {"junit.xml": ""},
        {"junit.xml": junit(MENDED)[:150]},
        {"more.tap": "1..2\nok 1 one\n"},
    ],
)
def test_half_written_results_are_waited_for(project, server, half):
    assert not server.save(half)
    plan = (project.path / PLAN).read_text("utf-8").replace("a cache", "Valkey")
    assert server.save({PLAN: plan})
    assert server.previewed == [("prospect", PLAN)]

    assert server.save({"junit.xml": junit(MENDED), "more.tap": "1..1\nok 1 one\n"})
    assert ("reckoning", "") in server.previewed


def test_results_that_stay_half_written_are_reported_in_the_end(server):
    assert not server.save({"junit.xml": junit(MENDED)[:150]})
    server.now += 61
    assert server.save()
    [report_id] = server.refresher.previews.ids
    assert "cut off" in server.shown(f"reckonings/{report_id}.md")


def test_a_commit_stores_and_a_checkout_only_previews(project, server):
    records = stored(project.archive)
    project.git("checkout", "-q", "--detach", "HEAD~1")
    assert server.save()
    assert ("reflection", "") in server.previewed
    project.git("checkout", "-q", "main")
    server.save()
    assert (server.previewed, stored(project.archive)) == ([], records)

    server.save({"junit.xml": junit(MENDED)})
    project.commit("Mend the discount", {"shop/cart.py": "mended = True\n"})
    assert server.save()

    new = sorted(name.partition("/")[0] for name in stored(project.archive).keys() - records.keys())
    assert (server.previewed, new) == ([], ["reckonings", "reflections"])


def test_a_failure_is_shown_until_it_is_mended(project, tmp_path):
    config = "site_name: a\nplugins: [tallymark: {waivers: ../waivers.yml}]\n"
    project.write({"mkdocs.yml": config, "../waivers.yml": "[]"})
    server = Server(project, tmp_path / "scratch")
    assert server.save({"../waivers.yml": "- ["})
    assert "not valid YAML" in server.shown()
    assert server.save({"../waivers.yml": "[]"})
    assert "not valid YAML" not in server.shown()
