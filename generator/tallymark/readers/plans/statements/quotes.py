"""Tells code that a step quotes as existing from code that it means to write."""

import re
from collections.abc import Iterator

from tallymark.evidence.planning.statements import Quote
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.statements.prose import CODE, FILE, Sentence

_WHERE = rf"(?:,? (?:in|from|at|of|inside|near|around) [^,:]{{1,50}}?|,? {FILE})?"
_IT = r"(?:(?:the|this|these|following|existing|current|old|exact) )*"
_THING = r"(?:code|lines?|block|text|snippet|section|implementation|body|function|call|check)"
_INTRODUCES_A_QUOTE = re.compile(
    rf"(?:(?:^|[,:.—] )(?:the )?(?:before|old|original|from|currently|current|existing)"
    rf"(?: {_THING})?"
    rf"|(?:^|[,:—] |\b(?:and|then) )(?:find|locate|replace|change|remove|delete)(?: from)?"
    rf"(?: {_IT}(?:{_THING}|this|these|following))?"
    rf"|\b(?:current|existing) {_THING}{_WHERE} (?:is|reads|looks like(?: this)?)"
    r"|\b(?:currently|now|today|already) (?:reads|is|has|contains|says|looks like(?: this)?))"
    rf"{_WHERE}[^\w{CODE}]*$"
)
_SPEAKS_OF_TODAY = re.compile(r"\b(?:today|right now|at present|at the moment)\b[^.]*:\W*$")
_IS_AN_ANCHOR = re.compile(
    r"\b(?:insert|add|put|place) (?:the|an?) (?!following)(?:[\w-]+ ){1,3}"
    r"(?:after|before|below|above)(?: this(?: line| block)?)?:\W*$"
)
_IS_AN_EXAMPLE = re.compile(r"\b(?:each|every|all|any|e\.g|example|patterns?|something like)\b")
_REPLACES_THE_FILE = re.compile(rf"\b(?:replace|change) {FILE}\W*$")
_NEW_HALF = re.compile(r"^[ \t]*(?://|#|--) ?(?:after|new|to|with|becomes)\W*$", re.I | re.M)
_REMARK = re.compile(r" ?\([^()]*\)")
_PROMISES_NEW_CODE = re.compile(r"\b(?:with|to|add|insert|should|becomes?|similar|like \w+ing)\b")
_REPLACES_A_SPAN = re.compile(
    r"(?:^|[,:] |\b(?:and|then) )(?:replace|change|remove|delete|find|swap)"
    r"(?: the)?(?: (?:existing|current))?(?: (?:line|call|check|statement))? $"
    r"|\bcurrently (?:reads|has|says|contains) $"
)
_IS_A_STATEMENT = re.compile(r"\w.* (?:[=!<>+:]?=|[<>*+]) \S|^(?:return|if|raise|import) \S")
_ELIDED = re.compile(r"\.\.\.|…|<\w[\w -]*>")
_NOT_CODE = frozenset({"bash", "sh", "shell", "console", "zsh", "mermaid", "text", "txt"})


def quote_of(block: Node, lead: Sentence | None) -> Quote | None:
    """`lead` is the sentence before the block."""
    file = lead.only_file if lead else None
    if block.lead in ("diff", "patch"):
        return _removed_lines(block, file)
    words = _REMARK.sub("", lead.words) if lead else ""
    is_introduced = _INTRODUCES_A_QUOTE.search(words) or (file and _SPEAKS_OF_TODAY.search(words))
    if not (
        _IS_AN_ANCHOR.search(words) or (is_introduced and not _PROMISES_NEW_CODE.search(words))
    ):
        return None
    if _IS_AN_EXAMPLE.search(words) or _REPLACES_THE_FILE.search(words):
        return None
    if block.lead in _NOT_CODE and not (file or "").endswith((".sh", ".txt")):
        return None
    # "Replace the check in `f`:" is followed by the new code as often as by the old.
    if CODE in words and "replace" in words:
        return None
    return Quote(_NEW_HALF.split(block.text, 1)[0], block.line, file)


def quotes_in(sentence: Sentence) -> Iterator[Quote]:
    """Statements in backticks that the sentence replaces or removes."""
    for span in sentence.spans:
        is_code = _IS_A_STATEMENT.search(span.text) and not _ELIDED.search(span.text)
        if is_code and _REPLACES_A_SPAN.search(span.clause):
            yield Quote(span.text, sentence.line, sentence.only_file)


def _removed_lines(block: Node, file: str | None) -> Quote | None:
    lines = block.text.split("\n")
    removed = [line[1:] for line in lines if line.startswith("-") and not line.startswith("---")]
    return Quote("\n".join(removed), block.line, file) if removed else None
