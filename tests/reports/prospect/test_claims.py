import pytest

from support.prospects import plan_of, prospect_of, record_of
from support.repo import Repo
from tallymark.project.workspace import Workspace
from tallymark.readers.plans.read import read_plan
from tallymark.reports.prospect.claims.check import check_claims
from tallymark.reports.prospect.load.context import ContextLoader
from tallymark.reports.prospect.load.intake import Intake
from tallymark.reports.prospect.load.request import ProspectRequest
from tallymark.startup import open_session

pytestmark = pytest.mark.covers("REQ-062")

PROJECT = {
    "shop/cart.py": "def total_price(items):\n    return sum(items)\n\n\ndef old_total(): ...\n",
    "shop/till.py": "from shop.cart import total_price\n\n\ndef ring_up():\n    total_price([])\n",
    "web/cart.ts": "export function totalPrice(items) {\n  return items.length;\n}\n",
    "web/till.ts": "import { totalPrice } from './cart';\n\ntotalPrice([]);\n",
    "api/cart.go": "package api\n\nfunc TotalPrice(n int) int {\n\treturn n * 2\n}\n",
    "api/till.go": "package api\n\nfunc RingUp() int {\n\treturn TotalPrice(1)\n}\n",
    "api/mocks/logger.go": "// It once had FlushLogs.\npackage mocks\n",
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["PyYAML>=6", "httpx"]\n',
    "package.json": '{"scripts": {"test:unit": "vitest"}, "devDependencies": {"zod": "3"}}',
    "go.mod": "module example.org/shop\n\nrequire github.com/spf13/cobra v1.8.0\n",
    "uv.lock": '[[package]]\nname = "anyio"\n',
    "docs/Makefile": "%: Makefile\n\tsphinx-build\n",
    "Makefile": "lint:\n\truff check\n",
    "scripts/seed.sh": "true\n",
    "tests/test_cart.py": "def test_empty(): ...\n",
}
CODE = "In `shop/cart.py`, replace:\n\n```python\n{}\n```\n\nwith a loop."
IMPORT = "Parse it\n```{}\n{}\n```"

