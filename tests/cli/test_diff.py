import re

import pytest

from support.project import CASES, PLAN, junit

pytestmark = pytest.mark.covers("REQ-084")

LATER = CASES | {"test_req_002_refund": "pass", "test_req_001_total": "fail", "test_new": "skip: x"}


def test_diff_the_ledger_and_the_pages_agree(project):
    project.run("reckon", on="2026-05-10")
    project.write({"junit.xml": junit(LATER)})
    ledger = project.run("reckon", "--json", on="2026-05-11").json

    changes = project.run("diff", "reckoning", "--json").json["changes"]

    ids = {group: [row["id"] for row in rows] for group, rows in changes.items()}
    assert ids == {group: [row["id"] for row in ledger["changes"][group]] for group in ids}
    assert ids["newly_broken"] == ["REQ-001", "tests/test_cart.py::test_req_001_total"]
    home = (project.archive / "index.md").read_text("utf-8")
    assert re.findall(r"^- \*\*(.+)\*\* newly (\w+)", home, re.M) == [
        ("1 promise and 1 test", "broken"),
        ("1 test", "unmeasured"),
        ("1 promise and 1 test", "proved"),
    ]
    assert "REQ-001: verified-done -> broken" in project.run("diff", "reckonings").out


def test_a_new_version_is_marked_everywhere(project, monkeypatch):
    first = project.run("reckon", "--json", on="2026-05-10").json
    monkeypatch.setattr("tallymark.project.session.__version__", "9.0.0")
    second = project.run("reckon", "--json", on="2026-05-11").json
    assert project.run("diff", "reckoning", "--json").json["tool_changed"]
    assert "to 9.0.0" in project.run("diff", "reckoning").out
    old = first["tool_version"]
    for page, words in ("index.md", f"Tallymark was {old}"), ("trends/index.md", f"{old} to 9.0.0"):
        assert words in (project.archive / page).read_text("utf-8")
    assert first["tool_version"] in (project.archive / f"reckonings/{second['id']}.md").read_text(
        "utf-8"
    )


def test_runs_are_named_by_id_date_or_hash(project):
    first = project.run("reflect", "--json", on="2026-05-10").json["id"]
    project.commit('Revert "Work"', date="2026-05-11")
    project.run("reflect", on="2026-05-11")
    for name in first, "2026-05-10", first[-6:], f"reflections/{first}.md":
        counts = project.run("diff", "reflection", name, "--json").json["counts"]
        assert counts["reverts"] == {"was": 0, "now": 1}
    assert project.run("diff", "reflection", "1999-01-01").code == 64


def test_a_prospect_is_compared_with_the_last_of_the_same_plan(project):
    project.write({"other.md": PLAN.replace("Add a cache", "Something else")})
    project.run("prospect", "docs/plans/cache.md", on="2026-05-10")
    project.run("prospect", "other.md", on="2026-05-11")
    assert project.run("diff", "prospect").code == 64
    project.write(
        {"docs/plans/cache.md": PLAN + "\n## Task 3: Log misses\n\nEdit `shop/cart.py`.\n"}
    )
    project.run("prospect", "docs/plans/cache.md", on="2026-05-12")
    changes = project.run("diff", "prospect", "--json").json["changes"]
    assert ["Log misses" in change["title"] for change in changes["new"]] == [True]
