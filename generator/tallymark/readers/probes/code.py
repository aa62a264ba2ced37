"""Reads the files that plans name, and from the source index the definitions that bear on them."""

from collections.abc import Collection, Mapping, Sequence

from tallymark.evidence.file_kinds import is_credential
from tallymark.evidence.planning.repository import Place, Wanted
from tallymark.evidence.source import Definition, Use
from tallymark.git.tree import Tree
from tallymark.readers.source.blobs import Blobs, ByteCache
from tallymark.readers.source.index import read_definitions, read_uses
from tallymark.readers.source.paths import own_paths

# A name that stands in more files than this is plainly there, and parsing them all takes seconds.
_MOST_FILES_OF_A_NAME = 12


def read_texts(tree: Tree, paths: Collection[str]) -> dict[str, str]:
    return dict(Blobs(tree).texts(sorted(path for path in paths if not is_credential(path))))


def definitions_for(
    tree: Tree, wanted: Wanted, words: Mapping[str, Sequence[Place]], cache: ByteCache | None
) -> dict[str, list[Definition]]:
    """The whole tree is parsed only where a name is missing, to find the nearest to it."""
    paths = set(own_paths(tree.files))
    if wanted.presumed <= words.keys():
        holding = (words[name] for name in wanted.presumed)
        few = [places for places in holding if len(places) <= _MOST_FILES_OF_A_NAME]
        followed = [words.get(name, ()) for name in wanted.followed]
        paths = {*wanted.files, *(place.path for places in few + followed for place in places)}
    found: dict[str, list[Definition]] = {}
    readable = sorted(path for path in paths if not is_credential(path))
    for definitions in read_definitions(tree, cache, readable).files.values():
        for definition in definitions:
            found.setdefault(definition.name, []).append(definition)
    return found


def uses_for(
    tree: Tree, wanted: Wanted, words: Mapping[str, Sequence[Place]]
) -> Mapping[str, Sequence[Use]]:
    paths = {place.path for name in wanted.followed for place in words.get(name, ())}
    return read_uses(tree, wanted.followed, paths) if paths else {}
