"""A small project with history, test results, requirements and a plan."""

from xml.sax.saxutils import quoteattr

PLAN = """\
# Add a cache

Goal: make the cart page load in under a second (ENG-12).

## Task 1: Cache the cart

Modify `shop/cart.py` to keep totals in memory. Run `pytest tests/test_cart.py`.

## Task 2: Expire old entries

Create `shop/expiry.py`. Run `pytest`.
"""

FILES = {
    ".gitignore": "junit.xml\nsite/\n",
    "shop/cart.py": "def total(items):\n    return sum(items)\n",
    "tests/test_cart.py": "from shop.cart import total\n\ndef test_total(): assert total([1])\n",
    "requirements.md": "- REQ-001 Totals add up\n- REQ-002 Refunds reach the bank\n",
    "AGENTS.md": "Run the tests.\n",
    "docs/plans/cache.md": PLAN,
}

CASES = {
    "test_req_001_total": "pass",
    "test_req_002_refund": "skip: needs PostgreSQL",
    "test_export [ENG-12]": "skip: needs Redis",
    "test_discount": "fail",
}


def junit(cases, classname="tests.test_cart"):
    """A JUnit file from names and `pass`, `fail` or `skip: reason`."""

    def element(name, outcome):
        word, _, reason = outcome.partition(": ")
        child = {"pass": "", "fail": "<failure {}/>", "skip": "<skipped {}/>"}[word]
        child = child.format(f"message={quoteattr(reason)}")
        return (
            f"<testcase classname={quoteattr(classname)} name={quoteattr(name)}>{child}</testcase>"
        )

    return f"<testsuite name='pytest'>{''.join(element(*c) for c in cases.items())}</testsuite>"


def fill(repo, months=4):
    """Makes a new repository into the project, with six commits in each month from January 2026."""
    repo.commit("Begin", FILES, date="2026-01-02")
    for number in range(1, months * 6):
        subject = "Fix the total" if number % 4 == 0 else "Work"
        repo.commit(subject, date=f"2026-{number // 6 + 1:02}-{number % 6 + 3:02}")
    repo.write({"junit.xml": junit(CASES)})
    return repo


def stored(archive):
    """The bytes of every record, by its path."""
    return {p.relative_to(archive).as_posix(): p.read_bytes() for p in archive.glob("*s/2*/*.json")}
