"""The generated workflow, and what a publish tells GitHub Actions."""

import json
import subprocess
from pathlib import Path

import pytest
import yaml

from support import needs
from support.project import CASES, junit
from support.remote import ARCHIVE
from support.runner import run_job
from support.trackers import FakeGitHub
from tallymark.publish.ci import workflow
from tallymark.publish.ci.actions import MOST_SUMMARY_BYTES
from tallymark.publish.ci.workflow import REVIEW_WORKFLOW, WORKFLOW
from tallymark.publish.ci.workflow_source import Source, source_of

pytestmark = pytest.mark.covers("REQ-102")

GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123"}}


def steps_of(path):
    [job] = yaml.safe_load(path.read_bytes())["jobs"].values()
    return job["steps"]


def actionlint(*files):
    shellcheck = f"-shellcheck={needs.program('shellcheck')}"
    done = subprocess.run([needs.program("actionlint"), shellcheck, *files], capture_output=True)
    return done.returncode, done.stdout + done.stderr


def set_up(project, config=None):
    project.write({"mkdocs.yml": config} if config else {})
    assert project.run("init", "--github-pages").code == 0
    project.git("add", ".")
    project.commit("Add the site")
    project.git("push", "-q", "origin", "HEAD")


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [source_of({"url": "https://example.org/a b/${{x}}'.git", **GIT}, Path()), Source(None)],
)
def test_it_passes_actionlint(project, monkeypatch, source):
    monkeypatch.setattr(workflow, "own_source", lambda _: source)
    project.run("init", "--github-pages")

    assert actionlint(project.path / WORKFLOW, project.path / REVIEW_WORKFLOW) == (0, b"")


@pytest.mark.slow
@pytest.mark.parametrize("name", [WORKFLOW, REVIEW_WORKFLOW])
def test_this_repository_has_those_workflows(project, name):
    project.run("init", "--github-pages")
    generated, own = steps_of(project.path / name), steps_of(needs.ROOT / name)

    assert own[:2] + own[4:] == generated[:2] + generated[4:]
    assert actionlint(*needs.ROOT.glob(".github/workflows/*.yml")) == (0, b"")


@pytest.mark.slow
def test_its_steps_deploy_when_the_ratchet_trips_and_not_when_the_push_fails(forge, project):
    set_up(project)

    first = run_job(forge.checkout(), WORKFLOW)
    assert (first.code, first.gh) == (0, ["api --silent --method POST repos/o/r/pages/builds"])
    before = forge.bare.git("rev-parse", "gh-pages")

    fewer = {"test_req_001_total": "pass", "test_discount": "fail"}
    second = run_job(forge.checkout(fewer), WORKFLOW)
    assert (second.code, second.gh) == (3, first.gh)
    # Both runs are of one commit, and Pages must be given two.
    assert forge.bare.git("rev-parse", "gh-pages") != before
    assert len(forge.ids()) == 2
    assert all(f"reckonings/{name}/index.html" in forge.files("gh-pages") for name in forge.ids())

    forge.hook("pre-receive", "exit 1")
    third = run_job(forge.checkout(CASES | {"test_new": "pass"}), WORKFLOW)
    assert (third.code, third.gh) == (69, [])


@pytest.mark.slow
def test_its_steps_read_the_tracker_and_know_the_default_branch(forge, project):
    project.git("checkout", "-q", "-b", "develop")
    set_up(project, "site_name: Shop\nplugins:\n  - tallymark: {tracker: github}\n")
    forge.bare.git("symbolic-ref", "HEAD", "refs/heads/develop")

    with FakeGitHub() as github:
        job = run_job(forge.checkout(branch="develop"), WORKFLOW, GITHUB_API_URL=github.url)

    assert job.code == 0, job.log
    records = {p.split("/")[0]: json.loads(forge.show(ARCHIVE, p)) for p in forge.files(ARCHIVE)}
    assert "GH-1" in {row["id"] for row in records["reckonings"]["rows"]}
    assert records["reflections"]["topology"]["default_branch"] == "develop"
    assert yaml.safe_load((project.path / WORKFLOW).read_bytes())["permissions"]["issues"] == "read"


