import re
from pathlib import Path

import pytest
import yaml

from support.plans import plan_of, titles

pytestmark = pytest.mark.covers("REQ-060")

SAMPLES = yaml.safe_load(Path(__file__).with_name("short_plans.yaml").read_bytes())
DECOYS = Path(__file__).with_name("decoys.md").read_text(encoding="utf-8")
# A list of things, under no heading that says what it is, can be lost beside other sections.
WORK = re.compile(r"^#+ (Steps|Plan|Changes|Tasks?|Phase)\b|\[ \]|^(1\.|-) Add ", re.MULTILINE)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_plan_as_people_type_it(name):
    sample = SAMPLES[name]
    steps = plan_of(sample["text"]).steps
    assert len(steps) == sample["steps"]
    assert (steps[0].line if steps else 0) == sample["line"]


@pytest.mark.parametrize(
    "name", [name for name, sample in SAMPLES.items() if WORK.search(sample["text"])]
)
def test_sections_that_hold_no_work_change_nothing(name):
    text = SAMPLES[name]["text"]
    assert titles(plan_of(text + DECOYS)) == titles(plan_of(text))
