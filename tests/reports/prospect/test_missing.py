import pytest

from support.prospects import PROJECT, plan_of, prospect_of, record_of

pytestmark = pytest.mark.covers("REQ-062")


def risk_of(shop, *steps):
    return prospect_of(shop, *steps).steps[-1].risk


@pytest.mark.parametrize(
    "text",
    [
        "Update `src/shop/cart.py:4`.",
        "Update `shop/cart.py`.",
        "Update `src/shop/cart.total_price`.",
        "Update `src/shop/cart.py::total_price`.",
        "Update the `src/shop` package.",
        "Update `project/src/shop/cart.py`.",
        "Update `src/shop/*.py`.",
        "Update `src/<name>/checkout.py`.",
        "Update `../other/src/checkout.py`.",
        "Update `src/build/out.py`.",
        "Update `src/library/checkout.py`.",
        "See `src/shop/checkout.py` for the style.",
        "Round prices\n```\nUpdate src/shop/checkout.py\n```",
    ],
)
def test_each_guard_spares_a_step(shop, text):
    shop.write({".gitignore": "build/\n"})
    (shop.path / "src/library").mkdir()
    shop.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},src/library")
    assert risk_of(shop, text) != "falsified"


def test_a_module_is_found_without_its_extension(shop):
    steps = ["Update `src/shop/cart`.", "Update `src/shop/billing`."]
    found, absent = prospect_of(shop, *steps, checked=False).steps
    assert (found.files[0].path, absent.action) == ("src/shop/cart.py", "PROCEED")


def test_a_path_may_start_from_the_plans_folder(shop):
    shop.write({"src/plan.md": "# Plan\n\n1. Update `shop/cart.py`.\n", "lib/shop/cart.py": ""})
    step = shop.run("prospect", "src/plan.md", "--json").json["steps"][0]
    assert step["files"][0]["path"] == "src/shop/cart.py"


def test_a_file_that_an_earlier_step_creates_is_not_missing(shop):
    record = prospect_of(shop, "Create `src/shop/tax.py`.", "Update `src/shop/tax.py`.")
    assert (record.steps[1].action, record.steps[1].depends_on) == ("PROCEED", [1])


def test_a_file_that_another_plan_creates_is_unchecked(shop):
    shop.write({"docs/first.md": "# First\n\n- Create `src/shop/tax.py`.\n"})
    [claim] = prospect_of(shop, "Update `src/shop/tax.py`.").claims
    assert (claim.result, str(claim.citation)) == ("unchecked", "docs/first.md:3")


@pytest.mark.parametrize("path", ["src/elsewhere/cart.py", "checkout.py", "lib/checkout.py"])
def test_a_file_is_missing_whatever_its_folder(shop, path):
    assert risk_of(shop, f"Update `{path}`.") == "falsified"


def test_renames_are_followed_to_the_file_of_today(shop):
    shop.git("mv", "src/shop/cart.py", "src/shop/basket.py")
    first = shop.commit("Rename")
    shop.git("mv", "src/shop/basket.py", "src/trolley.py")
    shop.commit("Rename again")
    record = prospect_of(shop, "Update `src/shop/cart.py`.")
    step = record.steps[0]
    assert (step.action, step.files[0].probably) == ("KILL", "src/trolley.py")
    assert step.evidence[0].citation.ref == first


def test_a_file_that_only_moved_is_not_adopted(shop):
    shop.commit("Move", {"src/shop/cart.py": None, "src/cart.py": PROJECT["src/shop/cart.py"]})
    record = prospect_of(shop, "Update `src/shop/cart.py`.")
    assert record.steps[0].action == "KILL"
    assert record.changes[0].text == "`src/shop/cart.py` was renamed to `src/cart.py`."


def test_a_rename_that_the_plan_itself_makes_kills_nothing(shop):
    shop.git("mv", "src/shop/cart.py", "src/shop/basket.py")
    shop.commit("Rename")
    assert risk_of(shop, "Rename `src/shop/cart.py` to `src/shop/basket.py`.") != "falsified"


def test_a_near_name_is_offered(shop):
    step = prospect_of(shop, "Update `src/shop/reports.py`.").steps[0]
    assert (step.risk, step.files[0].probably) == ("falsified", "src/shop/report.py")


def test_a_file_to_delete_that_is_gone_fails(shop):
    shop.commit("Remove", {"src/shop/report.py": None})
    step = prospect_of(shop, "Delete `src/shop/report.py`.").steps[0]
    assert (step.action, step.reason) == ("KILL", "`src/shop/report.py` was deleted.")


def test_at_reads_the_repository_as_it_was(shop):
    shop.commit("Remove", {"src/shop/report.py": None})
    text = "Update `monthly_report` in `src/shop/report.py`."
    assert risk_of(shop, text) == "falsified"
    then = prospect_of(shop, text, flags=["--at", "HEAD~1"])
    assert str(then.steps[0].evidence[0].citation) == "src/shop/report.py:1"
    assert then.commit == shop.git("rev-parse", "HEAD~1")


def test_at_a_commit_with_both_the_plan_and_its_work_a_deleted_file_kills_nothing(shop):
    plan = plan_of("Update `src/shop/report.py`.")
    shop.commit("Squash", {"plan.md": plan, "src/shop/report.py": None})
    then, now = (
        record_of(shop.run("prospect", "plan.md", "--json", *flags)).claims[0]
        for flags in (["--at", "HEAD"], [])
    )
    assert (then.result, now.result) == ("unchecked", "fails")
    assert "until the commit that has this plan" in then.text


def test_a_missing_file_is_reported_once(shop):
    step = prospect_of(shop, "Update `src/shop/checkout.py`.").steps[0]
    assert [finding.result for finding in step.evidence] == ["falsified"]


def test_an_old_name_is_stale_though_another_step_has_the_new_one(shop):
    shop.git("mv", "src/shop/cart.py", "src/shop/basket.py")
    shop.commit("Rename")
    assert (
        risk_of(shop, "Update `src/shop/basket.py`.", "Update `src/shop/cart.py`.") == "falsified"
    )


def test_a_file_that_may_be_new_is_only_queried_for_its_near_name(shop):
    step = prospect_of(shop, "Add sorting to `src/shop/reports.py`.").steps[0]
    assert (step.action, step.files[0].probably) == ("PROCEED", "src/shop/report.py")
