"""Each refusal, just under its threshold and at it. The counts are there on both sides."""

import pytest

from support.reflecting import (
    CURRENT,
    add_boards,
    add_history,
    board,
    findings,
    reflect,
    reflect_with_page,
    refusal,
)

pytestmark = pytest.mark.covers("REQ-021")


def assert_refused(record, category, refused):
    assert (category in record["refused"]) == refused
    assert bool(findings(record, category)) != refused


@pytest.mark.parametrize(("checkouts", "refused"), [(2, True), (3, False)])
def test_topology_needs_three_checkouts(repo, checkouts, refused):
    repo.commit()
    for number in range(1, checkouts):
        repo.git("worktree", "add", "-q", "--detach", f"../tree-{number}")
    record = reflect(repo)
    assert record["counts"]["checkouts"] == record["counts"]["checkouts_merged"] == checkouts
    assert_refused(record, "topology", refused)


@pytest.mark.parametrize(("first", "refused"), [("2026-04-01", True), ("2026-03-31", False)])
def test_momentum_needs_three_calendar_months(repo, first, refused):
    add_history(repo, [(day, "Work") for day in [first, *["2026-04-02"] * 2, *["2026-05-31"] * 4]])
    record = reflect(repo)
    assert (record["counts"]["months"], record["counts"]["commits"]) == (2 if refused else 3, 7)
    assert_refused(record, "momentum", refused)


@pytest.mark.parametrize(("commits", "refused"), [(19, True), (20, False)])
def test_rework_needs_twenty_commits(repo, commits, refused):
    add_history(repo, [("2026-01-05", "Fix it")] * commits)
    record = reflect(repo)
    assert record["counts"]["fix_subjects"] == commits
    assert_refused(record, "rework", refused)


@pytest.mark.parametrize(("plans", "refused"), [(4, True), (5, False)])
def test_plan_records_need_five_plans_in_a_recognised_layout(repo, plans, refused):
    repo.write({f"{CURRENT}/p{number}/plan.md": "" for number in range(plans)})
    repo.write({f"{CURRENT}/p0/outcome.md": "", "elsewhere/plan.md": ""})
    record = reflect(repo)
    assert record["counts"]["plans_recognised"] == plans
    assert_refused(record, "plans", refused)


@pytest.mark.parametrize(
    ("events", "refused"), [((10, 10), True), ((7, 6, 6), True), ((7, 7, 6), False)]
)
def test_board_flow_needs_three_boards_and_twenty_events(repo, events, refused):
    add_boards(repo, *(board(*[("epic", "ann", {})] * count) for count in events))
    record = reflect(repo)
    assert record["counts"]["board_events"] == sum(events)
    assert_refused(record, "boards", refused)
    if refused:
        assert f"{len(events)} boards with {sum(events)} events" in refusal(record, "boards")


def test_a_held_board_is_never_withheld(repo):
    add_boards(repo, board(("coordinator", "ann", {})))
    record = reflect(repo)
    assert "boards" in record["refused"]
    assert findings(record, "boards") == ["1 board is still held: plan-0 by ann."]


@pytest.mark.parametrize(("folder", "told"), [(CURRENT, True), ("specs", False)])
def test_outcome_records_are_expected_in_qstacks_layout_alone(repo, folder, told):
    repo.write({f"{folder}/p{number}/plan.md": "" for number in range(5)})
    assert any("outcome.md" in text for text in findings(reflect(repo), "plans")) == told


@pytest.mark.parametrize(("commits", "refused"), [(19, True), (20, False)])
def test_hotspots_and_the_agents_share_need_twenty_commits(repo, commits, refused):
    message = "Fix it\n\nCo-authored-by: Claude <noreply@anthropic.com>"
    add_history(repo, [("2026-06-05", message, {"a.py": str(n)}) for n in range(commits)])
    record = reflect(repo)
    assert record["counts"]["agent_commits"] == record["hotspots"][0]["fixes"] == commits
    assert_refused(record, "hotspots", refused)
    assert_refused(record, "agents", refused)


def test_too_few_and_none_read_differently(repo):
    none, _ = reflect_with_page(repo)
    repo.commit(date="2026-06-01")
    add_boards(repo, board())
    few, page = reflect_with_page(repo)
    for category in ("momentum", "rework", "plans", "boards"):
        assert "no " in refusal(none, category)
        assert "1 " in refusal(few, category)
        assert f"not enough evidence:** {refusal(few, category)}" in page
