import json

import pytest

from support.needs import corpus
from tallymark.settings import Settings
from tallymark.sources.plans.read import read_plan_file


@pytest.mark.covers("REQ-060")
def test_each_real_plan_gives_its_labelled_steps():
    folder = corpus("plans")
    labels = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert len(labels) == 15
    for label in labels:
        plan = read_plan_file(folder / label["path"], label["path"], Settings())
        steps = plan.steps
        assert bool(plan.goal) is label["has_goal"], label["path"]
        assert len(steps) == label["steps"], label["path"]
        assert label["first_step"] in steps[0].title
        assert label["last_step"] in steps[-1].title
