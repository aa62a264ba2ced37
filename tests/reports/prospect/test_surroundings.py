import pytest

from support.prospects import ADRIFT, SOUND, WISH, record_of

pytestmark = pytest.mark.covers("REQ-061")

PROPOSAL = """\
# Tidy the shop

## Impact

- `src/shop/report.py`: newest month first
- `src/shop/coupons.py` (new)
- `nowhere/invoices.py`
"""


def steps_of(shop, plan):
    return record_of(shop.run("prospect", "--json", "--no-save", stdin=plan)).steps


def test_a_phase_anchors_the_later_steps_that_name_no_file_but_not_a_wish(shop):
    phase = "".join(f"- [ ] {step}\n" for step in (ADRIFT, SOUND, ADRIFT, WISH))
    plan = f"# Prices\n\n## Phase 1: Cart\n\n{phase}\n## Phase 2: Coupons\n\n- [ ] {ADRIFT}\n"
    assert [step.risk for step in steps_of(shop, plan)] == [
        "unsupported",
        "pre-validated",
        "theory-driven",
        "under-specified",
        "unsupported",
    ]


def test_one_heading_over_all_the_steps_anchors_none(shop):
    plan = f"# Prices\n\n## Steps\n\n1. {SOUND}\n2. {ADRIFT}\n"
    assert steps_of(shop, plan)[1].risk == "unsupported"


@pytest.mark.parametrize(
    ("task", "risk", "line"),
    [
        ("Sort the report", "theory-driven", 5),
        ("Put the newest month on top", "theory-driven", 5),
        ("Let each coupon expire", "theory-driven", 6),
        ("Number the invoices", "under-specified", None),
        ("Document the report", "under-specified", None),
        (WISH, "under-specified", None),
    ],
)
def test_a_task_is_anchored_by_the_file_that_its_proposal_has_for_it(shop, task, risk, line):
    tasks = f"# Tasks\n\n- [ ] {task}\n- [ ] {SOUND}\n"
    shop.write({"changes/tidy/proposal.md": PROPOSAL, "changes/tidy/tasks.md": tasks})
    step = record_of(shop.run("prospect", "changes/tidy/tasks.md", "--json")).steps[0]
    cited = [str(finding.citation) for finding in step.evidence]
    assert (step.risk, cited) == (risk, [f"changes/tidy/proposal.md:{line}"] if line else [])
