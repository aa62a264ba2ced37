import pytest

from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.project.settings import Settings
from tallymark.readers.specs.layouts import discover, look_alikes
from tallymark.readers.specs.read import parse_specs, read_specs

pytestmark = pytest.mark.covers("REQ-050")

OPENSPEC = "openspec/specs/auth/spec.md"
KIRO = ".kiro/specs/cart/requirements.md"
SCENARIOS = """\
## Requirements

### Requirement: Sign in
The shop SHALL know its customers.

#### Scenario: [AUTH-012] Wrong password
- **WHEN** the password is wrong

```
#### Scenario: Only an example
```

#### Scenario: Right password

### Requirement: Sign out
"""
CRITERIA = """\
# Requirements Document

## Introduction

1. Not a criterion

### Requirement 1: Totals

**User Story:** As a buyer, I want a total.

#### Acceptance Criteria

1. WHEN a line is added THE cart SHALL add it up within
   1.5 s of the click
   - taxes too
2. THE cart SHALL round once

### Requirement 2

1. THE cart SHALL empty
1. THE cart SHALL ask first

### Requirement 3: Not yet written

## Open questions

1. Is this one?

- NFR-1: It is quick
"""


def parsed(texts):
    return parse_specs(texts, ["REQ", "FR", "NFR", "SC"], 50)


def ids(texts):
    return [each.id for spec in parsed(texts).specs for each in spec.requirements]


def test_openspec_gives_each_scenario_or_else_the_requirement():
    wrong, right, out = parsed({OPENSPEC: SCENARIOS}).specs[0].requirements
    assert wrong.id == f"{OPENSPEC}#sign-in/auth-012-wrong-password"
    assert (wrong.aliases, wrong.line, wrong.context) == (("AUTH-012",), 6, "Sign in")
    assert (right.name, out.name) == ("sign-in/right-password", "sign-out")


def test_an_open_change_proposes_and_an_archived_one_adds_nothing():
    delta = SCENARIOS + "\n## REMOVED Requirements\n\n### Requirement: Guest access\n"
    archived, change = parsed(
        {
            "openspec/changes/lock/specs/auth/spec.md": delta,
            "openspec/changes/archive/2026-01-02-old/specs/auth/spec.md": delta,
        }
    ).specs
    assert (change.name, [each.status for each in change.requirements]) == (
        "lock",
        ["proposed"] * 3,
    )
    assert (archived.is_history, archived.requirements) == (True, ())


def test_a_change_that_only_removes_is_not_unread():
    delta = "## REMOVED Requirements\n\n### Requirement: Guest access\n"
    assert parsed({"openspec/changes/drop/specs/auth/spec.md": delta}).unread == ()


def test_scenarios_with_one_title_and_titles_in_any_script_stay_apart():
    text = "### Requirement: 登录\n#### Scenario: 成功\n#### Scenario: 成功\n"
    assert ids({OPENSPEC: text}) == [f"{OPENSPEC}#登录/成功", f"{OPENSPEC}#登录/成功-2"]


def test_kiro_gives_each_numbered_criterion():
    names = ["1.1", "1.2", "2.1", "2.2", "3"]
    assert ids({KIRO: CRITERIA}) == [*(f"{KIRO}#{name}" for name in names), "NFR-1"]


@pytest.mark.parametrize(
    "text",
    [
        "### R2. Export\n\n**Acceptance criteria:**\n\n1. It SHALL export\n",
        "### 需求 2\n\n#### 验收标准\n\n1. 系统应导出\n",
        "### 2. Export\n\n- **2.1**: It SHALL export\n",
        "### Requirement 2\n\n#### Acceptance Criteria\n\n- It SHALL export\n",
        "###\xa0Requirement\xa02\n\n1.\xa0It SHALL export\n",
    ],
)
def test_kiro_as_people_vary_it(text):
    assert ids({KIRO: text}) == [f"{KIRO}#2.1"]


def test_what_a_bugfix_says_goes_wrong_today_is_no_promise():
    text = (
        "### Current Behavior (Defect)\n\n1.1 WHEN empty THEN it crashes\n\n"
        "### Expected Behavior (Correct)\n\n2.1 It SHALL not\n2.2 It SHALL say so\n"
    )
    (spec,) = parsed({".kiro/specs/crash/bugfix.md": text}).specs
    assert [(each.name, each.line) for each in spec.requirements] == [("2.1", 7), ("2.2", 8)]
    assert spec.non_promises == {"1.1"}


def test_spec_kit_reads_ids_and_not_the_numbered_scenarios_of_its_stories():
    text = "### User Story 1\n\n1. **Given** a cart\n\n- **FR-001**: It MUST add\n"
    assert ids({"specs/001-cart/spec.md": text}) == ["FR-001"]
    both = {"specs/001-cart/spec.md": text, "specs/002-pay/spec.md": text}
    assert ids(both) == [f"{path}#FR-001" for path in both]


def test_a_dialect_is_known_by_its_structure_outside_its_folder():
    assert len(ids({"docs/requirements.md": CRITERIA.replace("NFR-1", "")})) == 5
    assert len(ids({"specs/auth/spec.md": SCENARIOS})) == 3


def test_a_no_break_space_after_the_marker_loses_nothing():
    assert ids({"requirements.md": "##\xa0REQ-1: Pay\n\n-\u202fREQ-2: Refund\n"}) == [
        "REQ-1",
        "REQ-2",
    ]


def test_what_seems_to_promise_and_is_not_read_is_named():
    found = parsed(
        {
            "requirements.md": "## REQ-1: Pay\n\n##REQ-2: Refund\n\nREQ-1: as above\n",
            "specs/001-cart/spec.md": "# Cart\n\nIt adds up.\n",
            "docs/requirements.md": "You must have Python.\n",
        }
    )
    assert [(each.path, each.line) for each in found.unread] == [
        ("requirements.md", 3),
        ("specs/001-cart/spec.md", None),
    ]


def test_templates_fixtures_and_checklists_are_no_specs():
    read = ["apps/web/.kiro/specs/a/tasks.md", OPENSPEC, "specs/001-a/spec.md"]
    others = [
        "openspec/templates/new/specs/a/spec.md",
        "specs/001-a/checklists/requirements.md",
        "specs/001-a/api-spec.md",
        f"test/fixtures/{OPENSPEC}",
        "docs/PRD.md",
        "docs/guide.md",
    ]
    assert discover([*read, *others]) == read
    assert look_alikes([*read, *others]) == ["docs/PRD.md"]


def test_specs_are_read_at_any_commit(repo):
    repo.commit(files={OPENSPEC: SCENARIOS})
    first = repo.git("rev-parse", "HEAD").strip()
    repo.commit(files={OPENSPEC: "### Requirement: Sign in\n"})
    counts = [
        len(read_specs(Tree(Git(repo.path), commit), Settings()).specs[0].requirements)
        for commit in (first, None)
    ]
    assert counts == [3, 1]
