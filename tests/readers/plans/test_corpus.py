import json

import pytest

from support.needs import corpus
from support.plans import plan_of


@pytest.mark.covers("REQ-060")
def test_each_real_plan_gives_its_labelled_steps():
    folder = corpus("plans")
    labels = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert len(labels) == 15
    for label in labels:
        plan = plan_of((folder / label["path"]).read_text(encoding="utf-8"), label["path"])
        steps = plan.steps
        assert bool(plan.goal) is label["has_goal"], label["path"]
        assert len(steps) == label["steps"], label["path"]
        assert label["first_step"] in steps[0].title
        assert label["last_step"] in steps[-1].title
