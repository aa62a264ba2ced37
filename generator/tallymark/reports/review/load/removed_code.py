"""Finds what a change took out of the code under test. That is what excuses a deleted test."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from tallymark.evidence.file_kinds import base_name, is_source
from tallymark.evidence.source import Definition, FileCode
from tallymark.readers.source.blobs import Blobs
from tallymark.readers.source.parse import NotRead, parse_definitions
from tallymark.readers.source.paths import is_test_side
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.rules.source.change import RemovedCode, TestChange

_WORD = re.compile(r"\w+")
_COMMENT_LINE = re.compile(r"^[ \t]*(?:#(?!\[)|//|/?\*).*", re.M)
_DECLARED = re.compile(r"\b(?:def|fn|fun|func|function|class|struct|type) (\w+)")
# Not a word of English, which may have stood in a comment.
_CODE_WORD = re.compile(r"\w*(?:[^\W_]_[^\W_]|[a-z][A-Z])\w*|[A-Z]{4,}")


def load_removed_code(diff: Diff, change: TestChange, used: Collection[str]) -> RemovedCode:
    """`used` are the words that matter: those of the tests that went."""
    old, new = diff.texts(filter(_is_product, diff.paths))
    # Rust keeps its tests among the code, and they are no part of what was removed.
    was, now = (
        {path: _words(path, text, side) for path, text in texts.items()}
        for texts, side in ((old, change.before), (new, change.after))
    )
    lost = {path: words.intersection(used) - now.get(path, set()) for path, words in was.items()}
    defined = _no_longer_defined(old, new, lost, used)
    spelt = set(filter(_CODE_WORD.fullmatch, set[str]().union(*lost.values()))) - defined
    spelt -= set[str]().union(*now.values())
    unchanged = filter(_is_product, diff.new_files.difference(diff.paths))
    arrived = set(map(base_name, new.keys() - old.keys()))
    return RemovedCode(
        names=frozenset(defined | _absent(spelt, Blobs(diff.after), unchanged)),
        files=frozenset(it for it in old.keys() - diff.new_files if base_name(it) not in arrived),
    )


def _no_longer_defined(
    old: Mapping[str, str],
    new: Mapping[str, str],
    lost: Mapping[str, set[str]],
    used: Collection[str],
) -> set[str]:
    """Less those that moved to another file. The text says which files are worth parsing."""
    gone: set[str] = set()
    for path, text in old.items():
        # A file may still spell a name that it no longer defines, as a library's.
        fewer = set(_DECLARED.findall(text)) - set(_DECLARED.findall(new.get(path, "")))
        if names := lost[path] | fewer.intersection(used):
            gone |= names & _defined(path, text)
    for path, text in new.items():
        if not gone.isdisjoint(_WORD.findall(text)):
            gone -= _defined(path, text) - _defined(path, old.get(path, ""))
    return gone


def _is_product(path: str) -> bool:
    return is_source(path) and not is_test_side(path)


def _words(path: str, text: str, files: Mapping[str, FileCode]) -> set[str]:
    words = set(_WORD.findall(_COMMENT_LINE.sub("", text)))
    return words & files[path].rest if path in files else words


def _defined(path: str, text: str) -> set[str]:
    with suppress(NotRead):
        return {it.name for it in parse_definitions(path, text) if _is_telling(it)}
    return set()


def _is_telling(definition: Definition) -> bool:
    """A field called `name` is too easily a word of some test."""
    is_data = definition.kind in ("field", "variable")
    return (
        not (definition.name.isalpha() and definition.name.islower() and is_data)
        and len(definition.name) > 1
    )


def _absent(words: set[str], blobs: Blobs, paths: Iterable[str]) -> set[str]:
    for _, text in blobs.texts(paths if words else ()):
        words = {word for word in words if word not in text}
        if not words:
            break
    return words
