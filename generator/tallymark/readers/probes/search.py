"""Finds where names are defined and which tests use them, with a few runs of `git grep`.

Only source files and Markdown are searched. Git follows no link, and is kept from credentials.
"""

import os
import re
from collections.abc import Collection, Iterator, Sequence

from tallymark.evidence.file_kinds import (
    CREDENTIAL_GLOBS,
    FOREIGN_FOLDERS,
    SOURCE_SUFFIXES,
    is_test,
)
from tallymark.evidence.repository import Place, as_literal
from tallymark.git.run import GitError
from tallymark.git.tree import Tree

_TERMS_IN_A_RUN = 400
_LONGEST_LINE = 400

_KEYWORD = (
    r"(?:def|class|func|function|fun|fn|type|interface|struct|enum|trait|module|record|protocol"
    r"|object|message)"
)
_DEFINITION = re.compile(
    rf"""
      \s*+(?:[a-z]++(?:\(\w+\))?\ ){{0,3}}?{_KEYWORD}\*?\ (?:\([^()]*+\)\ |self\.)?(\w+)
    | (?:(?:export|pub)\ )?(?:const|let|var|val|static|\#define)\ (\w+)
    | (\w+)(?:\ ?:[^=]++)?\ ?=(?!=)
    | \t([A-Z]\w+)\ ++(?:=|[\w.*\[\]]++\ ++`)           # a constant or a tagged field in Go
    | \s*+(?:public|private|protected|internal)\ [^(=]*?(\w+)\ ?[({{]
    | \s*+(?:async\ )?(\w+)\([^()]*+\)(?::[^{{=]++|\ )\{{\s*$  # a method or a shell function
    """,
    re.VERBOSE,
)
_LITERAL = re.compile(r"""["'](\w+)(?=["',])""")
_CREATES = re.compile(r"\b(?:create|new file)\b|\(new\)", re.I)
_TERM = re.compile(r"[\w./-]+", re.ASCII)
_LEFT_OUT = [
    *(f":(exclude,glob,icase)**/{name}" for name in (*CREDENTIAL_GLOBS, "*.min.js")),
    *(f":(exclude,glob)**/{folder}/**" for folder in sorted(FOREIGN_FOLDERS)),
]


def find_definitions(tree: Tree, names: Collection[str]) -> dict[str, list[Place]]:
    found: dict[str, dict[str, Place]] = {}
    sources = [f"*{suffix}" for suffix in SOURCE_SUFFIXES]
    for place, text in _grep(tree, names, sources):
        if len(text) > _LONGEST_LINE:
            continue
        keys = [as_literal(name) for name in _LITERAL.findall(text) if name in names]
        if (match := _DEFINITION.match(text)) and match[match.lastindex or 0] in names:
            keys.append(match[match.lastindex or 0])
        for key in keys:
            found.setdefault(key, {}).setdefault(place.path, place)
    return {name: sorted(places.values()) for name, places in found.items()}


def find_test_uses(tree: Tree, terms: Collection[str]) -> dict[str, list[Place]]:
    tests = frozenset(filter(is_test, tree.files))
    found: dict[str, dict[str, Place]] = {}
    likely = [f":(icase)*{word}*" for word in ("test", "spec", "e2e")]
    # Names and imports are searched apart, or `a.b` would hide the `a` that another plan wants.
    for group in (filter(str.isidentifier, terms), (t for t in terms if not t.isidentifier())):
        for place, term in _grep(tree, list(group) if tests else (), likely, "-o"):
            if place.path in tests:
                found.setdefault(term, {}).setdefault(place.path, place)
    return {term: sorted(places.values()) for term, places in found.items()}


def find_promises(tree: Tree, paths: Collection[str]) -> dict[str, list[Place]]:
    """One phase's plan may create what the next one's changes."""
    found: dict[str, list[Place]] = {}
    for place, text in _grep(tree, paths, ["*.md"]):
        for word in _TERM.findall(text) if _CREATES.search(text) else ():
            if (path := word.rstrip(".")) in paths:
                found.setdefault(path, []).append(place)
    return found


def _grep(
    tree: Tree, terms: Collection[str], paths: Sequence[str], *options: str
) -> Iterator[tuple[Place, str]]:
    plain = sorted(filter(_TERM.fullmatch, terms), key=lambda term: (-len(term), term))
    known = frozenset(tree.files)
    prefix = f"{tree.commit}:" if tree.commit else ""
    for start in range(0, len(plain), _TERMS_IN_A_RUN):
        pattern = "|".join(plain[start : start + _TERMS_IN_A_RUN]).replace(".", r"\.")
        for line in _run(tree, pattern, paths, options).split(b"\n"):
            name, _, rest = line.partition(b"\0")
            number, _, text = rest.partition(b"\0")
            path = os.fsdecode(name).removeprefix(prefix)
            if path in known and number.isdigit():
                yield Place(path, int(number)), text.decode("utf-8", "replace")


def _run(tree: Tree, pattern: str, paths: Sequence[str], options: Sequence[str]) -> bytes:
    where = tree.commit or ("--untracked" if tree.git.is_repository else "--no-index")
    fixed = ["-nIz", "--no-column", "--no-recurse-submodules", *options]

    def search(*expression: str) -> bytes:
        try:
            return tree.git.run("grep", *fixed, *expression, where, "--", *paths, *_LEFT_OUT)
        except GitError as error:
            if error.cause.endswith("no reason given"):  # How git says that nothing matched.
                return b""
            raise

    try:
        return search("-P", "-e", rf"\b(?:{pattern})\b")
    except GitError:  # Git can be built without Perl's expressions, which are much the faster.
        return search("-Ew", "-e", pattern)
