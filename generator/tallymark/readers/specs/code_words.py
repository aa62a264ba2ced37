"""The names that code holds, or once held. Text is searched, so that every language counts."""

import re
from collections.abc import Collection, Iterable, Iterator

from tallymark.evidence.file_kinds import SOURCE_SUFFIXES
from tallymark.git.run import GitError
from tallymark.git.tree import Tree

_NOT_DOCUMENTS = (".", *(f":!*.{ending}" for ending in ("md", "mdx", "txt", "rst", "lock", "svg")))
_SOURCE = tuple(f"*{suffix}" for suffix in SOURCE_SUFFIXES)
_SPACED = bytes(byte if re.match(rb"\w", bytes([byte])) else 32 for byte in range(256))
_PLAIN = ("-h", "-I", "--no-line-number", "--no-column", "--no-color")
_DIFFS = ("-p", "-U0", "--format=", "--no-renames", "--no-textconv", "--no-ext-diff")


class CodeWords:
    """`saveCart` and `save_cart` are one name."""

    def __init__(self, words: Iterable[bytes]) -> None:
        self.words = [word.decode() for word in words if 3 < len(word) < 100]
        self._keys = set(map(_key, self.words))
        self._joined = " ".join(self._keys)

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._keys

    def has_within(self, name: str) -> bool:
        """Whether a longer name holds it."""
        return _key(name) in self._joined


def words_in(tree: Tree, paths: Collection[str] = ()) -> CodeWords:
    """In those files, or else in all but documents and our reports, which repeat the tasks."""
    git, commit = tree.git, tree.commit
    where = [f":(literal){path}" for path in paths] or [*_NOT_DOCUMENTS, *tree.left_out]
    try:
        return _words(git.stream("grep", *_PLAIN, "-Ge", "", commit or "--untracked", "--", *where))
    except GitError:  # It fails when there is no line at all.
        return CodeWords(())


def names_in(tree: Tree, commit: str, names: Collection[str]) -> set[str]:
    """Those of a few names that a commit's code has, spelt just so."""
    asked = (part for name in names for part in ("-e", name))
    where = (*_NOT_DOCUMENTS, *tree.left_out)
    found = tree.git.ask("grep", *_PLAIN, "-owF", *asked, commit, "--", *where)
    return set((found or "").split())


def words_removed(tree: Tree, head: str) -> CodeWords | None:
    """In the source files that commits changed or deleted. None where a clone lacks them."""
    where = (*_SOURCE, *tree.left_out)
    try:
        return _words(tree.git.stream("log", *_DIFFS, "--diff-filter=MD", head, "--", *where))
    except GitError:
        return None


def _words(blocks: Iterator[bytes]) -> CodeWords:
    found: set[bytes] = set()
    rest = b""
    for block in blocks:
        whole, _, rest = (rest + block.translate(_SPACED)).rpartition(b" ")
        found.update(whole.split())
    return CodeWords(found)


def _key(name: str) -> str:
    return name.replace("_", "").lower()
