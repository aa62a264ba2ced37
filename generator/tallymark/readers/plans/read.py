"""Reads a plan from a text, a file, a to-do list or a ticket."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tallymark.core.redaction.scrubber import scrub
from tallymark.core.structured import parse_json
from tallymark.core.wording import counted, shortened
from tallymark.evidence.issues import Issue
from tallymark.evidence.plan import Plan
from tallymark.project.settings import Settings
from tallymark.readers.plans.detect.places import StepList
from tallymark.readers.plans.detect.step_lists import find_steps
from tallymark.readers.plans.dialects.todos import todo_nodes
from tallymark.readers.plans.fields import purpose
from tallymark.readers.plans.fields.checks import closing_check
from tallymark.readers.plans.fields.requirements import requirements_in
from tallymark.readers.plans.fields.steps import steps_of
from tallymark.readers.plans.fields.tickets import tickets_in
from tallymark.readers.plans.limits import check_steps, check_text
from tallymark.readers.plans.markup.html import html_outline
from tallymark.readers.plans.markup.markdown import markdown_outline
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.pasted import as_typed, with_markdown_markers
from tallymark.readers.plans.statements.read import names_introduced
from tallymark.readers.plans.words.roles import name_of, role_of

_HTML = re.compile(r"\s*<(?:!doctype html|html|head|body)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[{"]|\]\s*$))')
# Trackers' editors give these as headings of any level, in bold, or as plain lines.
_INTAKE_LABEL = re.compile(
    r"^[#*_ ]{0,10}((?:technical|product) intake)(?:[*_: ]{0,6}\n|[*_]{0,2}:[*_ ]{0,3})",
    re.IGNORECASE | re.MULTILINE,
)


def read_plan(text: str, name: str, settings: Settings) -> Plan:
    """Markdown, HTML or JSON to-dos, told apart by the name and the first characters."""
    text = cleaned(text, name, settings)
    suffix = name.rpartition(".")[2].lower()
    if suffix == "json" or _JSON.match(text):
        data = parse_json(text, name, settings.limits.depth)
        found = StepList(todo_nodes(data, name, text), "a to-do list")
        root = Node("heading", "", 1, children=found.nodes)
        return _plan(text, name, root, found, data if isinstance(data, dict) else {}, settings)
    if suffix in ("html", "htm") or _HTML.match(text):
        root = html_outline(with_markdown_markers(text), name)
        return _plan(text, name, root, find_steps(root), {}, settings)
    root, meta = markdown_outline(text, name, settings.limits.depth)
    if todos := _todos_of(meta):
        found = StepList(todo_nodes(todos, name, text), "the to-dos of its front matter")
    else:
        found = find_steps(root)
    return _plan(text, name, root, found, meta, settings)


def read_todos(text: str, name: str, settings: Settings) -> Plan:
    """As `read_plan`, but each checkbox is a to-do, else each item or line, criteria aside."""
    text = cleaned(text, name, settings)
    if _JSON.match(text) or _HTML.match(text) or name.lower().endswith((".json", ".html")):
        return read_plan(text, name, settings)
    root, meta = markdown_outline(text, name, settings.limits.depth)
    if _todos_of(meta):
        return read_plan(text, name, settings)
    criteria = {part for n in root.walk() if role_of(n) == "acceptance" for part in n.walk()}
    nodes = [node for node in root.walk() if node not in criteria]
    boxes = [n for n in nodes if n.ticked is not None and all(c.ticked is None for c in n.children)]
    nested = {child for node in nodes if node.is_item for child in node.children}
    todos = boxes or [node for node in nodes if node.is_item and node not in nested]
    if not todos:
        todos = [
            Node("bullet", line, node.line + offset)
            for node in nodes
            if node.kind == "paragraph"
            for offset, line in enumerate(node.text.split("\n"))
        ]
        root = Node("heading", "", 1, children=todos)
    return _plan(text, name, root, StepList(todos, "a to-do list"), meta, settings)


def read_ticket(issue: Issue, settings: Settings) -> Plan:
    """Steps from the Technical Intake and the goal from the Product Intake, where it has them."""
    text = issue.body if issue.body.strip() else issue.title
    text = _INTAKE_LABEL.sub(r"# \1\n", cleaned(text, issue.id, settings))
    root, meta = markdown_outline(text, issue.id, settings.limits.depth)
    intakes = {name_of(node): node for node in root.walk() if node.kind == "heading"}
    found = find_steps(root)
    if technical := intakes.get("technical intake"):
        within = find_steps(Node("heading", "", 1, children=technical.children))
        found = within if within.nodes else StepList([technical], "its Technical Intake")
    plan = _plan(text, issue.id, root, found, meta, settings)
    goal = plan.goal
    if product := intakes.get("product intake"):
        section = Node("heading", "", 1, children=product.children)
        goal = purpose.goal_of(section, list(section.walk()), {}) or goal
    title = shortened(scrub(issue.title), 200)
    tickets = dict.fromkeys([issue.id, *settings.ticket_finder().find(title), *plan.tickets])
    return replace(plan, title=title, goal=goal or title or None, tickets=tuple(tickets))


def cleaned(text: str, name: str, settings: Settings) -> str:
    """Within the limits, and with nothing private and nothing left over from pasting."""
    check_text(text, name, settings.limits)
    return scrub(as_typed(text))


def _todos_of(meta: Mapping[str, Any]) -> list[Any]:
    """Under `tasks`, bare words may be only ids or tags."""
    todos, tasks = meta.get("todos"), meta.get("tasks")
    if isinstance(tasks, list) and all(
        isinstance(task, dict) and "title" in task for task in tasks
    ):
        todos = todos or tasks
    return todos if isinstance(todos, list) else []


def _plan(
    text: str, name: str, root: Node, found: StepList, meta: Mapping[str, Any], settings: Settings
) -> Plan:
    check_steps(len(found.nodes), name, settings.limits)
    steps = steps_of(found.nodes, root)
    frame = purpose.around(root, set(found.nodes))
    acceptance = purpose.acceptance_of(frame)
    check = purpose.check_of(frame) or closing_check(steps)
    titles = [*(node.text for node in root.headings[:1]), meta.get("title"), meta.get("name")]
    return Plan(
        source=name,
        title=shortened(next((title for title in titles if isinstance(title, str)), ""), 200),
        steps=steps,
        text=text,
        goal=purpose.goal_of(root, frame, meta),
        success=next(iter(acceptance), None) or purpose.stated_success(frame) or check,
        check=check,
        acceptance=acceptance,
        tickets=tickets_in(root, meta, name, settings),
        sections=purpose.sections_of(root),
        status=purpose.status_of(root, meta),
        steps_from=found.shape,
        doubt=_doubt(found),
        designed=names_introduced(frame),
        requirements=requirements_in(frame, name),
    )


def _doubt(found: StepList) -> str | None:
    if not found.runner_up:
        return None
    other = f"{counted(len(found.runner_up), 'step')} from line {found.runner_up[0].line}"
    return f"The plan could also be read as {other}. `### Task 1:` headings would settle it."
