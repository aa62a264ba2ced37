"""OpenSpec: each `#### Scenario`, or a `### Requirement` that has none."""

import re
from collections.abc import Iterator, Sequence

from tallymark.core.wording import shortened
from tallymark.evidence.specs import Requirement
from tallymark.readers.prose import Block, text_of
from tallymark.readers.specs.page import Names, Page, ids_in_title, slug_of, without_ids

_REQUIREMENT = re.compile(r"Requirement\s*[:\uff1a]\s*(.*)", re.I | re.S)
_SCENARIO = re.compile(r"Scenario(?: \d+)?\s*[:\uff1a]\s*(.*)", re.I | re.S)
_WITHDRAWN = re.compile(r"(?:REMOVED|RENAMED) Requirements", re.I)


def read(page: Page) -> list[Requirement]:
    names = Names()
    found = []
    for heading, body in _requirements(page.blocks):
        title = _title(heading, _REQUIREMENT)
        scenarios = [(_title(first, _SCENARIO), first, rest) for first, rest in _scenarios(body)]
        for own, first, rest in scenarios or [(title, heading, body)]:
            name = names.unique("/".join(map(slug_of, [title, own] if scenarios else [title])))
            found.append(
                Requirement(
                    id=f"{page.path}#{name}",
                    name=name,
                    title=shortened(own or title, 200),
                    text=text_of([first, *rest]),
                    path=page.path,
                    line=first.line,
                    spec=page.spec,
                    aliases=tuple(dict.fromkeys([*ids_in_title(own), *ids_in_title(title)])),
                    titles=tuple(dict.fromkeys([own, without_ids(own)])),
                    context=title if scenarios else "",
                )
            )
    return found


def withdraws(page: Page) -> bool:
    """A change that only removes or renames requirements rightly has none."""
    return any(block.kind == "heading" and _WITHDRAWN.match(block.text) for block in page.blocks)


def _requirements(blocks: Sequence[Block]) -> Iterator[tuple[Block, Sequence[Block]]]:
    is_withdrawn = False
    for at, block in enumerate(blocks):
        if block.kind != "heading":
            continue
        if _REQUIREMENT.match(block.text):
            if not is_withdrawn:
                yield block, _section(blocks, at, block.level)
        elif block.level <= 2:
            is_withdrawn = bool(_WITHDRAWN.match(block.text))


def _scenarios(body: Sequence[Block]) -> Iterator[tuple[Block, Sequence[Block]]]:
    for at, block in enumerate(body):
        if block.kind == "heading" and _SCENARIO.match(block.text):
            yield block, _section(body, at, block.level)


def _section(blocks: Sequence[Block], start: int, level: int) -> Sequence[Block]:
    """What lies under a heading. A scenario written at its requirement's own rank is still its."""
    holds_scenarios = bool(_REQUIREMENT.match(blocks[start].text))
    for end in range(start + 1, len(blocks)):
        block = blocks[end]
        is_peer = block.kind == "heading" and block.level <= level
        if is_peer and not (holds_scenarios and _SCENARIO.match(block.text)):
            return blocks[start + 1 : end]
    return blocks[start + 1 :]


def _title(heading: Block, label: re.Pattern[str]) -> str:
    return " ".join(label.sub(r"\1", heading.text, count=1).split())