# The last of the steps, split at ` >> `, makes the claim. None is no claim of that kind.
CASES = [
    ("path", "holds", "Update `shop/cart.py`."),
    ("path", "fails", "Update `nowhere/cart_rules.py`."),
    ("path", "fails", "Delete `shop/coupons.py`."),
    ("path", "fails", "Write tests for `shop/coupons.py`."),
    ("path", "fails", "Strip the debug output from `shop/coupons.py`."),
    ("path", "fails", "Add rounding to `shop/t_ill.py`."),
    ("path", "unchecked", "Add rounding to `shop/money.py`."),
    ("path", "unchecked", "Update `shop/bag.py`\n```sh\ngit mv shop/cart.py shop/bag.py\n```"),
    ("path", "unchecked", "Update `../billing/tax.py`."),
    ("path", "unchecked", "Update `../billing/tax/rates.py`. >> Update `tax/rates.py`."),
    ("path", "unchecked", "Update `portal/tax.ts`, since this spans TWO repos."),
    ("path", None, "Create `shop/tax.py`. >> Update `shop/tax.py`."),
    ("path", None, "Write the output to `.shop/exports/`."),
    ("symbol", "holds", "Update `total_price()` in `shop/cart.py`."),
    ("symbol", "holds", "Update `totalPrice` in `web/cart.ts`."),
    ("symbol", "holds", "Update `TotalPrice` in `api/cart.go`."),
    ("symbol", "fails", "Update `net_price()` in `shop/cart.py`."),
    ("symbol", "fails", "Update `netPrice` in `web/cart.ts`."),
    ("symbol", "fails", "Update `NetPrice` in `api/cart.go`."),
    ("symbol", "fails", "Update `ring_up()` in `shop/cart.py`."),
    ("symbol", "unchecked", "Update `FlushLogs` in `api/mocks/logger.go`."),
    ("symbol", "unchecked", "Sort them using `np.lex_sort()`."),
    ("symbol", "fails", "Make `net_price()` round."),
    ("symbol", "fails", "Hook the tax into `net_price()`."),
    ("symbol", None, "Hook the tax into `net_price()`. >> Add `net_price()`."),
    ("symbol", None, "Sum\n```python\ndef net_price(): ...\n```\nAdjust `net_price()` to taste."),
    ("symbol", None, "Add `net_price()` to `shop/cart.py`."),
    ("symbol", None, "Add `net_price()`. >> Update `net_price()` in `shop/cart.py`."),
    ("symbol", None, "Write test for tax_rate return in tests/test_cart.py::test_rounds"),
    ("symbol", None, "Update `net_price()` if it exists."),
    ("symbol", None, "Add to the `TestNet` class\n```python\nclass TestNet: ...\n```"),
    ("lines", "holds", "Edit `shop/cart.py:1-2`."),
    ("lines", "fails", "Edit `shop/cart.py:9000-9050`."),
    ("lines", "fails", "Replace lines 9000 to 9050 of `web/cart.ts`."),
    ("lines", "unchecked", "Edit `shop/cart.py`. >> Edit `shop/cart.py:30`."),
    ("lines", None, "The runner has `run()` (lines 900-950), which repeats `shop/cart.py`."),
    ("snippet", "holds", CODE.format("return sum( items )  # as it is\n...")),
    ("snippet", "holds", CODE.format("# Before:\nreturn sum(items)\n# After:\nreturn max(items)")),
    ("snippet", None, "In `shop/cart.py`, before `return`:\n\n```python\nitems = [*items]\n```"),
    ("snippet", "fails", CODE.format("return max(items)")),
    ("snippet", "fails", "Patch `api/cart.go`:\n\n```diff\n-\treturn n * 3\n+\treturn n\n```"),
    ("snippet", None, "Replace `shop/till.py`:\n\n```python\nx = total(y)\n```"),
    ("snippet", None, "In each caller in `shop/till.py`, change:\n\n```python\nx = total(y)\n```"),
    ("snippet", None, "In `shop/cart.py`, add:\n\n```python\nreturn max(items)\n```"),
    ("command", "holds", "Run `make lint`."),
    ("command", "holds", "Run `npm run test:unit`."),
    ("command", "holds", "Run `./scripts/seed.sh`."),
    ("command", "fails", "Run `make no-such-target`."),
    ("command", "unchecked", "Run `just deploy` in the other repository."),
    ("command", "fails", "Run `npm run test:e2e`."),
    ("command", "fails", "Seed it\n```sh\npython scripts/seed.py\n```"),
    ("command", "unchecked", "Run `make -C docs html`."),
    ("command", "unchecked", "Run `node dist/cli.js`."),
    ("command", None, "`make e2e` — fails when a page is broken"),
    ("command", None, "Add a `make e2e` target. >> Run `make e2e`."),
    ("dependency", "holds", IMPORT.format("python", "import yaml")),
    ("dependency", "holds", IMPORT.format("ts", "import { z } from 'zod';")),
    ("dependency", "holds", IMPORT.format("go", 'import "github.com/spf13/cobra/doc"')),
    ("dependency", "fails", "Use `tenacity`, which is already a dependency."),
    ("dependency", "fails", IMPORT.format("ts", "import dayjs from 'dayjs';")),
    ("dependency", "fails", IMPORT.format("go", 'import "github.com/acme/ledger"')),
    ("dependency", "holds", "Use the `httpx` package (already a dependency)."),
    ("dependency", "fails", "The project already uses `arrow`, so build on it."),
    ("dependency", None, "The project already uses `ruff`, so build on it."),
    ("dependency", None, "Sort with the `slices` package."),
    ("dependency", "unchecked", IMPORT.format("python", "import anyio")),
    ("dependency", None, IMPORT.format("python", "import json\nfrom shop import cart")),
    ("dependency", None, "Run `pip install arrow`. >> " + IMPORT.format("python", "import arrow")),
    ("unused", "holds", "Remove the unused `old_total` function."),
    ("unused", "fails", "Remove the unused `total_price` function."),
    ("unused", "fails", "Delete `totalPrice()`, which has no callers."),
    ("unused", "fails", "`TotalPrice` in `api/cart.go` is dead code, so drop it."),
    ("unused", "unchecked", "Stop calling `total_price`. >> Remove the unused `total_price`."),
    ("callers", "fails", "Rename `total_price` to `net_price` in `shop/cart.py`."),
    ("callers", "fails", "Change the signature of `totalPrice` to take a currency."),
    ("callers", "fails", "Remove `TotalPrice()` from `api/cart.go`."),
    ("callers", "fails", "Delete `shop/cart.py`."),
    ("callers", "holds", "Edit `shop/till.py`. >> Rename `total_price` to `net_price`."),
    ("callers", None, "Add an optional `tax` parameter to `total_price()`."),
    ("callers", None, "Remove the unused `total_price` function."),
    ("callers", None, "Add a `tax` arg to `total_price`\n```py\ndef total_price(x, tax=0):\n```"),
    ("callers", None, "Edit `shop/till.py`. >> Delete `shop/cart.py`."),
]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("claims") / "project")
    repo.commit("Start", PROJECT)
    return repo


