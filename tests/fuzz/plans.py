"""Fuzz targets for plans, the knowledge folder and manifests."""

from tallymark.core.text import decode
from tallymark.evidence.issues import Issue
from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.project.settings import Settings
from tallymark.readers.knowledge.index import surface
from tallymark.readers.knowledge.libraries import parse_library
from tallymark.readers.manifests import parse_manifest, read_declared
from tallymark.readers.plans.read import read_plan, read_ticket, read_todos
from tallymark.readers.probes.targets import read_targets
from tallymark.reports.prospect.patterns.check import check_patterns
from tallymark.reports.prospect.patterns.overbuild import find_overbuilt

SETTINGS = Settings()
PLAN = read_plan("# Cache the auth token\n\n1. Add a sleep to `auth/cache.py`\n", "p.md", SETTINGS)
MANIFESTS = ("package.json", "pyproject.toml", "go.mod", "requirements.txt", "Gemfile", "pom.xml")

MARKDOWN = [
    b"# T\n\n**Goal:** g ENG-12\n\n### Task 1: Add `a/b.py`\n\n**Files:**\n- Modify: `a/c.py:3`\n\n"
    b"- [x] **Step 1: Run**\n\n```markdown\n```sh\npytest\n```\n```\n### Task 2: x\nDepends on 1",
    b"## Phase 1\n- [ ] T001 [P] Move `a/b.go` to `a/c.go`\n  - [ ] 1.1 after T001-T003\n"
    b"## Phase 2\n| # | Task |\n|-|-|\n| 1 | Drop the users table |\n## Decision\nx\n"
    b"## Acceptance\n- [a](b/a.md)\n",
    b"1. Remove the unused `a_b()` in `a.py` (lines 3-9 of `b.py`); `c` is already installed.\n"
    b"2. Run `make x`. In `a.py`, replace:\n\n   ```py\n   import y\n   # After:\n   ```\n",
    b"---\ntodos:\n  - content: Write a CSV parser\n    status: done\n---\n## Steps\n1. a\n",
    b"<objective>\ng\n</objective>\n<task>\n  <name>x</name>\n  <files>a/b.py</files>\n</task>\n",
]
HTML = [
    b"<h1>T</h1><h2>Steps</h2><ol><li><b>Add</b> <code>a/b.py</code><ul><li><input type=checkbox "
    b"checked>x</ul></ol><pre><code class=language-py>x</code></pre><table><tr><th>Task<tr><td>a"
    b"</table><![if x]><!-- c --><script>x</script>&#99;"
]


def _judge(plan):
    check_patterns(plan, plan.goal or "", [], range(len(plan.steps) + 1))
    find_overbuilt(plan.steps, [], None)


def _plan_named(name):
    return lambda data, folder: _judge(read_plan(decode(data, name), name, SETTINGS))


def _todos(data, folder):
    read_todos(decode(data, "todos"), "todos", SETTINGS)


def _ticket(data, folder):
    read_ticket(Issue("ENG-7", "Title", decode(data, "ticket"), "open"), SETTINGS)


def _index(data, folder):
    (folder / "index.md").write_bytes(data)
    surface(folder, PLAN, "", SETTINGS)


def _library(data, folder):
    library = parse_library(decode(data, "library"), "library", SETTINGS.limits.depth)
    check_patterns(PLAN, "goal", [library], [1])
    find_overbuilt(PLAN.steps, [], library)


def _manifest(data, folder):
    name = MANIFESTS[sum(data[:1]) % len(MANIFESTS)]
    parse_manifest(decode(data[1:], name), name, SETTINGS.limits.depth)


def _probed(data, folder):
    """The same bytes as every kind of file that a plan's commands and packages are looked up in."""
    for name in (*MANIFESTS, "Makefile", "justfile", "setup.py"):
        (folder / name).write_bytes(data)
    tree = Tree(Git(folder))
    read_targets(tree, ("make", "just", "package"))
    read_declared(tree, SETTINGS)


TARGETS = {
    "probed": (_probed, [b'{"scripts": {"a": "b"}, "name": "c"}', b"include a\nb c: d\n@e f:\n"]),
    "markdown": (_plan_named("plan.md"), MARKDOWN),
    "html": (_plan_named("plan.html"), HTML),
    "todos": (_todos, [b'{"todos": [{"content": "a", "status": "completed"}, "b"]}', b"[ ] a\nb"]),
    "ticket": (_ticket, [b"**Product Intake**\nGoal: g\n\n## Technical Intake\n1. Add `a.py`\n"]),
    "index": (_index, [b"## Tag Index\n### auth\n- a.md - x\n### cache\n- [b](b.md) - y\n- [[c]]"]),
    "library": (
        _library,
        [b'## a-b\n**Tier:** x\n**Match:** "add a sleep", `b`\n### Counter-discipline\nc\n'],
    ),
    "manifest": (
        _manifest,
        [b'\x06{"dependencies": {"a": "1"}}', b'\x01[project]\ndependencies = ["a>1"]'],
    ),
}
