"""The tasks of a task list: each checkbox with its number, its text and what it mentions."""

import re
from collections.abc import Iterator, Sequence

from tallymark.core.wording import shortened
from tallymark.evidence.specs import Task
from tallymark.readers.specs.boxes import BOX, is_ticked, visible
from tallymark.readers.specs.page import Names, slug_of

_NUMBER = re.compile(
    r"(?:Task )?\[?((?:[A-Z]-?)?\d++[A-Za-z]?(?:[.-]\d++[a-z]?)*+)\]?[.:)]?(?:\s+|$)"
)
_EMPHASIS = re.compile(r"(`[^`\n]*`)|\*\*|(?<!\S)_(?=[A-Z])|(?<=[\d)])_(?!\S)")
# spec-kit marks what may run in parallel, and the story that a task is for.
_MARKERS = re.compile(r"^(?:\[(?:P\d?|US[\d, US]*+)\]\s*)+")
_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+")


def read_tasks(lines: Sequence[str], path: str, spec: str) -> list[Task]:
    # It needs the readers of plans, which are slow to import, and most projects have no tasks.
    from tallymark.readers.specs.mentions import mentions_in

    names = Names()
    tasks = []
    for line, box, points in _checkboxes(visible(lines)):
        number, title = _numbered(points[0])
        name = names.unique(number or slug_of(title)[:60].rstrip("-"))
        tasks.append(
            Task(
                id=f"{path}#{name}",
                name=name,
                title=_shown(title) or name,
                text="\n".join([title, *points[1:]]),
                path=path,
                line=line,
                spec=spec,
                ticked=is_ticked(box),
                mentions=mentions_in(title, points[1:]),
            )
        )
    return tasks


def ticked_titles(lines: Sequence[str]) -> set[str]:
    """Far quicker than reading the tasks whole."""
    boxes = _checkboxes(visible(lines))
    return {_shown(_numbered(points[0])[1]) for _, box, points in boxes if is_ticked(box)}


def _numbered(sentence: str) -> tuple[str, str]:
    number = _NUMBER.match(sentence)
    return (number[1], sentence[number.end() :]) if number else ("", sentence)


def _shown(title: str) -> str:
    return shortened(_MARKERS.sub("", title).replace("`", ""), 200)


def _checkboxes(lines: list[str]) -> Iterator[tuple[int, re.Match[str], list[str]]]:
    """Each with its line, and its points: its own sentence, then each bullet below it."""
    boxes = [(at, box) for at, line in enumerate(lines) if (box := BOX.match(line))]
    for (at, box), end in zip(boxes, [*(at for at, _ in boxes[1:]), len(lines)], strict=False):
        points = [lines[at][box.end() :]]
        for before, line in zip(lines[at:end], lines[at + 1 : end], strict=False):
            if not line.strip():
                continue
            bullet = _BULLET.match(line)
            is_wrapped = before.strip() and not bullet and line.lstrip()[0] not in "#|-"
            if not is_wrapped and len(line) - len(line.lstrip()) <= len(box["indent"]):
                break
            if is_wrapped:
                points[-1] += f" {line.strip()}"
            else:
                points.append(line[bullet.end() :] if bullet else line)
        yield at + 1, box, [_EMPHASIS.sub(r"\1", point).strip() for point in points]
