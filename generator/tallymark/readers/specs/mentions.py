"""The files and names that a task mentions, and which of them it says to make."""

import re
from collections.abc import Iterator, Sequence

from tallymark.evidence.file_kinds import is_source, is_test
from tallymark.evidence.plan import FileUse
from tallymark.evidence.specs import Mention
from tallymark.readers.plans.fields.files import files_of
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.paths import SOURCE_EXTENSIONS, is_file_name
from tallymark.readers.plans.words.verbs import first_word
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
# The task offers a choice, or says that it was settled another way.
_HEDGE = re.compile(
    r"\b(?:if (?:needed|necessary|required|applicable|not|it|any|missing|absent)|optional(?:ly)?"
    r"|or (?:similar|equivalent|extend|update|add|in|inline|the|a|reuse|use)|instead|skipped"
    r"|deferred|n/a|not needed|superseded|dropped|descoped|obsolete|already|covered (?:by|in)"
    r"|folded into|(?:done|implemented|landed|shipped) (?:as|in|via)|temporary|gitignored"
    r"|not committed|e\.g)\b|` or `|\(or\b",
    re.I,
)


def mentions_in(title: str, points: Sequence[str]) -> tuple[Mention, ...]:
    settled_otherwise = bool(_HEDGE.search(title))
    found: dict[str, Mention] = {}
    for point in (title, *points):
        is_firm = not settled_otherwise and not _HEDGE.search(point)
        for mention in (*_files(point, is_firm), *_names(point, is_firm)):
            if mention.to_make or mention.text not in found:
                found[mention.text] = mention
    return tuple(found.values())


def _files(point: str, is_firm: bool) -> Iterator[Mention]:
    for use in files_of(Node("bullet", point, 0)):
        if is_file_name(use.path):
            yield Mention("file", use.path, is_firm and _is_to_make(use, point))


def _is_to_make(use: FileUse, point: str) -> bool:
    """`Add a field in PATH` only guesses where something is. A bare `export.json` is more often
    what the program writes than a file of the project."""
    if use.intent == "mentions" or use.removes or use.path.startswith(("/", "~", "..")):
        return False
    if "/" not in use.path:
        is_ordered = use.intent == "creates" and (use.plainly or is_source(use.path))
        return is_ordered and use.path.rpartition(".")[2] in SOURCE_EXTENSIONS
    is_new_work = is_test(use.path) or first_word(point) in (
        "implement",
        "write",
        "define",
        "build",
    )
    return use.intent == "creates" or (is_new_work and not use.plainly and is_source(use.path))


def _names(point: str, is_firm: bool) -> Iterator[Mention]:
    made = {found["name"] for found in _MADE.finditer(point)} if is_firm else set()
    if is_firm and (contents := _CONTENTS.search(point)) and first_word(point) == "create":
        made.update(_IN_PROSE.findall(re.sub(r"\([^()]*\)", "()", contents["names"])))
    for name in _IN_PROSE.findall(point):
        if sum(len(word) > 1 for word in words_of(name)) > 1 and len(name) > 5:
            yield Mention("name", name, name in made)
