"""The ways in which prose names requirements: ids, numbers, lists and ranges of them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tallymark.readers.citations.vocabulary import AFTER_PREFIX

_THROUGH = r"(?:\s?(?:\.{2,3}|…|[-\u2013])\s?| (?:through|thru|to) )"
_NUMBER = r"R?\d++(?:\.\d++)*+[a-z]?(?![\w%])"
_REMARK = r"(?: ?\([^()\n]{0,80}\))?"
_AND = r"(?:,? (?:and|&|\+) |[,/、\uff0c]\s*)"
_LABEL = r"(?:Requirements?|Reqs?\.?|Validates|AC|需求|要件)(?: (?:covered|tested|validated))?"
_NUMBERS = re.compile(
    rf"(?<![A-Za-z])(?:(?P<label>(?i:{_LABEL}))[\s:\uff1a*_#-]{{0,12}}|(?=R\d+\.\d))"
    rf"(?P<list>{_NUMBER}(?:(?:{_THROUGH}|{_REMARK}{_AND}){_NUMBER})*)"
)
# Under `Requirements:`, a criterion to a line with some words about it.
_LISTED_NUMBER = re.compile(rf"^[ \t]*[-*] (?P<list>(?=R?\d+\.\d){_NUMBER})", re.M)
_LABEL_LINE = re.compile(rf"(?i:{_LABEL})[:*]+$", re.M)
_NUMBER_OR_RANGE = re.compile(rf"\([^()]*\)|(?P<first>{_NUMBER})(?:{_THROUGH}(?P<last>{_NUMBER}))?")
_ANCHORED = re.compile(r"(?<![\w./-])[\w./-]+\.md#[\w./-]*\w")
_TASK = re.compile(r"\bT\d{3}[a-z]?\b")
_DENIAL = re.compile(
    r"\b(?:unlike|except|(?:not|\w+n't)(?: yet)?(?: (?:cover|test|validat|verif|check)\w*)?|cf\."
    r"|todo|fixme|supersede[sd]|no tests? (?:yet )?for|(?-i:TODO|FIXME)[:(][^\n.]*"
    r"|(?:out of scope|not covered|not tested)(?: here)?)[:\s(]*(?:(?:spec|feature) \S+ )?\Z",
    re.I,
)
_CHECKED = r"(?:tested|covered|validated|verified|checked)"
_DENIAL_AFTER = re.compile(
    r"[ ):,\u2013\u2014(-]{1,4}(?:(?:is|are|was|were|remains?|still|currently) ){0,2}"
    rf"(?:(?:not|isn't|aren't) (?:yet )?{_CHECKED}|out of scope|untested|(?:has )?no tests? yet"
    rf"|{_CHECKED} (?:elsewhere|separately|manually|by hand)"
    r"|(?:covered|tested) (?:by|in) "
    r"(?!\w+ing\b|[^\n.]{0,30}\b(?:this|these|here|below|following)\b))",
    re.I,
)
_LONGEST_RANGE = 60


@dataclass(frozen=True, slots=True)
class Reference:
    name: str
    start: int
    """Where its list begins and ends in the text."""
    end: int
    is_firm: bool = True
    """If not, as inside a range, it is no fault that nothing has the name."""


class ReferenceFinder:
    def __init__(self, prefixes: Collection[str], *, numbers: bool) -> None:
        """Bare numbers are only sought where some requirement is known by one."""
        prefix = "|".join(sorted(re.escape(each.rstrip("-")) for each in prefixes)) or "(?!)"
        one = rf"(?:{prefix}){AFTER_PREFIX}"
        short = r"\d{2,}+[a-z]?(?![\w%]|\.\d)"
        self._ids = re.compile(rf"(?<![^\W_]){one}(?:(?:{_THROUGH}|/|, ?)(?:{one}|(?<! ){short}))*")
        self._id_part = re.compile(rf"(?P<through>{_THROUGH})?(?:(?P<id>{one})|(?P<short>{short}))")
        self._numbers = numbers

    def find(self, text: str) -> list[Reference]:
        found = [Reference(each[0], *each.span()) for each in _ANCHORED.finditer(text)]
        text = _ANCHORED.sub(lambda anchored: " " * len(anchored[0]), text) if found else text
        found += self._prefixed(text)
        found += _numbered(text) if self._numbers else ()
        found += (Reference(task[0], *task.span(), is_firm=False) for task in _TASK.finditer(text))
        return [r for r in found if not _is_denied(r, text)]

    def _prefixed(self, text: str) -> Iterator[Reference]:
        """`FR-002/003` and `FR-002..FR-005` too."""
        for run in self._ids.finditer(text):
            last = ""
            for part in self._id_part.finditer(run[0]):
                name = part["id"] or re.sub(r"\d+[a-z]?$", part["short"], last)
                inside = _between(last, name) if part["through"] else []
                yield from (Reference(each, *run.span(), is_firm=False) for each in inside)
                yield Reference(name, *run.span(), is_firm=bool(part["id"]))
                last = name


def is_task_number(name: str) -> bool:
    return _TASK.fullmatch(name) is not None


def _is_denied(reference: Reference, text: str) -> bool:
    before = _DENIAL.search(text, max(0, reference.start - 60), reference.start)
    return bool(before or _DENIAL_AFTER.match(text, reference.end))


def _numbered(text: str) -> Iterator[Reference]:
    runs = list(_NUMBERS.finditer(text))
    if label := _LABEL_LINE.search(text):
        runs += _LISTED_NUMBER.finditer(text, label.end())
    for run in runs:
        parts = [each for each in _NUMBER_OR_RANGE.finditer(run["list"]) if each["first"]]
        # `req 2` is as often a request, and in `1.2, 3 times` the 3 is no requirement.
        takes_whole = (run.groupdict().get("label") or "").startswith("Requirement")
        for part in parts:
            first, last = (each.lstrip("R") for each in (part["first"], part["last"] or ""))
            is_last_of_many = part is parts[-1] is not parts[0] and text[run.end() :][:1] == " "
            if "." not in first and (not takes_whole or is_last_of_many):
                continue
            yield Reference(first, *run.span())
            if last.count(".") == first.count(".") and last:
                inside = _between(first, last)
                yield from (Reference(each, *run.span(), is_firm=False) for each in inside)
                yield Reference(last, *run.span())


def _between(first: str, last: str) -> list[str]:
    """The names strictly inside a range whose ends differ only in their last number."""
    low, high = (re.fullmatch(r"(.*?)(\d{1,6})", each) for each in (first, last))
    if not low or not high or low[1] != high[1] or int(high[2]) - int(low[2]) > _LONGEST_RANGE:
        return []
    return [f"{low[1]}{n:0{len(low[2])}}" for n in range(int(low[2]) + 1, int(high[2]))]
