import pytest

from support.reflecting import (
    add_history,
    assert_reproducible,
    findings,
    reflect,
    reflect_with_page,
)

pytestmark = pytest.mark.covers("REQ-024")

CHANGES = "openspec/changes"
OPEN, DONE = "- [x] 1.1 One\n- [ ] 1.2 Two\n", "- [x] 1.1 One\n"
COUNTS = ("task_lists", "plans_open", "plans_idle", "plans_ticked", "plans_archived_open")


def states(record):
    return {each["name"]: each["state"] for each in record["plans"]["task_lists"]}


def test_each_state_is_counted_and_told(repo):
    old = {
        f"{CHANGES}/idle/tasks.md": OPEN,
        f"{CHANGES}/busy/tasks.md": OPEN,
        f"{CHANGES}/ticked/tasks.md": DONE,
        f"{CHANGES}/blank/tasks.md": "",
        f"{CHANGES}/templates/tasks.md": OPEN,
        f"{CHANGES}/archive/done/tasks.md": DONE,
        f"{CHANGES}/archive/dropped/tasks.md": OPEN,
    }
    later = {f"{CHANGES}/busy/specs/a/spec.md": "More"}
    add_history(repo, [("2026-05-16", "Plan", old), ("2026-05-17", "Go on", later)])
    record, page = reflect_with_page(repo)
    assert [record["counts"][name] for name in COUNTS] == [6, 2, 1, 1, 1]
    assert sorted(findings(record, "plans")) == [
        "1 of 2 archived plans still has tasks open: dropped.",
        "1 of 2 plans with tasks open has had no commit for 30 days or more: idle.",
        "1 of 4 plans not yet archived has every task ticked: ticked.",
    ]
    assert "6 task lists of OpenSpec" in page
    assert_reproducible(repo, record)


def test_a_dialect_with_no_archive_is_not_asked_for_one(repo):
    add_history(repo, [("2026-06-01", "Plan", {f"specs/00{n}/tasks.md": DONE for n in range(5)})])
    record = reflect(repo)
    assert (record["counts"]["plans_ticked"], findings(record, "plans")) == (5, [])
    assert "plans" not in record["refused"]


def test_the_commands_read_boxes_as_the_reader_does(repo):
    not_open = [
        "- [ ]* 2 Optional",
        "```\n- [ ] Quoted\n~~~\n- [ ] Still\n```",
        "<!--\n- [ ] Hidden\n-->",
        "- [ ](link.md)",
        "~~- [ ] Struck~~",
    ]
    still_open = ["  * [-] Begun", "### [ ] Heading", "1. [ ] **Bold**", "`<!--`\n- [ ] Seen"]
    texts = [f"\ufeff{DONE}{text}\n".replace("\n", "\r\n") for text in [*not_open, *still_open]]
    add_history(
        repo,
        [("2026-01-01", "Plan", {f".kiro/specs/é {n}/tasks.md": t for n, t in enumerate(texts)})],
    )
    record = reflect(repo)
    assert list(states(record).values()) == ["ticked"] * 5 + ["open"] * 4
    assert_reproducible(repo, record)


def test_named_folders_and_past_days_bound_them(repo):
    first = {"specs/a/tasks.md": OPEN, ".kiro/specs/b/tasks.md": OPEN}
    add_history(
        repo, [("2026-01-01", "Plan", first), ("2026-06-01", "Tick", {"specs/a/tasks.md": DONE})]
    )
    assert states(reflect(repo, "specs")) == {"a": "ticked"}
    assert states(reflect(repo, "specs", "--as-of", "2026-02-01")) == {"a": "open"}
