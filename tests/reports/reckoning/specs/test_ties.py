import click
import pytest

from support.hostile import PAYLOADS
from support.specs import CART, KIRO, LOGIN, SPEC_KIT, python_tests, reckon, rows_of
from tallymark.readers.citations import ties_file

pytestmark = pytest.mark.covers("REQ-053")

FILE = "tests/test_cart.py"
NAMES = ("test_cart_as_csv", "test_commas_are_quoted", "test_empty_cart", "test_cart_total")
PROMISE, TEST = f"{CART}#1.2", f"{FILE}::test_commas_are_quoted"


@pytest.fixture
def shop(repo):
    reckon(repo, KIRO | {FILE: python_tests(*NAMES)}, dict.fromkeys(NAMES, "pass"))
    return repo


def listed(repo):
    text = (repo.path / "ties.yml").read_text(encoding="utf-8")
    return [(tie.promise, tie.test, tie.by) for tie in ties_file.read(text, "ties.yml", 20)]


def row(repo):
    return rows_of(repo.run("reckon", "--json", "--no-save").json)[PROMISE]


def test_each_untied_promise_gets_at_most_three_tests_which_prove_nothing(shop):
    found = {each["promise"]: each["candidates"] for each in shop.run("ties", "--json").json}
    assert [len(each) for each in found.values()] == [3, 1, 3, 0, 0]
    assert found[PROMISE] == [
        {"test": TEST, "path": FILE, "line": 9, "because": "It shares the words quote and commas."}
    ]
    assert row(shop)["untied"]
    assert shop.git("status", "--porcelain") == ""


def test_a_test_with_the_bare_id_is_likelier(repo):
    source = python_tests("test_retries: FR-001", "test_retries_too: FR-003")
    reckon(repo, SPEC_KIT | {FILE: source})
    _, retries, _ = repo.run("ties", "085", "--json").json
    assert retries["candidates"][0]["test"] == f"{FILE}::test_retries_too"


def test_an_added_tie_is_a_citation_that_shows_who_made_it(shop):
    for _ in range(2):
        assert shop.run("ties", "--add", PROMISE, TEST, "--by", "Ada").code == 0
    assert listed(shop) == [(PROMISE, TEST, "Ada")]
    assert shop.git("status", "--porcelain") == "?? ties.yml"
    assert (row(shop)["class"], row(shop)["edges"][0]["basis"]) == (
        "verified-done",
        "Ada in ties.yml",
    )
    assert PROMISE not in shop.run("ties").out


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ([f"{CART}#1.9", TEST, "--by", "Ada"], 65, f"Did you mean {CART}#1.3?"),
        (["1.2", TEST, "--by", "Ada"], 65, "several promises"),
        ([PROMISE, TEST[:-1], "--by", "Ada"], 65, f"Did you mean {TEST}?"),
        ([PROMISE, TEST], 64, "--by"),
    ],
)
def test_a_wrong_tie_is_refused(shop, arguments, code, said):
    done = shop.run("ties", "--add", *arguments)
    assert (done.code, said in done.err) == (code, True)
    assert not (shop.path / "ties.yml").exists()


def test_comments_stay_and_any_name_comes_back_as_written(shop):
    shop.write({"ties.yml": "# Ours\r\n"})
    by = " ".join(PAYLOADS)
    assert shop.run("ties", "--add", PROMISE, TEST, "--by", by).code == 0
    assert (shop.path / "ties.yml").read_text(encoding="utf-8").startswith("# Ours")
    assert listed(shop) == [(PROMISE, TEST, by)]


def test_a_damaged_file_is_named_and_left_alone(shop):
    shop.write({"ties.yml": "- promise: a\n"})
    done = shop.run("ties", "--add", PROMISE, TEST, "--by", "Ada")
    assert (done.code, "ties.yml" in done.err) == (65, True)
    assert (shop.path / "ties.yml").read_text() == "- promise: a\n"


def test_a_tie_to_a_test_that_is_gone_is_reported_and_proves_nothing(shop):
    shop.write({"ties.yml": f"- {{promise: '{PROMISE}', test: '{TEST}s', by: Ada}}\n"})
    ledger = shop.run("reckon", "--json", "--no-save").json
    assert rows_of(ledger)[PROMISE]["class"] == "unmeasured"
    assert ledger["loose_citations"][0]["candidates"] == [TEST]


def test_a_terminal_takes_yes_or_no(shop, monkeypatch):
    monkeypatch.setattr("tallymark.cli.prospect_asks.has_terminal", lambda: True)
    answers = iter("nsyq")
    monkeypatch.setattr(click, "prompt", lambda *_, **__: next(answers))
    done = shop.run("ties", "--by", "Ada")
    assert listed(shop) == [(PROMISE, TEST, "Ada")]
    assert LOGIN not in done.out
