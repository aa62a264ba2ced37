from dataclasses import replace
from datetime import date

import pytest

from support.plans import steps_plan
from tallymark.core.errors import InputError
from tallymark.evidence.knowledge import Pattern
from tallymark.project.settings import Settings
from tallymark.readers.knowledge.libraries import parse_library, projects_of, read_libraries
from tallymark.readers.knowledge.write_back import add_pattern, add_to_backlog, write_log

pytestmark = pytest.mark.covers("REQ-065")

DAY = date(2026, 3, 4)
LIBRARY = """# Patterns

## How to use this file

Add entries below.

```markdown
## a-template
**One-line summary:** Not an entry
```

## sleep-to-fix

**Tier:** 1
**First identified:** 2026-01-02
**One-line summary:** A sleep hides a race.
{match}

### Detection cues
- a delay
- a retry

### Why it's a problem
It comes back.

### Counter-discipline
Wait for the event.

### References
ENG-4
"""
NEW = Pattern("cache-first", "Caches: too soon", "# Measure", "Stale", "Cues", ("add a, b", "c"))


@pytest.mark.parametrize(
    "match",
    [
        "**Match:** add a sleep, time.sleep",
        '**Match:** "add a sleep"; `time.sleep`',
        "**Match:**\n- add a sleep\n- `time.sleep`",
    ],
)
def test_an_entry_is_read_whole(match):
    assert parse_library(LIBRARY.format(match=match), "rules/x.md", 9).patterns == (
        Pattern(
            name="sleep-to-fix",
            summary="A sleep hides a race.",
            counter="Wait for the event.",
            why="It comes back.",
            cues="a delay a retry",
            phrases=("add a sleep", "time.sleep"),
            tier="1",
            first_identified="2026-01-02",
            references="ENG-4",
            line=12,
        ),
    )


def test_a_plan_belongs_to_projects_by_path_or_ticket():
    projects = {"web": ["web/"], "shop": ["SHOP"], "webhooks": ["webhooks", "OPS"]}
    assert projects_of(steps_plan("Edit `web/a.py` for SHOP-3"), projects) == ["web", "shop"]


def test_a_projects_library_loads_only_for_it_and_a_broken_one_is_named(tmp_path):
    add_pattern(tmp_path, NEW, "web", DAY, "report")
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "retrospect-patterns.md").write_bytes(b"\0\1\2\3\4\5\6\7\x08")
    (broken,) = read_libraries(tmp_path, [], Settings())
    assert "binary" in broken.fault
    _, own = read_libraries(tmp_path, ["web"], Settings())
    assert (own.name, len(own.patterns)) == ("projects/web/prospect-patterns.md", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_new_pattern_is_appended_once_and_reads_back(tmp_path, encoding):
    path = tmp_path / "rules" / "prospect-patterns.md"
    path.parent.mkdir()
    before = LIBRARY.format(match="").replace("\n", "\r\n").encode(encoding)
    path.write_bytes(before)
    for _ in range(2):
        add_pattern(tmp_path, NEW, None, DAY, "the-report")
    assert path.read_bytes().startswith(before)
    _, added = read_libraries(tmp_path, [], Settings())[0].patterns
    dated = {"first_identified": "2026-03-04, in the-report", "references": "the-report"}
    assert added == replace(NEW, tier="shared", line=added.line, **dated)


def test_a_bad_name_or_project_writes_nothing(tmp_path):
    with pytest.raises(InputError, match="no name for a pattern"):
        add_pattern(tmp_path, replace(NEW, name="a\n## b"), None, DAY, "report")
    with pytest.raises(InputError, match="leads out"):
        add_pattern(tmp_path / "knowledge", NEW, "../..", DAY, "report")
    assert list(tmp_path.iterdir()) == []


def test_a_backlog_gains_each_line_once(tmp_path):
    add_to_backlog(tmp_path, "insights", ["One"], DAY, "first")
    name = add_to_backlog(tmp_path, "insights", ["One", "Two\nlines"], DAY, "second")
    assert (tmp_path / name).read_text(encoding="utf-8") == (
        "# Backlog of insights\n\n## 2026-03-04, first\n\n- One\n\n"
        "## 2026-03-04, second\n\n- Two lines\n"
    )


def test_the_page_is_logged(tmp_path):
    write_log(tmp_path, "an-id", "Page")
    assert (tmp_path / "logs" / "prospect" / "an-id.md").read_bytes() == b"Page"
