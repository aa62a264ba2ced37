"""Finds where words stand, with a few runs of `git grep`.

Git follows no link, and is kept from credentials.
"""

import os
import re
from collections.abc import Collection, Iterator, Sequence

from tallymark.evidence.file_kinds import CREDENTIAL_GLOBS, FOREIGN_FOLDERS, SOURCE_SUFFIXES
from tallymark.evidence.planning.repository import Place
from tallymark.git.run import GitError
from tallymark.git.tree import Tree
from tallymark.readers.plans.statements.names import DECLARATION

_TERMS_IN_A_RUN = 400
_DOCUMENTS = ("*.md", "*.mdx", "*.markdown", "*.rst", "*.jsonl", "*.log", "*plan.html")
_CREATES = re.compile(r"\b(?:create|new file)\b|\(new\)", re.I)
_ADDS = re.compile(
    r"\b(?:add|create|implement|define|introduce|new|produces)\b:? (?:\w+ ){0,2}`(\w+)", re.I
)
_CLOSED = re.compile(r"(?:^|/)[_.]?(?:completed|archived?|done)/", re.I)
_IMPORTS = re.compile(r"""\b(?:import|from|require)\b|^\s*(?:\w+ )?"[^" ]+"$""")
_TERM = re.compile(r"[\w./-]+", re.ASCII)
_LEFT_OUT = [
    *(f":(exclude,glob,icase)**/{name}" for name in (*CREDENTIAL_GLOBS, "*.min.js")),
    *(f":(exclude,glob)**/{folder}/**" for folder in sorted(FOREIGN_FOLDERS)),
]


def find_words(tree: Tree, terms: Collection[str]) -> dict[str, list[Place]]:
    """The first place of each term in each file. A document may name what never existed."""
    found: dict[str, dict[str, Place]] = {}
    code = [".", *(f":(exclude,icase){glob}" for glob in _DOCUMENTS)]
    # Names and imports are searched apart, or `a.b` would hide the `a` that another plan wants.
    for group in (filter(str.isidentifier, terms), (t for t in terms if not t.isidentifier())):
        for place, term in _grep(tree, list(group), code, "-o"):
            found.setdefault(term, {}).setdefault(place.path, place)
    return {term: sorted(places.values()) for term, places in found.items()}


def find_imported(tree: Tree, packages: Collection[str]) -> frozenset[str]:
    terms = {package.removeprefix("@"): package for package in packages}
    lines = (text for _, text in _grep(tree, terms, [f"*{end}" for end in SOURCE_SUFFIXES]))
    imports = "\n".join({line for line in lines if _IMPORTS.search(line[:300])})
    return frozenset(
        package
        for package in packages
        if re.search(rf"""(?:import |from |["']){re.escape(package)}(?![\w-])""", imports)
    )


def find_promises(tree: Tree, terms: Collection[str]) -> dict[str, list[Place]]:
    """The documents that create each path or name: one phase's plan may build on the last one's."""
    found: dict[str, list[Place]] = {}
    for place, text in _grep(tree, terms, ["*.md"]):
        paths = (word.rstrip(".") for word in _TERM.findall(text) if _CREATES.search(text))
        made = {*(p for p in paths if "." in p), *DECLARATION.findall(text), *_ADDS.findall(text)}
        for term in () if _CLOSED.search(place.path) else made.intersection(terms):
            found.setdefault(term, []).append(place)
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
