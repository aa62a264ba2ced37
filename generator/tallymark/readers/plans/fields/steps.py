"""Makes steps of the nodes that were found to be a plan's steps."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tallymark.core.wording import shortened
from tallymark.evidence.plan import FileUse, Step
from tallymark.readers.plans.detect.by_lists import STEP_COLUMNS
from tallymark.readers.plans.fields import details
from tallymark.readers.plans.fields.assumptions import assumption_in
from tallymark.readers.plans.fields.checks import check_in, is_mechanical
from tallymark.readers.plans.fields.dependencies import with_dependencies
from tallymark.readers.plans.fields.files import files_of
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.sentences import sentences, value_of
from tallymark.readers.plans.statements.read import statements_of
from tallymark.readers.plans.words.roles import name_of, role_of
from tallymark.readers.plans.words.section_names import DECISIONS

TITLE = 160
_MOST_SHARED = 10
_DONE_MARK = re.compile(r"[✅✔✓☑]|[(\[](?i:done|completed?)[)\]]|\b(?:DONE|COMPLETED?)$")
_DONE_STATUS = re.compile(r"\W*(?:done|completed?|shipped|merged|implemented)\b|\W*✅", re.I)


def steps_of(nodes: Sequence[Node], root: Node) -> tuple[Step, ...]:
    parents = {child: parent for parent in root.walk() for child in parent.children}
    groups = [_group(node, parents) for node in nodes]
    shared = {
        group: _files_named_by(group) or _files_listed_by(group) for group in set(groups) if group
    }
    steps = []
    for number, (node, group) in enumerate(zip(nodes, groups, strict=True), 1):
        step = _step(number, node, group)
        if group and not step.files and not step.mechanical:
            step = replace(step, files=shared[group])
        steps.append(step)
    return with_dependencies(steps)


def _files_named_by(group: Node) -> tuple[FileUse, ...]:
    """The steps under `Create PATH` all write to that file."""
    return tuple(
        file
        if file.intent == "mentions"
        else FileUse(file.path, "changes", file.line, plainly=False)
        for file in files_of(replace(group, children=[]))[:_MOST_SHARED]
    )


def _files_listed_by(group: Node) -> tuple[FileUse, ...]:
    """A phase's `Files:` say where its steps work, but not which of them changes which."""
    lists = (
        node for node in group.children if node.kind == "paragraph" and "file" in name_of(node)
    )
    files = {file.path: file for node in lists for file in files_of(node)}
    return tuple(FileUse(file.path, "mentions", file.line) for file in files.values())[
        :_MOST_SHARED
    ]


def _step(number: int, node: Node, group: Node | None) -> Step:
    nodes = list(node.walk())
    title = _title(node)
    text = "\n".join(part.text for part in nodes if part.kind != "code")
    step = Step(
        number=number,
        title=title,
        line=node.line,
        text=text,
        label=node.label.text,
        group=shortened(group.text, TITLE) if group else "",
        code="\n".join(part.text for part in nodes if part.kind == "code"),
        done=_is_done(node, nodes, group),
        files=files_of(node),
        names=details.names_in(text),
        size=details.size_of(nodes),
        check=check_in(nodes),
        parts=tuple(_title(part) for part in _parts(node)),
        statements=statements_of(nodes),
    )
    if is_mechanical(title, step.parts, step.files):
        return replace(step, mechanical=True)
    return replace(step, assumption=assumption_in(nodes))


def _title(node: Node) -> str:
    words = node.label.rest
    if node.kind == "row":
        words = _row_title(node)
    elif name_of(node) in DECISIONS or (node.kind == "heading" and not words):
        words = value_of(node)
    elif words.startswith("(") and words.endswith(")"):
        words = node.text
    first = next(iter(sentences(_DONE_MARK.sub("", words))), node.text)
    return shortened(first.removesuffix(".").removesuffix(":"), TITLE)


def _row_title(row: Node) -> str:
    """The cell that describes the work, else all that are more than a number or a mark."""
    cells = dict(zip(row.lead.lower().split(" | "), row.text.split(" | "), strict=False))
    described = (cells.get(name, "") for name in ("description", *STEP_COLUMNS))
    worded = (cell for cell in cells.values() if len(cell) > 3)
    return next((cell for cell in described if " " in cell), " — ".join(worded))


def _group(node: Node, parents: dict[Node, Node]) -> Node | None:
    """The nearest heading or item above, but for the document's title."""
    above = parents.get(node)
    while above and above.kind == "paragraph":
        above = parents.get(above)
    return above if above and above.level != 1 and above.text else None


def _parts(node: Node) -> list[Node]:
    found = []
    for child in node.children:
        if child.ticked is not None or child.kind == "numbered" or child.label.kind == "step":
            found.append(child)
        elif role_of(child) not in ("acceptance", "checks", "aside"):
            found += _parts(child)
    return found


def _is_done(node: Node, nodes: list[Node], group: Node | None) -> bool:
    if node.ticked is not None:
        return node.ticked
    if _DONE_MARK.search(node.text):
        return True
    for part in nodes:
        if name_of(part) == "status":
            return _DONE_STATUS.match(value_of(part)) is not None
    if boxes := [part.ticked for part in nodes if part.ticked is not None]:
        return all(boxes)
    return group is not None and _DONE_MARK.search(group.text) is not None
