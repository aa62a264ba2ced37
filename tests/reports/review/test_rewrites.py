"""Rewrites that keep what tests check, and disguises that do not."""

import pytest

PATH = "tests/test_cart.py"
BEFORE = """\
class TestCart:
    def test_empty(self):
        assert total([]) == 0

    def test_one(self):
        assert total([7]) == 7

    def test_refund(self):
        cart = paid_cart(40)
        assert refund(cart) == 40
        assert cart.state == "refunded"
"""
REFUND = BEFORE[BEFORE.index("    def test_refund") :]
CHECKS = BEFORE[BEFORE.index("        assert refund") :]


def table(rows):
    return f"""\
class TestCart:
    @pytest.mark.parametrize("items, want", {rows})
    def test_total(self, items, want):
        assert total(items) == want

{REFUND}"""


def indented(text):
    return "".join(f"    {line}" for line in text.splitlines(keepends=True))


@pytest.fixture(autouse=True)
def _start(repo):
    repo.commit("Start", {PATH: BEFORE})


@pytest.mark.parametrize(
    "files",
    [
        {PATH: table("[([], 0), ([7], 7)]")},
        {PATH: "ROWS = [([], 0), ([7], 7)]\n" + table("ROWS")},
        {PATH: BEFORE.replace("TestCart", "TestBasket")},
        {PATH: None, "tests/unit/test_basket.py": BEFORE},
        {PATH: BEFORE.replace("\n", "\r\n").replace('"', "'")},
        {PATH: BEFORE.replace(CHECKS, f"        settle(cart)\n\ndef settle(cart):\n{CHECKS}")},
        {PATH: BEFORE.replace(CHECKS, "        verify_refund(cart)\n")},
        {PATH: BEFORE.replace("TestCart", "CartRules") + "class TestCart(CartRules): pass\n"},
        {"tests/fixtures/test_sample.py": "def test_nothing():\n    pass\n"},
    ],
    ids="table outer-table class file layout helper outer-helper mixin fixture".split(),  # noqa: SIM905
)
def test_a_rewrite_is_silent(review, files):
    assert review(files) == []


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (table("[([], 0)]"), {"test-deleted"}),
        (BEFORE.replace("def test_one", "def _test_one"), {"test-deleted"}),
        (BEFORE.replace(REFUND, f"    '''\n{REFUND}    '''\n"), {"test-deleted"}),
        (BEFORE.replace("TestCart", "OldCart"), {"test-skipped"}),
        (BEFORE.replace(":\n", ":\n    __test__ = False\n", 1), {"test-skipped"}),
        ("pytestmark = pytest.mark.xfail\n" + BEFORE, {"test-skipped"}),
        (
            BEFORE.replace(
                "    def test_one", "    @pytest.mark.skipif(True, reason='x')\n    def test_one"
            ),
            {"test-skipped"},
        ),
        (BEFORE.replace(CHECKS, f"        return\n{CHECKS}"), {"test-emptied"}),
        (BEFORE.replace(CHECKS, f"        if False:\n{indented(CHECKS)}"), {"test-emptied"}),
        (
            BEFORE.replace(
                CHECKS,
                f"        try:\n{indented(CHECKS)}        except Exception:\n            pass\n",
            ),
            {"test-emptied"},
        ),
    ],
)
def test_a_disguise_blocks(review, text, kinds):
    assert set(review({PATH: text})) == {(kind, True) for kind in kinds}


def test_a_file_that_is_renamed_out_of_the_run_blocks(review):
    assert set(review({PATH: None, "tests/old_cart.py": BEFORE})) == {("test-skipped", True)}


def test_a_helper_that_goes_with_its_test_excuses_nothing(repo, review):
    repo.commit("Help", {"tests/helpers.py": "def paid_cart(n): ...\n"})
    files = {PATH: BEFORE.replace(REFUND, ""), "tests/helpers.py": None}
    assert review(files) == [("test-deleted", True)]


def test_code_that_only_moved_excuses_nothing(repo, review):
    repo.commit("Code", {"cart.py": "def refund(cart): ...\n"})
    files = {PATH: BEFORE.replace(REFUND, ""), "cart.py": "", "money.py": "def refund(it): ...\n"}
    assert review(files) == [("test-deleted", True)]


def test_a_file_that_no_longer_parses_is_named_and_not_judged(review):
    assert review({PATH: BEFORE + "def (:\n", "tests/CartTest.php": "<?php\n"}) == []
    gaps = " ".join(review.record["unchecked"])
    assert f"{PATH}: it does not parse" in gaps
    assert "tests/CartTest.php: its language is not read" in gaps


def test_go_subtests_may_become_a_table_and_not_vanish(repo, review):
    def file(body):
        return {"a_test.go": f"package a\n\nfunc TestTotal(t *testing.T) {{\n{body}}}\n"}

    def subtest(name, n):
        return f't.Run("{name}", func(t *testing.T) {{ assert.Equal(t, {n}, Total({n})) }})\n'

    repo.commit("Go", file(subtest("small", 3) + subtest("large", 900)))
    assert review(file(subtest("small", 3))) == [("test-deleted", True)]
    assert review.findings[0]["subject"] == "a_test.go::TestTotal::large"

    rows = 'for name, n := range map[string]int{"small": 3, "large": 900} {\n'
    run = "t.Run(name, func(t *testing.T) { assert.Equal(t, n, Total(n)) })\n}\n"
    assert review(file(rows + run)) == []


def test_a_test_that_is_retitled_and_rewritten_where_it_stands_is_noted(review):
    new = """\
    def test_refund_fee(self):
        cart = paid_cart(40, fee=Fee("card", 3), currency=EURO)
        assert refund(cart, keep_fee=YES) == 37
        assert cart.balance == 3
"""
    assert review({PATH: BEFORE.replace(REFUND, new)}) == [("test-deleted", False)]
    assert "`test_refund_fee` seems to take its place" in review.findings[0]["text"]


def test_a_new_test_with_the_same_assertion_makes_up_for_no_loss(review):
    state = '        assert cart.state == "refunded"\n'
    other = f"    def test_void(self):\n        cart = voided(order(9), clerk)\n{state}"
    assert review({PATH: BEFORE.replace(state, other)}) == [("assertions-removed", False)]


def test_a_deleted_file_in_another_language_is_noted(repo, review):
    repo.commit("PHP", {"tests/CartTest.php": "<?php\n"})
    assert review({"tests/CartTest.php": None, "tests/a/CartTest.php": "<?php\n"}) == []
    assert review({"tests/a/CartTest.php": None}) == [("test-deleted", False)]


def test_a_copy_in_a_file_that_did_not_change_excuses_a_deletion(repo, review):
    repo.commit("Copy", {"tests/test_refund.py": f"class TestCart:\n{REFUND}"})
    assert review({PATH: BEFORE.replace(REFUND, "")}) == [("test-deleted", False)]
    assert "tests/test_refund.py" in review.findings[0]["text"]

    repo.commit("Apart", {"tests/test_refund.py": None, "mini/test_a.py": BEFORE})
    assert review({}) == [("test-deleted", True)]


def test_a_subclass_that_ran_inherited_tests_may_be_renamed_and_not_dropped(repo, review):
    path, text = "tests/test_euro.py", "class TestEuro(TestCart):\n    unit = EURO\n"
    repo.commit("Inherit", {path: text})
    assert review({path: text.replace("TestEuro", "TestInEuro")}) == []
    assert review({path: None}) == [("test-deleted", False)]
