"""Secrets in what a build stores, prints and offers."""

import gzip

import pytest

from support.project import PLAN, junit, stored

pytestmark = pytest.mark.covers("REQ-007")

BODY = "Dummy7x" * 5 + "0"
TOKEN = f"ghp_{BODY}"


def leaks(folder):
    def text(path):
        data = path.read_bytes()
        return (gzip.decompress(data) if path.suffix == ".gz" else data).lower()

    files = [path for path in folder.rglob("*") if path.is_file()]
    assert files
    return [path for path in files if b"dummy7x" in text(path)]


@pytest.mark.slow
def test_no_secret_is_stored_or_printed(project):
    project.commit(f"Fix {TOKEN}", {"docs/plans/cache.md": PLAN.replace("totals", TOKEN)})
    cases = {
        f"test_named[{TOKEN}]": f"fail: refused {TOKEN}",
        "test_cut": f"fail: {'a ' * 141}{BODY}",
        "test_skipped": "skip: no postgres://app:Dummy7x/a@db",
    }
    project.write({"junit.xml": junit(cases)})
    for command in (["build"], ["reckon", "--json"], ["prospect", f"{TOKEN}.md"]):
        done = project.run(*command, env={"DEPLOY_TOKEN": BODY})
        assert done.out + done.err
        assert "Dummy7x" not in done.out + done.err
    assert "redacted_" in done.err
    assert leaks(project.path / ".tallymark") == []


@pytest.mark.slow
def test_an_old_record_keeps_its_bytes_and_its_tests_and_shows_no_secret(project):
    def results(secret):
        cases = {f"test_a[{secret}{n}]": f"skip: refused {secret}" for n in (1, 2)}
        project.write({"junit.xml": junit(cases)})

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tallymark.core.redaction.redactor.Redactor._spans", lambda *_: [])
        patch.setattr("tallymark.archive.cache.code_mark", lambda: "an earlier release")
        patch.setattr("tallymark.project.session.__version__", "0.1.0")
        results(TOKEN)
        assert project.run("reckon", on="2026-05-01").code == 0
    before = stored(project.archive)
    assert all(TOKEN.encode() in data for data in before.values())

    done = project.run("reckon", on="2026-05-02")
    assert done.code == 0, done.err
    assert project.run("build", on="2026-05-02").code == 0
    assert before.items() <= stored(project.archive).items()
    assert leaks(project.path / ".tallymark") == [project.archive / name for name in before]
