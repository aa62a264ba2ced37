import json
import re

import pytest

from support.prospects import SOUND, STALE, plan_of, record_of
from support.trackers import FakeGitHub, FakeJiraDataCenter, FakeLinear

INTAKE = f"""\
## Product Intake

Customers are charged a cent too much.

## Technical Intake

1. {SOUND}
2. {STALE}
"""
WIKI = re.sub(r"`(.+?)`", r"{{\1}}", re.sub(r"(?m)^\d\.", "#", INTAKE.replace("## ", "h2. ")))


@pytest.mark.covers("REQ-104")
@pytest.mark.parametrize(
    ("fake", "text"),
    [(FakeGitHub, INTAKE), (FakeLinear, INTAKE), (FakeJiraDataCenter, WIKI)],
    ids=["github", "linear", "jira"],
)
def test_a_ticket_is_prospected_and_keeps_one_comment(shop, fake, text):
    with fake() as service:
        service.add(1, text)

        def run(*flags):
            arguments = service.name, service.ticket, "--json", "--post", *flags
            return shop.run("prospect", *arguments, env=service.environment())

        assert "KILL" in run("--dry-run").err
        assert service.comments == []
        record, _ = record_of(run()), run()
    assert record.goal == "Customers are charged a cent too much."
    assert [step.action for step in record.steps] == ["PROCEED", "KILL"]
    assert f"-{service.name}-{service.ticket.lower()}-" in record.id
    [comment] = service.comments
    assert "KILL" in json.dumps(comment.body)


def test_a_plans_ticket_lends_its_criteria_and_gets_the_post(shop):
    with FakeLinear() as service:
        service.add(1, "## Acceptance criteria\n\n- `total_price` gives whole cents.\n")
        plan, env = plan_of(SOUND, goal="Finish ENG-1."), service.environment()
        record = record_of(shop.run("prospect", "--json", "--linear-post", stdin=plan, env=env))
    assert (record.steps[0].necessary.answer, record.counts["tied_to_acceptance"]) == ("YES", 1)
    assert len(service.comments) == 1
