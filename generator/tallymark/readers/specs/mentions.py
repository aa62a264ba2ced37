"""The files and names that a task mentions, and which of them it says to make."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tallymark.evidence.file_kinds import is_source, is_test
from tallymark.evidence.plan import FileUse
from tallymark.evidence.specs import Mention
from tallymark.readers.plans.fields.files import files_of
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words import verbs
from tallymark.readers.plans.words.paths import SOURCE_EXTENSIONS, is_file_name
from tallymark.readers.specs.page import words_of

# Two words or more, so that it can be nothing but a name in code.
_NAME = r"(?:_?[A-Za-z][A-Za-z0-9]*+(?:_[A-Za-z0-9]++)++|[A-Za-z][a-z0-9]*+(?:[A-Z][a-z0-9]*+)++)"
_IN_PROSE = re.compile(rf"(?<![\w/-]){_NAME}(?![\w/-]|\.[a-z]{{1,6}}\b(?!\())")
_KINDS = (
    "class|function|method|component|hook|struct|interface|type|enum|helper|constant|field|test"
    "|service|handler|model|schema|middleware"
)
_MADE = re.compile(
    r"(?:^|[.;:] )(?:\[[^\]]{1,12}\] ?)*(?i:create|implement|add|define|write|introduce|build)"
    r"(?: (?:an?|the|new|failing|unit|async|exported|private))*"
    rf"(?P<before> (?:{_KINDS}))? (?P<quote>`)?(?:\w+\.)?(?P<name>{_NAME})"
    rf"(?:(?P<call>\()|`?(?P<after> (?:{_KINDS})\b)|(?(quote)`|(?!)))"
)
# `Create PATH with A, B and C` says what the file is to hold.
_CONTENTS = re.compile(
    r"\.[a-z]{1,6}`? (?:\(|with (?:[\w ]{1,30}: )?)"
    rf"(?P<names>(?:`?{_NAME}(?:\([^()`]*\))?`?(?:,? and |, )?)+)"
)
# A remark after the task says that it was settled another way.
_SETTLED = re.compile(
    r"(?:^|[(\[:;\u2014\u2013]|\s-|\.\s)\W{0,6}(?:skipped|deferred|n/a|not needed|superseded"
    r"|dropped|descoped|obsolete|optional(?=\W{2}|\)|$)|already|covered (?:by|in)|folded into"
    r"|(?:done|implemented|landed|shipped) (?:as|in|via))\b",
    re.I,
)
# Near a file or name, these offer a choice.
_HEDGE = re.compile(
    r"\b(?:if (?:needed|necessary|required|applicable|not|it|any|missing|absent)|optionally|likely"
    r"|or (?:similar|equivalent|extend|update|add|in|inline|the|a|reuse|use)|instead|temporary"
    r"|gitignored|not committed|e\.g)\b|` or `|\(or\b",
    re.I,
)
_MAY_NAME_A_FILE = re.compile(r"\.[A-Za-z]|file\b")
_NEAR = 50
_LONGEST_POINT = 5000
# The words before a file that is only an example, or where something comes from.
_REFERS = re.compile(
    r"\b(?:see|like|as in|same as|per|mirror\w*|follow\w*|pattern|similar to|based on|such as|from"
    r"|using|uses?|imports?|reference|matching|against|with|of|for|by|replac\w+|not)\b[\s:`(]*"
    r"(?:\S+ )?`?$",
    re.I,
)
_MAKING = verbs.CREATING | {"implement", "write", "define", "build", "port", "extract", "setup"}
_MAKING_ABROAD = re.compile(
    r"建立|[创創]建|新建|[实實][现現作]|[编編][写寫]|作成|実装|구현|생성|작성"
    r"|\b(?:cri[ae]r|crear|créer|impl[eé]ment[ae]r|erstellen?|создать|реализовать)\b",
    re.I,
)
_NOT_WRITING = verbs.REMOVING | verbs.MECHANICAL | (verbs.CHANGING - {"extend"})


def mentions_in(title: str, points: Sequence[str]) -> tuple[Mention, ...]:
    found: dict[str, Mention] = {}
    is_settled = _SETTLED.search(title)
    for point in (each[:_LONGEST_POINT] for each in (title, *points)):
        is_ordered = not (is_settled or _SETTLED.search(point))
        for each in (*_files(point), *_names(point)):
            to_make = each.to_make and is_ordered and _is_firm(each.text, point)
            if to_make or each.text not in found:
                found[each.text] = replace(each, to_make=to_make)
    return tuple(found.values())


def _is_firm(text: str, point: str) -> bool:
    at = max(point.find(text), 0)
    is_conditional = verbs.first_word(point) == "if"
    return not (is_conditional or _HEDGE.search(point, max(at - _NEAR, 0), at + len(text) + _NEAR))


def _files(point: str) -> Iterator[Mention]:
    for use in files_of(Node("bullet", point, 0)) if _MAY_NAME_A_FILE.search(point) else ():
        if is_file_name(use.path):
            yield Mention("file", use.path, _is_to_make(use, point))


def _is_to_make(use: FileUse, point: str) -> bool:
    """`Add a field in PATH` only guesses where something is. A bare `export.json` is more often
    what the program writes than a file of the project."""
    if use.removes or use.path.startswith(("/", "~", "..")):
        return False
    before, _, after = point.partition(use.path)
    is_reported = re.match(r"`? (?:was )?created\b", after) is not None
    is_created = is_reported or use.intent == "creates"
    if "/" not in use.path:
        is_ordered = is_created and (is_reported or use.plainly or is_source(use.path))
        return is_ordered and use.path.rpartition(".")[2] in SOURCE_EXTENSIONS
    if is_created:
        return True
    if not is_source(use.path) or _REFERS.search(before[-_NEAR:]):
        return False
    verb = verbs.first_word(point)
    if is_test(use.path):
        return verb not in _NOT_WRITING
    # spec-kit's own template has no verb: `User model in src/models/user.py`.
    is_placed = re.search(r"\b(?:in|at) `?$", before) is not None
    # Japanese and Korean put the verb last.
    is_making = verb in _MAKING or _MAKING_ABROAD.search(before + after[:8]) is not None
    return is_making or (is_placed and not verbs.is_order(point))


def _names(point: str) -> Iterator[Mention]:
    made = {found["name"] for found in _MADE.finditer(point)}
    if (contents := _CONTENTS.search(point)) and verbs.first_word(point) == "create":
        made.update(_IN_PROSE.findall(re.sub(r"\([^()]*\)", "()", contents["names"])))
    for name in _IN_PROSE.findall(point):
        if sum(len(word) > 1 for word in words_of(name)) > 1 and len(name) > 5:
            yield Mention("name", name, name in made)
