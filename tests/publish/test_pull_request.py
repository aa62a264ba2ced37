"""The review workflow's steps, against a bare remote and a GitHub on loopback."""

import json
import re

import pytest
import yaml

from support.runner import run_job
from support.services import Reply
from support.trackers import FakeGitHub
from tallymark.publish.ci.workflow import REVIEW_WORKFLOW

pytestmark = pytest.mark.covers("REQ-072")

TESTS = "tests/test_cart.py"
SOUND = "from shop.cart import total\n\ndef test_total(): assert total([1])\n"
SKIPPED = "import pytest\n" + SOUND.replace("def ", "@pytest.mark.skip\ndef ")
EMPTIED = "from shop.cart import total\n\ndef test_total(): pass\n"


@pytest.fixture
def github():
    with FakeGitHub() as service:
        yield service


@pytest.fixture
def push(forge, project, github):
    """Pushes to pull request 1, merges it for testing as GitHub does, and runs the workflow."""
    project.run("init", "--github-pages")
    project.git("add", ".")
    project.commit("Add the workflows")
    project.git("branch", "change")
    project.commit("Someone else's work", {"tests/test_other.py": "def test_other(): assert 1\n"})
    project.git("push", "-q", "origin", "main")

    def push(files, subject="Change", *, owner="o", depth=None):
        project.git("checkout", "-q", "change")
        project.commit(subject, files)
        project.git("checkout", "-q", "--detach", "main")
        project.git("merge", "-q", "--no-ff", "-m", "Merge", "change")
        project.git("push", "-qf", "origin", "HEAD:refs/pull/1/merge")
        clone = forge.checkout({"test_total": "pass"}, ref="refs/pull/1/merge", depth=depth)
        sides = {"head": f"{owner}/r", "base": "o/r"}
        pull = {"number": 1} | {side: {"repo": {"full_name": n}} for side, n in sides.items()}
        clone.write({"../event.json": json.dumps({"pull_request": pull})})
        return run_job(
            clone,
            REVIEW_WORKFLOW,
            GITHUB_API_URL=github.url,
            GITHUB_BASE_REF="main",
            GITHUB_REF="refs/pull/1/merge",
            GITHUB_EVENT_PATH=str(clone.path.parent / "event.json"),
        )

    return push


def in_a_pull_request(github):
    return github.environment() | {"GITHUB_REF": "refs/pull/1/merge"}


@pytest.mark.slow
@pytest.mark.parametrize("depth", [None, 1])
def test_three_pushes_leave_one_comment(push, github, depth):
    first = push({TESTS: SKIPPED}, depth=depth)
    assert first.code == 10, first.log
    assert re.search(rf"^::error file={TESTS},line=\d+,title=test-skipped::", first.log, re.M)
    assert "test-skipped" in first.summary
    assert "test_other" not in first.summary
    assert "test-skipped" in github.comments[0].body

    assert push({TESTS: EMPTIED}, depth=depth).code == 10
    assert "test-emptied" in github.comments[0].body

    assert push({TESTS: SOUND}, depth=depth).code == 0
    [comment] = github.comments
    assert "test-emptied" not in comment.body


@pytest.mark.slow
def test_with_nothing_to_say_there_is_no_comment(push, github):
    job = push({"README.md": "Hello\n"})

    assert (job.code, github.comments) == (0, []), job.log
    assert "No finding" in job.summary


@pytest.mark.slow
def test_a_fork_gets_the_verdict_and_the_summary_though_it_cannot_comment(push, github):
    refusal = Reply(403, {"message": "Resource not accessible by integration"})
    github.next_time(refusal, when=lambda request: request.method != "GET", times=9)

    blocked = push({TESTS: SKIPPED}, owner="stranger", depth=1)
    accepted = push({}, "Skip it\n\nTallymark-Accept: no database", owner="stranger", depth=1)

    assert (blocked.code, accepted.code, github.comments) == (10, 0, []), accepted.log
    assert "may not comment" in blocked.log
    assert "::notice file=" in accepted.log
    assert "no database" in accepted.summary


def test_the_workflow_has_the_least_permissions(project):
    project.run("init", "--github-pages")

    written = yaml.safe_load((project.path / REVIEW_WORKFLOW).read_bytes())

    assert written[True] == "pull_request"  # YAML 1.1 reads `on` as true.
    assert written["permissions"] == {"contents": "read", "pull-requests": "write"}


def test_the_tenth_annotation_counts_the_rest_and_the_summary_has_all(project, tmp_path):
    names = [f"tests/a,b:{number}/test_it.py" for number in range(12)]
    project.commit("Add tests", {n: SOUND.replace("[1]", f"[{i}]") for i, n in enumerate(names)})
    project.write({n: SKIPPED.replace("[1]", f"[{i}]") for i, n in enumerate(names)})
    summary = tmp_path / "summary.md"
    actions = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}

    done = project.run("review", "--markdown", env=actions)

    errors = re.findall("^::error .*", done.err, re.M)
    assert (len(errors), errors[-1].rpartition("::")[2][:6]) == (10, "3 more")
    assert errors[0].startswith("::error file=tests/a%2Cb%3A0/test_it.py,")
    assert done.out == summary.read_text("utf-8")
    assert all(name in done.out for name in names)


def test_a_comment_holds_no_mention_no_secret_and_nothing_uncommitted(project, github):
    secret = "ghp_" + "Zq7Lw2Xc9Vb4Nm1Ka8Sd5Fg3Hj6Ty0Ui2OpE"
    project.git("checkout", "-q", "-b", "change")
    project.commit("Skip", {TESTS: SKIPPED})
    project.write({"tests/hush.test.js": "it.only('hushed', () => { expect(1).toBe(1) })\n"})

    reason = f"ask @ada, <img src=x> {secret}"
    done = project.run("review", "--post", "--accept", reason, env=in_a_pull_request(github))

    [comment] = github.comments
    assert "hush" in done.out
    assert not re.search(f"hush|{secret}", comment.body)
    assert not re.search("@ada|<img", re.sub("`[^`]*`", "", comment.body))
    assert "@ada" in comment.body


def test_a_service_that_fails_hides_no_block_and_passes_for_no_success(project, github):
    env = in_a_pull_request(github) | {"GITHUB_TOKEN": "expired-0123456789"}
    assert project.run("review", "--post", env=env).code == 69

    project.write({TESTS: SKIPPED})
    assert project.run("review", "--post", env=env).code == 10


def test_posting_needs_a_pull_request(project):
    done = project.run("review", "--post")

    assert (done.code, "--markdown" in done.err) == (64, True)