@pytest.fixture(scope="module")
def claims(shop):
    """By text. One round of probes serves all the cases."""
    session = open_session(Workspace.open(shop.path), save=False)
    loader = ContextLoader(session, ProspectRequest("file"), None)
    texts = [text for _, _, text in CASES]
    plans = (read_plan(plan_of(*text.split(" >> ")), "plan.md", session.settings) for text in texts)
    contexts = loader.probed([loader.context(Intake("file", plan, "plan.md")) for plan in plans])
    return dict(zip(texts, map(check_claims, contexts), strict=True))


@pytest.mark.parametrize(("kind", "result", "text"), CASES)
def test_each_kind_of_claim(claims, kind, result, text):
    last = text.count(" >> ") + 1
    results = [claim.result for claim in claims[text] if (claim.kind, claim.step) == (kind, last)]
    assert results == ([result] if result else [])


def test_the_nearest_real_thing_is_offered_and_never_adopted(shop):
    steps = ["Update `api/log/logger.go`.", "Update `total_prices()`.", "Run `make lints`."]
    record = prospect_of(shop, *steps)
    assert [(c.result, c.nearest) for c in record.claims] == [
        ("fails", "api/mocks/logger.go"),
        ("fails", "total_price"),
        ("fails", "lint"),
    ]
    assert [step.action for step in record.steps] == ["KILL"] * 3
    assert str(record.claims[1].citation) == "shop/cart.py:1"


def test_one_false_claim_outweighs_true_ones_and_comes_first(shop):
    false = "Update `total_price` in `shop/cart.py`, then run `make no-such-target`."
    record = prospect_of(shop, "Make everything nicer.", false, *["Update `web/cart.ts`."] * 2)
    assert record.steps[1].risk == "falsified"
    assert record.summary()[1].startswith("Step 2: make no-such-target cannot run")


def test_callers_are_advice_and_name_their_files(shop):
    record = prospect_of(shop, "Rename `total_price` to `net_price` in `shop/cart.py`.")
    [claim] = (claim for claim in record.claims if claim.result == "fails")
    assert (record.verdict, claim.files) == ("PROCEED", ["shop/till.py"])
    assert [change.is_advice for change in record.changes] == [True]


@pytest.mark.parametrize(
    ("tags", "failed"), [("(FR-001, FR-002)", ["FR-003"]), ("(FR-001-FR-003)", []), ("", [])]
)
def test_coverage_is_checked_where_tasks_name_requirements(repo, tags, failed):
    spec = "".join(f"- **FR-00{n}**: The shop MUST do thing {n}.\n" for n in (1, 2, 3))
    tasks = f"# Tasks\n\n- [ ] T001 Add the form {tags}\n- [ ] T002 Run `pytest`\n"
    repo.write({"specs/001/spec.md": f"# Spec\n\n{spec}", "specs/001/tasks.md": tasks})
    record = record_of(repo.run("prospect", "specs/001/tasks.md", "--json"))
    assert [c.subject for c in record.claims if c.result == "fails"] == failed
    assert record.verdict == "PROCEED"


def test_a_step_borrows_no_file_from_its_neighbours_or_its_proposal(repo):
    tasks = "## 1. Cart\n\n- [ ] Update `total_price` in `shop/cart.py`\n- [ ] Round the cart\n"
    proposal = "## Impact\n\n- `shop/cart.py`: round the cart\n"
    repo.write(PROJECT | {"changes/a/tasks.md": tasks, "changes/a/proposal.md": proposal})
    record = record_of(repo.run("prospect", "changes/a/tasks.md", "--json"))
    assert (record.steps[1].evidence, record.steps[1].action) == ([], "PROCEED")
    assert record.caveats() == ["1 of 2 steps could not be checked against the repository."]
