import shutil

import pytest

from support.project import junit
from tallymark.archive import store

pytestmark = pytest.mark.covers("REQ-088")


def page_of(repo):
    return (repo.archive / "tests" / "index.md").read_text("utf-8")


def test_a_partial_run_takes_no_test_away(repo):
    repo.write({"a/junit.xml": junit({"test_a": "pass"}), "b/junit.xml": junit({"test_b": "fail"})})
    repo.run("reckon")
    repo.write({"b/junit.xml": None})
    repo.run("reckon")
    text = page_of(repo)
    assert "partial" in text
    assert "No test that these runs saw is gone" in text
    assert "test_b" in text.partition("## Longest broken")[2]


def test_a_build_parses_no_old_ledger_again(project, monkeypatch):
    for day in range(1, 13):
        project.commit("Work", {"shop/day.py": f"day = {day}\n"})
        project.write({"junit.xml": junit({"test_a": "pass", f"test_{day}": "pass"})})
        project.run("reckon", on=f"2026-05-{day:02}")
    shutil.rmtree(project.archive / ".cache")  # As after an upgrade.
    project.run("reckon", on="2026-05-12")
    read, parsed = store.read_record, []

    def noting(path, *rest):
        parsed.append(path.parent.name[:10])
        return read(path, *rest)

    monkeypatch.setattr(store, "read_record", noting)
    project.commit("Work", {"shop/day.py": "day = 13\n"})
    project.write({"junit.xml": junit({"test_a": "fail", "test_12": "pass"})})
    project.run("reckon", on="2026-05-13")

    assert "over 13 runs" in page_of(project)
    assert sorted(parsed) == ["2026-05-06", "2026-05-12"]  # Those that it is compared with.


def test_a_sites_own_page_on_tests_keeps_its_address(project):
    config = "site_name: a\nplugins: [tallymark: {section: .}]\n"
    project.commit("Site", {"mkdocs.yml": config, "docs/tests.md": "# How we test\n"})
    assert project.run("build").code == 0
    assert "How we test" in (project.path / "site/tests/index.html").read_text("utf-8")
    assert "Longest broken" in (project.path / "site/test-history/index.html").read_text("utf-8")
