"""Kiro: each numbered acceptance criterion, named by its requirement's number and its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tallymark.core.wording import shortened
from tallymark.evidence.specs import Requirement
from tallymark.readers.prose import Block, text_of
from tallymark.readers.specs import prefixed
from tallymark.readers.specs.page import Names, Page, ids_in_title

_HEADING = re.compile(
    r"\W{0,4}?(?P<word>[^\W\d][^\d:.]{0,30}?)?[ -]?(?P<number>\d++(?:\.\d++)*+[A-Za-z]?)\b"
)
_REQUIREMENT_WORD = re.compile(
    r"r|req|(?:functional )?requirement|需求|要求|要件|요구\s?사항|requisito|requerimiento|exigence"
    r"|anforderung|требование|yêu cầu",
    re.I,
)
_OTHER_SERIES = re.compile(r"nfr|non.?functional.*", re.I)
_CRITERIA = re.compile(
    r"\W*(?:acceptance criteri|验收标准|驗收標準|受け?入れ?(?:基準|条件)"
    r"|(?:수용|인수|승인) ?(?:기준|조건)|crit[eéè]r\w+ d|akzeptanzkriterien"
    r"|критерии при|tiêu chí)",
    re.I,
)
_OWN_NUMBER = re.compile(r"(?:\[[ xX]\] )?(?:AC[ -]?)?(\d++(?:\.\d++)++[a-z]?)[.:)]? +(?=\S)")
_LIST_NUMBER = re.compile(r"\s*(\d++)[.)]\s")
# A bugfix spec numbers what goes wrong today too.
_DEFECT = re.compile(r"current behaviou?r", re.I)


@dataclass
class _Section:
    """A numbered heading and what lies under it, or the blocks between such sections."""

    heading: Block | None = None
    word: str = ""
    number: str = ""
    blocks: list[Block] = field(default_factory=list)


def read(page: Page) -> list[Requirement]:
    """With the prefixed ids that stand outside the criteria, such as a list of `NFR-1`."""
    names = Names()
    found: list[Requirement] = []
    others: list[Block] = []
    for section in _sections(_without_defects(page.blocks)[0]):
        criteria = list(_criteria(section, page))
        found += [
            _criterion(names.unique(name), blocks, section, page) for name, blocks in criteria
        ]
        if not criteria:
            others += filter(None, [section.heading, *section.blocks])
    return [*found, *prefixed.read(replace(page, blocks=others))]


def read_named(page: Page) -> list[Requirement]:
    """Outside Kiro's folder, only a document with a `Requirement 1` heading is in its dialect."""
    is_kiro = any(_REQUIREMENT_WORD.fullmatch(each.word) for each in _sections(page.blocks))
    return read(page) if is_kiro else []


def defect_numbers(page: Page) -> list[str]:
    return [name for name, _ in _self_numbered(_without_defects(page.blocks)[1])]


def _without_defects(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    parts: tuple[list[Block], list[Block]] = [], []
    is_defect = False
    for block in blocks:
        if block.kind == "heading":
            is_defect = bool(_DEFECT.match(block.text))
        parts[is_defect].append(block)
    return parts


def _sections(blocks: Sequence[Block]) -> list[_Section]:
    sections = [_Section()]
    for block in blocks:
        current = sections[-1]
        numbered = _HEADING.match(block.text) if block.kind == "heading" else None
        word = (numbered["word"] or "").strip() if numbered else ""
        is_inside = current.heading and block.level > current.heading.level
        holds_others = not _REQUIREMENT_WORD.fullmatch(current.word)
        if (
            numbered
            and not _CRITERIA.search(block.text)
            and (not is_inside or holds_others or word)
        ):
            series = "NFR-" if _OTHER_SERIES.fullmatch(word) else ""
            sections.append(_Section(block, word, series + numbered["number"]))
        elif block.kind == "heading" and not is_inside and not _CRITERIA.match(block.text):
            sections.append(_Section(blocks=[block]))
        else:
            current.blocks.append(block)
    return sections


def _criteria(section: _Section, page: Page) -> Iterator[tuple[str, list[Block]]]:
    labels = [at for at, block in enumerate(section.blocks) if _is_label(block)]
    blocks = section.blocks[labels[0] + 1 :] if labels else section.blocks
    own = list(_self_numbered(blocks))
    if len(own) > len(_items(blocks, page, any_marker=False)):
        yield from own
    elif section.heading and (labels or _is_requirement(section, page)):
        items = _items(blocks, page, any_marker=bool(labels))
        yield from ((f"{section.number}.{number}", item) for number, item in items)
        if not items:
            yield section.number, [section.heading, *section.blocks]


def _is_label(block: Block) -> bool:
    last = block.text.rpartition("\n")[2]
    return block.kind != "row" and len(last) < 60 and bool(_CRITERIA.match(last))


def _is_requirement(section: _Section, page: Page) -> bool:
    """`REQ-2` with no criteria of its own is one requirement, under that id."""
    is_named = _REQUIREMENT_WORD.fullmatch(section.word) or _OTHER_SERIES.fullmatch(section.word)
    heading = section.heading.text if section.heading else ""
    return bool(is_named) and not prefixed.opening(page.prefixes).match(heading)


def _self_numbered(blocks: Sequence[Block]) -> Iterator[tuple[str, list[Block]]]:
    """Criteria that begin with their whole number, `2.1`, which Markdown takes for plain text."""
    for block in blocks:
        if block.kind in ("item", "text") and block.level <= 1:
            parts = re.split(r"\n(?=\d+\.\d)", block.text)
            line = block.line
            for part in parts:
                if number := _OWN_NUMBER.match(part):
                    yield number[1], [Block("item", part[number.end() :], line, 1)]
                line += part.count("\n") + 1


def _items(
    blocks: Sequence[Block], page: Page, *, any_marker: bool
) -> list[tuple[int, list[Block]]]:
    """The outermost list items with their numbers. Bullets count only where nothing has a number,
    and a number that does not rise, as in `1. 1. 1.`, is the next one."""
    items: list[tuple[int, list[Block]]] = []
    for block in blocks:
        if block.kind == "item" and block.level == 1:
            written = _LIST_NUMBER.match(page.lines[block.line - 1])
            items.append((int(written[1]) if written else 0, [block]))
        elif items and block.level and block.kind != "heading":
            items[-1][1].append(block)
    chosen = [item for item in items if item[0]] or (items if any_marker else [])
    numbered: list[tuple[int, list[Block]]] = []
    for number, item in chosen:
        numbered.append((max(number, numbered[-1][0] + 1 if numbered else 1), item))
    return numbered


def _criterion(name: str, blocks: list[Block], section: _Section, page: Page) -> Requirement:
    heading = section.heading.text if section.heading else ""
    written = prefixed.opening(page.prefixes).match(heading)
    aliases = [
        *ids_in_title(blocks[0].text[:40]),
        *ids_in_title(heading),
        written["name"] if written else "",
        name.rpartition(".")[0],
    ]
    return Requirement(
        id=f"{page.path}#{name}",
        name=name,
        title=shortened(blocks[0].text, 200),
        text=text_of(blocks),
        path=page.path,
        line=blocks[0].line,
        spec=page.spec,
        aliases=tuple(dict.fromkeys(filter(None, aliases))),
        context=heading,
    )
