import subprocess
import sys

import pytest

from support.needs import ROOT
from support.prospects import STALE, UNTESTED, plan_of

pytestmark = pytest.mark.covers("REQ-069")


def backtest(*arguments):
    command = [sys.executable, "-m", "benchmarks.backtest", *arguments]
    lines = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").splitlines()
    return [" ".join(line.split()) for line in lines]


@pytest.mark.slow
def test_each_plan_is_judged_at_its_own_commit_and_against_what_came_next(shop):
    plan = plan_of(STALE, "Rename `total_price` to `net_price`.", UNTESTED)
    shop.commit("Plan", {"docs/plans/prices.md": plan})
    shop.commit("Carry it out", {"src/shop/checkout.py": "", "tests/test_cart.py": "net_price\n"})
    lines = backtest(shop.path)
    assert "Step 1: `src/shop/checkout.py` does not exist." in lines
    assert {"1 plans, 3 steps", "callers' files changed 1 of 1 100%"} <= {*lines}
    assert shop.git("status", "--porcelain") == ""


@pytest.mark.slow
def test_nine_in_ten_planted_claims_of_each_kind_are_caught(shop):
    till = "from shop.cart import total_price\n\ntotal_price([])\n"
    shop.commit("Till", {"src/shop/till.py": till, "requirements.txt": "httpx\n"})
    shop.commit("Plan", {"docs/plans/prices.md": plan_of(UNTESTED, "Update README")})
    rows = [line for line in backtest("--plant", shop.path) if ", Python " in line]
    assert [int(row.split()[-1].rstrip("%")) >= 90 for row in rows] == [True] * 8