@pytest.mark.parametrize(
    ("tracker", "variables"),
    [("linear", {"LINEAR_API_KEY"}), ("jira", {"JIRA_URL", "JIRA_EMAIL", "JIRA_API_TOKEN"})],
)
def test_it_passes_what_the_tracker_needs_to_the_publish_step_alone(project, tracker, variables):
    project.write(
        {"mkdocs.yml": f"site_name: S\nplugins:\n  - tallymark: {{tracker: {tracker}}}\n"}
    )

    outcome = project.run("init", "--github-pages")

    steps = steps_of(project.path / WORKFLOW)
    given = {step["name"]: set(step["env"]) for step in steps if variables & {*step.get("env", ())}}
    assert given == {"Publish": variables}
    assert all(name in outcome.out for name in variables)


def test_it_runs_on_the_default_branch_with_the_least_permissions(project):
    project.git("branch", "-m", "trunk")

    outcome = project.run("init", "--github-pages")

    written = yaml.safe_load((project.path / WORKFLOW).read_bytes())
    assert written[True]["push"] == {"branches": ["trunk"]}  # YAML 1.1 reads `on` as true.
    assert written["permissions"] == {"contents": "write", "pages": "write"}
    assert "private repository is public" in outcome.out
    assert "Pages site already" not in outcome.out


def test_the_workflow_follows_the_settings_and_the_docs_of_a_site(project):
    project.git("branch", "develop")
    project.git("branch", "gh-pages")
    config = "site_name: Shop\nplugins:\n  - tallymark: {default_branch: develop}\n"
    project.write({"mkdocs.yml": config})

    outcome = project.run("init", "--github-pages")

    assert 'branches: ["develop"]' in (project.path / WORKFLOW).read_text("utf-8")
    assert "builds your docs too" in outcome.out
    assert "--subdir" not in outcome.out  # That would put a second copy of the docs there.


def test_init_warns_where_the_workflow_would_replace_a_site(project):
    project.git("branch", "gh-pages")
    assert "already (the branch gh-pages)" in project.run("init", "--github-pages").out

    project.write({".github/workflows/docs.yaml": "run: mkdocs gh-deploy"})
    assert "already (.github/workflows/docs.yaml)" in project.run("init", "--github-pages").out


@pytest.mark.parametrize(
    ("noted", "address", "obstacle"),
    [
        ({"url": "https://example.org/t.git", **GIT}, "git+https://example.org/t.git@abc123", ""),
        (
            {"url": "https://me:secret@example.org/t", "subdirectory": "py", **GIT},
            "git+https://example.org/t@abc123#subdirectory=py",
            "login",
        ),
        ({"url": "ssh://git@example.org/t", **GIT}, "git+ssh://git@example.org/t@abc123", "login"),
        (
            {
                "url": "https://example.org/t.whl?key=secret",
                "archive_info": {"hashes": {"sha256": "f0"}},
            },
            "https://example.org/t.whl#sha256=f0",
            "login",
        ),
        ({"url": "file:///opt/t", **GIT}, "git+file:///opt/t@abc123", "local path"),
        ({"url": "file:///opt/a%20b", "dir_info": {}}, "file:///opt/a%20b", "local path"),
    ],
)
def test_it_installs_from_where_this_copy_came_from(tmp_path, noted, address, obstacle):
    source = source_of(noted, tmp_path)

    assert source.requirement == address
    assert obstacle in source.obstacle if obstacle else source.obstacle is None


@pytest.mark.parametrize(("folder", "requirement"), [("", "."), ("tools/t", "./tools/t")])
def test_a_copy_inside_the_repository_is_installed_from_there(tmp_path, folder, requirement):
    noted = {"url": (tmp_path / folder).as_uri(), "dir_info": {"editable": True}}

    assert source_of(noted, tmp_path) == Source(requirement)


@pytest.mark.slow
def test_the_step_summary_has_the_gist_as_text_and_fits(forge, project, tmp_path):
    summary = tmp_path / "summary.md"
    env = {"GITHUB_STEP_SUMMARY": str(summary)}
    project.write({"junit.xml": junit({"test_a": "skip: <img src=x> @someone"})})
    project.run("publish", env=env)
    text = summary.read_text(encoding="utf-8")
    assert "### Reckoning" in text
    assert "someone" in text
    assert "<img" not in text

    summary.write_bytes(b"\n" * (MOST_SUMMARY_BYTES - 100))
    project.run("publish", env=env)
    assert MOST_SUMMARY_BYTES - 100 < summary.stat().st_size <= MOST_SUMMARY_BYTES
