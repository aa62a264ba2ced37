import subprocess
import sys

import pytest

from support.needs import ROOT
from support.prospects import SOUND, STALE, UNTESTED, plan_of

pytestmark = pytest.mark.covers("REQ-069")


@pytest.mark.slow
def test_each_plan_is_judged_at_its_own_commit_and_planted_faults_are_counted(shop):
    steps = SOUND, "Create `src/shop/tax.py`.", STALE, UNTESTED
    shop.commit("Plan", {"docs/plans/prices.md": plan_of(*steps)})
    shop.commit("Carry it out", {"src/shop/checkout.py": "", "src/shop/report.py": None})
    command = [sys.executable, "-m", "benchmarks.backtest", "--plant", shop.path]
    lines = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").splitlines()
    [falsified] = [line for line in lines if line.startswith("falsified: ")]
    assert "step 3: `src/shop/checkout.py` does not exist" in falsified
    assert "1 plans, 4 steps" in lines
    assert [line.split()[-4:-1] for line in lines[-5:]] == [["1", "of", "1"]] * 5
    assert shop.git("status", "--porcelain") == ""
