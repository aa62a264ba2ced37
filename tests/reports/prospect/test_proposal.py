import pytest

from support.prospects import SOUND, record_of

pytestmark = pytest.mark.covers("REQ-060")

WHY = "Fix the crash that empties a cart."
BOXES = f"- [ ] 1.1 {SOUND}\n- [ ] 1.2 {SOUND}\n"
FOLDER = "openspec/changes/keep-carts"


def prospect(shop, heading, beside, *flags):
    files = {"tasks.md": f"{heading}\n\n{BOXES}", **beside}
    shop.write({f"{FOLDER}/{name}": text for name, text in files.items()})
    return shop.run("prospect", f"{FOLDER}/tasks.md", *flags)


def record(shop, heading, beside, *flags):
    return record_of(prospect(shop, heading, beside, "--json", *flags))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("proposal.md", f"## Why\n\n{WHY}\n"),
        ("requirements.md", f"# Requirements Document\n\n## Introduction\n\n{WHY}\n"),
        ("design.md", f"## Overview\n\n\x1b[32m{WHY}\x1b[0m\n"),
        ("plan.md", f"# Plan\n\n## Summary\n\n{WHY}\n"),
    ],
)
def test_a_checklist_with_no_goal_takes_that_of_the_document_beside_it(shop, name, text):
    found = record(shop, "## 1. Setup", {name: text})
    assert (found.goal, found.source.goal_path) == (WHY, f"{FOLDER}/{name}")


def test_a_borrowed_goal_is_not_held_against_the_checklist(shop):
    goal = "Mail is in the way, so we'll use Kafka."
    beside = {"proposal.md": f"## Why\n\n{goal}\n"}
    for flags, is_hit in (((), False), (("--goal", goal), True)):
        hits = [hit.name for hit in record(shop, "# Tasks", beside, *flags).patterns]
        assert ("one-option-considered" in hits) == is_hit


def test_the_page_says_where_the_goal_is_from(shop):
    prospect(shop, "# Tasks", {"proposal.md": f"## Why\n\n{WHY}\n"})
    [page] = shop.path.glob(".tallymark/archive/prospects/2*.md")
    [line] = (line for line in page.read_text().split("\n") if "**Goal:**" in line)
    assert f"{FOLDER}/proposal.md" in line


@pytest.mark.parametrize(
    ("heading", "flags"),
    [("# Tasks\n\n**Goal:** Keep them.", ()), ("# Tasks", ("--goal", "Keep them."))],
)
def test_a_goal_of_its_own_comes_first(shop, heading, flags):
    found = record(shop, heading, {"proposal.md": f"## Why\n\n{WHY}\n"}, *flags)
    assert (found.goal, found.source.goal_path) == ("Keep them.", None)


def test_a_document_that_cannot_be_read_is_passed_over(shop):
    beside = {
        "proposal.md": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        "design.md": f"## Overview\n\n{WHY}\n",
    }
    assert record(shop, "# Tasks", beside).source.goal_path == f"{FOLDER}/design.md"


@pytest.mark.parametrize(
    ("heading", "beside", "title"),
    [
        ("## 1. Setup", {"design.md": "# Design"}, "keep-carts"),
        ("# Implementation Plan", {"design.md": "# Design"}, "keep-carts"),
        ("# Tasks: Keep carts", {"design.md": "# Design"}, "Tasks: Keep carts"),
        ("# Tasks", {}, "Tasks"),
    ],
)
def test_a_checklist_with_no_title_of_its_own_is_named_for_its_folder(shop, heading, beside, title):
    assert record(shop, heading, beside).title == title
