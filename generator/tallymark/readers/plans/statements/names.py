"""Tells what a sentence says of each name in it: that it exists, is new, or goes away.

Two in five of the names in real plans are yet to be written, and others are a library's. So a
name counts as existing only where the words next to it say so, and nothing in the clause hedges.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from tallymark.evidence.file_kinds import is_source, is_test
from tallymark.evidence.planning.statements import NameUse, Role
from tallymark.readers.plans.statements import name_wording as wording
from tallymark.readers.plans.statements.prose import Sentence, Span

DECLARATION = re.compile(
    r"\b(?:def|class|func|function|fn|type|interface|struct|enum|trait|const|async(?= \w+\())"
    r" (?:\([^()]*\) )?(\w+)"
)
_NAME = re.compile(
    r"(?:(?:export|async|pub|def|class|func|function|fn|type|interface|struct|const) )*"
    r"(?:\(\w* ?\*?\w+\)[ .])?(?:[A-Za-z_$]\w*(?:\.|::|#))*([A-Za-z_]\w{2,})(\(.*|<.*>)?",
    re.ASCII,
)
_IN_A_PATH = re.compile(r"\.\w+(?:::?|#)(?:\w+(?:::|\.))*([A-Za-z_]\w{2,})(?:\(\))?$", re.ASCII)
_DISTINCTIVE = re.compile(r"[a-z0-9][A-Z_]|[A-Z]_|^_")


def names_in(sentence: Sentence) -> Iterator[NameUse]:
    for place, span in enumerate(sentence.spans):
        if span.path:
            if found := _IN_A_PATH.search(span.text):
                is_edited = _role(span, sentence, is_call=True) not in ("mentions", "creates")
                is_new_test = is_test(span.path) and wording.WRITES.search(span.clause)
                role: Role = "exists" if is_edited and not is_new_test else "mentions"
                yield NameUse(found[1], role, sentence.line, span.path)
        elif found := _NAME.fullmatch(span.text):
            is_call = (found[2] or "").startswith("(")
            use = _use(found[1], place, sentence, is_call=is_call)
            is_code = is_call or _DISTINCTIVE.search(found[1]) or _has_noun(span)
            # A plain word in backticks may be a value, a command or a heading.
            is_placed = (use.file and is_source(use.file)) or use.unused or use.role == "renames"
            yield (
                use
                if is_code or is_placed or use.role == "creates"
                else replace(use, role="mentions")
            )
        else:
            words = re.findall(r"[A-Za-z_]\w{2,}", span.text, re.ASCII)
            yield from (NameUse(word, "mentions", sentence.line) for word in words[:20])


def _use(name: str, place: int, sentence: Sentence, *, is_call: bool) -> NameUse:
    span = sentence.spans[place]
    role = _role(span, sentence, is_call=is_call)
    unused = _is_called_unused(span, sentence)
    if unused and role == "mentions":
        role = "exists"
    return NameUse(name, role, sentence.line, _file(place, sentence), unused)


def _role(span: Span, sentence: Sentence, *, is_call: bool) -> Role:
    clause = span.clause
    role: Role = next((role for role, cue in wording.CUES if cue.search(clause)), "mentions")
    if role == "creates":
        return role
    if wording.HEDGE.search(clause) or wording.HEDGE_AFTER.match(span.after):
        return "mentions"
    is_made_to = wording.MADE_TO.search(clause) and (is_call or _DISTINCTIVE.search(span.text))
    is_edited = role == "exists" or is_made_to or wording.NOW.match(span.after)
    if role == "re-signs" or (is_edited and wording.TAKES_MORE.match(span.after)):
        defaults = (wording.HAS_A_DEFAULT.search(other.text) for other in sentence.spans)
        return (
            "exists"
            if wording.KEEPS_CALLERS.search(sentence.words) or any(defaults)
            else "re-signs"
        )
    if role != "mentions":
        return (
            role if wording.IS_WHOLE.match(span.after) or "existing" in clause[-30:] else "mentions"
        )
    if _is_taken_for_granted(span, is_call=is_call):
        return "exists"
    if is_made_to or _is_implied(span, sentence, is_call=is_call):
        return "implies"
    return _role_of_a_call(span, is_call=is_call)


def _role_of_a_call(span: Span, *, is_call: bool) -> Role:
    if not (wording.CALLED.search(span.clause) and wording.IS_WHOLE.match(span.after)):
        return "mentions"
    is_own = wording.IS_OWN.match(span.text) and not wording.FROM_A_LIBRARY.match(span.after)
    if is_own and wording.CALL_VERB.search(span.clause) and (is_call or _has_noun(span)):
        return "implies"
    return "uses" if is_call else "mentions"


def _is_taken_for_granted(span: Span, *, is_call: bool) -> bool:
    """With no verb that edits it: it is a place in the code, or is called from a named file."""
    if wording.IS_THERE.match(span.after):
        return True
    if wording.CALLED.search(span.clause):
        source = wording.ITS_FILE.match(span.after)
        return bool(source and source[1] != "in") or span.after.startswith(" helper")
    is_place = wording.PLACE.search(span.clause) or wording.ADDED_TO.search(span.clause)
    is_code = is_call or _has_noun(span) or wording.ITS_FILE.match(span.after)
    return bool(is_place and is_code and wording.IS_WHOLE.match(span.after))


def _is_implied(span: Span, sentence: Sentence, *, is_call: bool) -> bool:
    """The sentence tells what it does now, or has other work lead to it or follow it."""
    is_placed = wording.ITS_FILE.match(span.after)
    if not (wording.IS_OWN.match(span.text) and (is_call or is_placed or _has_noun(span))):
        return False
    if not wording.IS_SUBJECT.match(span.clause):
        return bool(wording.LEADS_TO.search(span.clause) and wording.IS_WHOLE.match(span.after))
    is_described = wording.DOES.match(span.after) and not wording.WRITES.search(sentence.words)
    return bool(is_described or wording.OF_TODAY.match(span.after))


def _has_noun(span: Span) -> bool:
    return bool(wording.NOUN_AFTER.match(span.after) or wording.NOUN_BEFORE.search(span.before))


def _file(place: int, sentence: Sentence) -> str | None:
    span = sentence.spans[place]
    said = wording.ITS_FILE.match(span.after)
    # In "call `a` in PATH" and "in PATH, reuse `a`", the file is where the call goes.
    is_borrowed = wording.CALLED.search(span.clause) or re.search(
        r"\b(?:existing|reuse)\b", span.clause
    )
    if said and not (said[1] == "in" and wording.CALLED.search(span.clause)):
        return sentence.spans[place + 1].path
    is_first = place == 1 and wording.OPENS_WITH_A_FILE.match(sentence.words)
    return sentence.spans[0].path if is_first and not is_borrowed else None


def _is_called_unused(span: Span, sentence: Sentence) -> bool:
    said = wording.UNUSED_BEFORE.search(span.clause) or wording.UNUSED_AFTER.match(span.after)
    is_hedged = wording.BECOMES_UNUSED.search(sentence.words) or re.search(
        r"\bif\b", sentence.words
    )
    return bool(said) and not is_hedged
