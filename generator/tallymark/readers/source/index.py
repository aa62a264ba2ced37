"""The source index of a commit or of the working tree."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import TypeVar

from pydantic import TypeAdapter

from tallymark.core.redaction.scrubber import Scrubber
from tallymark.evidence.file_kinds import is_source
from tallymark.evidence.source import (
    Definition,
    DefinitionIndex,
    SourceFile,
    SourceIndex,
    SourceTest,
    Use,
)
from tallymark.git.tree import Tree
from tallymark.readers.source.blobs import Blobs, ByteCache, ParsedBlobs
from tallymark.readers.source.languages import rules_for
from tallymark.readers.source.parse import NotRead, parse_definitions, parse_tests, parse_uses
from tallymark.readers.source.paths import own_paths, paths_with_tests

T = TypeVar("T")

_OTHER_LANGUAGE = "its language is not read"


def read_tests(
    tree: Tree, cache: ByteCache | None = None, exclude: Collection[str] = ()
) -> SourceIndex:
    """`exclude` holds globs of files and folders that hold no tests."""
    paths = paths_with_tests(tree.files, exclude)
    blobs = Blobs(tree)
    adapter: TypeAdapter[SourceFile | str] = TypeAdapter(SourceFile | str)
    # A secret in a title or a reason must reach no cache, and be spelt as in the results.
    parsed = ParsedBlobs[SourceFile]("source-tests", adapter, cache, Scrubber().json)
    files = parsed.read(blobs, filter(rules_for, paths), partial(_or_why_not, parse_tests))
    holding = {path: file for path, file in files.items() if file.tests or file.classes}
    return SourceIndex(holding, _unread(paths, blobs))


def read_definitions(
    tree: Tree, cache: ByteCache | None = None, paths: Iterable[str] | None = None
) -> DefinitionIndex:
    """Those of the given files, else of all."""
    paths = own_paths(tree.files) if paths is None else paths
    paths = [path for path in paths if is_source(path) or rules_for(path)]
    blobs = Blobs(tree)
    adapter: TypeAdapter[tuple[Definition, ...] | str] = TypeAdapter(tuple[Definition, ...] | str)
    parsed = ParsedBlobs[tuple[Definition, ...]]("source-definitions", adapter, cache)
    files = parsed.read(blobs, filter(rules_for, paths), partial(_or_why_not, parse_definitions))
    return DefinitionIndex(files, _unread(paths, blobs))


def read_uses(
    tree: Tree, names: Collection[str], paths: Iterable[str] | None = None
) -> dict[str, tuple[Use, ...]]:
    """The uses of each name, in the given files or in all. Only those that hold one are parsed."""
    paths = own_paths(tree.files) if paths is None else paths
    found: dict[str, list[Use]] = {name: [] for name in names}
    for path, text in Blobs(tree).texts(filter(rules_for, paths) if names else ()):
        if present := [name for name in found if name in text]:
            uses = _or_why_not(partial(parse_uses, names=present), path, text)
            for use in () if isinstance(uses, str) else uses:
                found[use.name].append(use)
    return {name: tuple(uses) for name, uses in found.items()}


def read_bodies(tree: Tree, tests: Iterable[SourceTest]) -> dict[SourceTest, str]:
    """The source text of each test, from its declaration to its end."""
    by_path: dict[str, list[SourceTest]] = defaultdict(list)
    for test in tests:
        by_path[test.path].append(test)
    split = ((path, text.split("\n")) for path, text in Blobs(tree).texts(by_path))
    return {
        test: "\n".join(lines[test.line - 1 : test.end_line])
        for path, lines in split
        for test in by_path[path]
    }


def _or_why_not(parse: Callable[[str, str], T], path: str, text: str) -> T | str:
    try:
        return parse(path, text)
    except NotRead as why:
        return str(why)


def _unread(paths: Iterable[str], blobs: Blobs) -> dict[str, str]:
    others = {path: _OTHER_LANGUAGE for path in paths if not rules_for(path)}
    return dict(sorted((others | blobs.unread).items()))
