"""Choosing the base, lifting blocks, and what the command prints and leaves alone."""

import pytest

from support.languages import LANGUAGES
from support.repo import Repo

PYTHON = LANGUAGES["python"]
PATH = PYTHON.path
TESTS = PYTHON.tests()
DELETED, LIFTED = ("test-deleted", True), ("test-deleted", False)


def keeping(*numbers):
    return {PATH: PYTHON.holding([TESTS[number] for number in numbers])}


def waiver(pattern, until="2999-01-01"):
    return {"waivers.yml": f"- {{ids: '{pattern}', reason: Retired, who: Ada, until: {until}}}\n"}


@pytest.fixture(autouse=True)
def _on_a_branch(repo):
    repo.commit("Start", keeping(0, 1, 2))
    repo.git("checkout", "-q", "-b", "work")


def test_what_the_base_gained_meanwhile_is_not_the_changes(repo, review):
    repo.git("checkout", "-q", "main")
    repo.commit("More", {"tests/test_more.py": PYTHON.one("more", "more", 5)})
    repo.git("checkout", "-q", "work")
    repo.commit("Drop", keeping(1, 2))
    assert review({}) == [DELETED]
    assert review({}, "--base", "HEAD") == []
    assert review(keeping(0, 1, 2)) == []
    assert review.record["changed_files"] == 0


def test_ci_names_the_base(repo):
    repo.commit("Drop", keeping(1, 2))
    repo.git("branch", "release")
    assert repo.run("review", env={"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "release"}).code == 0
    assert repo.run("review").code == 10


def test_an_unknown_base_is_an_error(repo):
    outcome = repo.run("review", "--base=--output=x")
    assert (outcome.code, "no branch or commit `--output=x`" in outcome.err) == (65, True)


def test_accept_lifts_a_block_and_shows_its_reason(repo, review):
    assert review(keeping(1, 2), "--accept", "Covered elsewhere") == [LIFTED]
    assert review.findings[0]["lifted"] == "accepted: Covered elsewhere"
    assert repo.run("review", "--accept", " ").code == 64


def test_a_trailer_accepts_what_was_done_by_then(repo, review):
    repo.commit("Drop\n\nTallymark-Accept: Covered elsewhere", keeping(1, 2))
    assert review({}) == [LIFTED]
    assert review(keeping(2)) == [DELETED, LIFTED]
    assert review.findings[0]["subject"] == f"{PATH}::test_refunds"


def test_a_trailer_before_the_base_accepts_nothing(repo, review):
    repo.commit("Old\n\nTallymark-Accept: Another matter")
    assert review(keeping(1, 2), "--base", "HEAD") == [DELETED]


@pytest.mark.parametrize("pattern", [f"{PATH}::test_adds", "tests/*::test_add*"])
def test_a_waiver_lifts_a_block_and_is_itself_noted(review, pattern):
    assert review(keeping(1, 2) | waiver(pattern)) == [LIFTED, ("promise-changed", False)]
    assert review.findings[0]["lifted"] == "waived by Ada: Retired"


def test_a_waiver_may_use_the_runners_name(repo, review):
    go = LANGUAGES["go"]
    repo.commit(
        "Go", {go.path: go.holding(go.tests())} | waiver("example.com/shop/cart::Test_adds")
    )
    assert review({go.path: go.holding(go.tests()[1:])}, "--base", "HEAD") == [LIFTED]


@pytest.mark.parametrize("files", [waiver("tests/*", "2001-01-01"), waiver("*::test_ships")])
def test_an_expired_or_other_waiver_lifts_nothing(review, files):
    assert review(keeping(1, 2) | files)[0] == DELETED


def test_it_writes_nothing_and_runs_nothing(repo):
    repo.write(keeping(1, 2) | {"tests/conftest.py": "open('ran', 'w')\n"})

    def state():
        return {path: path.stat().st_mtime_ns for path in repo.path.rglob("*") if path.is_file()}

    before = state()
    assert repo.run("review").code == 10
    assert state() == before


def test_the_terminal_has_places_and_gaps_and_the_brief_form_less(repo):
    repo.write(keeping(1, 2))
    full, brief = repo.run("review").out, repo.run("review", "--brief").out
    assert f"test-deleted {PATH}:3 test_adds" in brief
    assert "Not checked: Whether the tests pass" in full
    assert len(brief.splitlines()) < len(full.splitlines())


def test_a_change_is_never_called_safe(repo):
    repo.write({"cart.py": "x = 1\n"})
    assert "No finding in what could be checked." in repo.run("review").out


def test_many_tests_under_one_mark_take_one_line(repo):
    many = "".join(PYTHON.one(f"n{n}", "total", n) for n in range(30))
    repo.commit("Many", {PATH: many})
    repo.write({PATH: f"pytestmark = pytest.mark.skip('a\x1b[2Jb')\n{many}"})
    out = repo.run("review", "--brief", "--base", "HEAD").out
    assert "test_n0, test_n1, test_n2 and 27 more" in out
    assert "\x1b" not in out


def test_a_secret_in_a_reason_is_redacted(review):
    token = "ghp_" + "aB3dE5fG7h" * 3 + "J9kL1m"
    review({PATH: f"pytestmark = pytest.mark.skip('use {token}')\n" + keeping(0, 1, 2)[PATH]})
    assert review.findings
    assert token not in str(review.record)


def test_on_the_default_branch_the_change_is_what_was_not_pushed(repo, review):
    repo.git("checkout", "-q", "main")
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    repo.commit("Drop", keeping(1, 2))
    assert review({}) == [DELETED]
    assert review.record["base_ref"] == "origin/main"


def test_a_named_base_that_is_behind_its_remote_blames_nobody(repo, review):
    repo.git("update-ref", "refs/remotes/origin/main", repo.commit("Theirs", keeping(1, 2)))
    repo.commit("Ours", {"cart.py": ""})
    assert review({}, "--base", "main") == []
    assert review({}, "--base", "HEAD~2") == [DELETED]


def test_gitlab_may_name_only_the_merge_base(repo):
    base = repo.git("rev-parse", "HEAD")
    repo.commit("Drop", keeping(1, 2))
    env = {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "next", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
    assert repo.run("review", env=env).code == 10


@pytest.mark.parametrize("depth", [1, 2])
def test_a_shallow_merge_commit_is_reviewed_with_its_trailers(repo, tmp_path, depth):
    repo.commit("Drop\n\nTallymark-Accept: Covered elsewhere", keeping(1, 2))
    repo.commit("Drop another", keeping(2))
    repo.git("checkout", "-q", "main")
    repo.commit("Theirs", {"tests/test_more.py": PYTHON.one("more", "more", 5)})
    repo.git("checkout", "-q", "-b", "merge")
    repo.git("merge", "-q", "--no-edit", "work")
    repo.git("clone", "-q", f"--depth={depth}", repo.path.as_uri(), tmp_path / "runner")
    env = {"GITHUB_BASE_REF": "main", "GITHUB_REF": "refs/pull/7/merge"}
    record = Repo(tmp_path / "runner").run("review", "--json", env=env).json
    assert [(it["kind"], it["blocks"]) for it in record["findings"]] == [DELETED, LIFTED]
    assert record["changed_files"] == 1
