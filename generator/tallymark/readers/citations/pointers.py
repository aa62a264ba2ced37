"""Which specs a text points to: `Feature: cart-export`, `Spec 085`, or a spec's folder."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tallymark.evidence.specs import Spec
from tallymark.readers.citations.references import Reference
from tallymark.readers.specs.page import slug_of

_ORDER = re.compile(r"(?:\d{4}-\d\d-\d\d|(\d++))[-_]")
_NAME = re.compile(r"(?<![^\W_])[^\W_]++(?:[-_][^\W_]++)++")
_LABELLED = re.compile(
    r"(?i:\b(?:feature|spec|change|capability))\**[:\uff1a][\s*`]*(?P<name>[\w -]{1,80})"
    r"|\b(?:specs|changes)/(?P<folder>[\w-]++)"
)
_NUMBERED = re.compile(
    r"(?:(?i:(?<![a-z.])(?:spec|feature)s?)|Spec)[ _#:-]{0,2}(\d{2,4}(?:[/+]\d{3})*)(?!\d|\.\d)"
    r"|\b(\d{3})(?='?s? (?:FR|SC)-)"
)
# What may stand between a pointer and the ids that it is about.
_BEFORE = re.compile(
    r"(?:[\s,:;/()*—'\u2019-]|\b(?:[A-Z]{1,2}-?\d+[a-z]?|s|and|Validates)\b){0,40}"
)
_AFTER = re.compile(r"\s*(?:of|in|from|\(|,)\s*(?:the )?")


@dataclass(frozen=True, slots=True)
class Pointer:
    specs: frozenset[str]
    """Their ids. Empty where it names a spec that does not exist."""
    start: int
    end: int


class PointerFinder:
    def __init__(self, specs: Iterable[Spec]) -> None:
        self._named: defaultdict[str, set[str]] = defaultdict(set)
        self._numbered: defaultdict[int, set[str]] = defaultdict(set)
        for spec in (each for each in specs if each.layout != "markdown"):
            order = _ORDER.match(spec.name)
            for name in (spec.name, spec.name[order.end() if order else 0 :]):
                self._named[slug_of(name)].add(spec.id)
            if order and order[1]:
                self._numbered[int(order[1])].add(spec.id)

    def find(self, text: str) -> list[Pointer]:
        found = [
            Pointer(frozenset(self._named[name]), *word.span())
            for word in _NAME.finditer(text)
            if (name := word[0].lower().replace("_", "-")) in self._named
            # `request-logging` may be plain words, where its spec goes by a number.
            and (name[0].isdigit() or not self._numbered or name.count("-") > 1)
        ]
        for label in _LABELLED.finditer(text):
            written = label["name"] or label["folder"]
            first = written.partition(" ")[0]
            specs = self._named.get(slug_of(written)) or self._named.get(slug_of(first), set())
            if specs or (_NAME.fullmatch(first) and first.islower() and not first[0].isdigit()):
                found.append(Pointer(frozenset(specs), label.start(), label.end()))
        for number in _NUMBERED.finditer(text) if self._numbered else ():
            numbers = map(int, re.findall(r"\d+", number[1] or number[2]))
            specs = {spec for each in numbers for spec in self._numbered.get(each, ())}
            is_whole_name = any(each.start == number.start(number.lastindex or 0) for each in found)
            if not is_whole_name:
                found.append(Pointer(frozenset(specs), *number.span()))
        return found


def beside(reference: Reference, pointers: Sequence[Pointer], text: str) -> frozenset[str] | None:
    """The specs that are named right before or after it."""
    for pointer in pointers:
        if pointer.end <= reference.start and _BEFORE.fullmatch(text, pointer.end, reference.start):
            return pointer.specs
    for pointer in pointers:
        if reference.end <= pointer.start and _AFTER.fullmatch(text, reference.end, pointer.start):
            return pointer.specs
    return None
