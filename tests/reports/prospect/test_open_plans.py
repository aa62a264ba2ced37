import pytest

from support.prospects import SOUND, STALE, UNTESTED, plan_of, record_of
from tallymark.project.workspace import Workspace
from tallymark.reports.prospect.open_plans import prospect_open_plans
from tallymark.startup import open_session

pytestmark = pytest.mark.covers("REQ-067")


def collect(repo):
    session = open_session(Workspace.open(repo.path), in_a_build=True)
    with session.archive.locked():
        return prospect_open_plans(session)


def paths(found):
    return [report.record.source.path for report in found.reports]


def test_only_open_plans_with_new_text_are_prospected(shop):
    shop.write(
        {
            "docs/plans/a.md": plan_of(SOUND),
            "docs/plans/b.md": plan_of(UNTESTED),
            "docs/plans/binary.md": b"\x89PNG\0\0\0\1\2",
            "docs/plans/ticked.md": f"# Done\n\n- [x] {SOUND}\n",
        }
    )
    first = collect(shop)
    assert paths(first) == ["docs/plans/a.md", "docs/plans/b.md"]
    assert first.carried_out == {"docs/plans/ticked.md": "every step is ticked"}
    assert [failure.path for failure in first.failures] == ["docs/plans/binary.md"]
    shop.commit("Other work", {"README.md": "changed"})
    assert paths(collect(shop)) == []
    shop.write({"docs/plans/b.md": plan_of(UNTESTED, STALE)})
    assert paths(collect(shop)) == ["docs/plans/b.md"]


def test_a_plan_that_came_with_its_work_is_carried_out(shop):
    plans = {"docs/plans/a.md": plan_of(SOUND), "docs/plans/b.md": plan_of(UNTESTED)}
    shop.commit("Round", plans | {"src/shop/cart.py": "def total_price(): ...\n"})
    found = collect(shop)
    assert paths(found) == ["docs/plans/b.md"]
    assert "came with its work" in found.carried_out["docs/plans/a.md"]


@pytest.mark.parametrize(("added", "is_open"), [("round_price", False), ("other_work", True)])
def test_a_plan_is_carried_out_once_its_files_have_changed_as_it_said(shop, added, is_open):
    shop.commit("Plan", {"docs/plans/a.md": plan_of("Add `round_price()` to `src/shop/cart.py`.")})
    shop.commit("Work", {"src/shop/cart.py": f"def {added}(): ...\n"})
    assert bool(paths(collect(shop))) == is_open


def test_a_renamed_plan_is_the_same_plan_and_a_deleted_one_is_gone(shop):
    steps = {"a": SOUND, "b": UNTESTED, "c": STALE}
    shop.write({f"docs/plans/{name}.md": plan_of(step) for name, step in steps.items()})
    collect(shop)
    shop.write(dict.fromkeys(f"docs/plans/{name}.md" for name in steps))
    shop.write({"docs/plans/z.md": plan_of(SOUND), "docs/plans/done/b.md": plan_of(UNTESTED)})
    found = collect(shop)
    assert [report.record.series() for report in found.reports] == ["docs/plans/a.md"]
    assert found.moved == {
        "docs/plans/a.md": "docs/plans/z.md",
        "docs/plans/b.md": "docs/plans/done/b.md",
        "docs/plans/c.md": None,
    }
    again = collect(shop)
    assert (again.reports, again.moved) == ([], found.moved)


def test_what_looks_like_a_plan_and_was_not_prospected_is_named(shop):
    design = "# Prices\n\nA price is a whole number of cents.\n"
    shop.write({"team/old-plans/a.md": plan_of(SOUND), "docs/plans/price-design.md": design})
    found = collect(shop)
    assert found.reports == []
    assert list(found.passed_over) == ["team/old-plans/", "docs/plans/price-design.md"]


def test_a_bug_on_one_plan_stops_no_other(shop, monkeypatch):
    def faulty(plan, _steps):
        return [] if plan.source.endswith("b.md") else [][0]

    monkeypatch.setattr("tallymark.reports.prospect.decide.judge.hypotheses", faulty)
    shop.write({f"docs/plans/{name}.md": plan_of(SOUND) for name in "ab"})
    found = collect(shop)
    assert paths(found) == ["docs/plans/b.md"]
    assert [(bug.path, bug.exit_code) for bug in found.failures] == [("docs/plans/a.md", 70)]


def test_sharing_the_probes_changes_no_finding(shop):
    plans = {"docs/plans/a.md": plan_of(SOUND, STALE), "docs/plans/b.md": plan_of(SOUND, UNTESTED)}
    shop.write(plans)
    together = [report.record.id for report in collect(shop).reports]
    assert [record_of(shop.run("prospect", path, "--json")).id for path in plans] == together
