"""Lists the packages that a repository already depends on."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from tallymark.core.errors import InputError
from tallymark.core.structured import parse_json
from tallymark.evidence.file_kinds import FOREIGN_FOLDERS
from tallymark.evidence.knowledge import Dependency
from tallymark.git.tree import Tree
from tallymark.project.settings import Settings

_REQUIREMENT = re.compile(r"^[A-Za-z0-9][\w.-]*", re.MULTILINE)
_PACKAGE = re.compile(r"(?:@[\w.-]+/)?[A-Za-z0-9][\w.-]*")
_ANY_MANIFEST = re.compile(
    r"package\.json|pyproject\.toml|Cargo\.toml|go\.mod|Gemfile|pom\.xml|Pipfile|setup\.(?:py|cfg)"
    r"|[\w-]*requirements[\w.-]*\.(?:txt|in)|environment\.ya?ml"
)
_ANY_REQUIREMENT = re.compile(r"""(?:^[ \t-]{0,9}|["'])([A-Za-z0-9][\w.-]*)""", re.MULTILINE)
_GO_MODULE = re.compile(r"^(?:require |module |\t)([\w./~-]+)", re.MULTILINE)
_RUN_TIME_LIST = re.compile("dependencies")
_ANY_LIST = re.compile(r"(?i)[\w-]*dependencies|dependency-groups|requires|name")
_WORD = re.compile(r"[\w@./-]+")
_LINE_FORMATS = {
    "requirements.txt": _REQUIREMENT,
    "go.mod": re.compile(r"^(?:require |\t)([\w./-]+) v\S+$", re.MULTILINE),
    "Gemfile": re.compile(r"""^[ \t]{0,8}gem ["']([\w-]+)""", re.MULTILINE),
    "pom.xml": re.compile(r"<artifactId>([\w.-]+)<"),
}

_NOT_THE_PROJECT = FOREIGN_FOLDERS | {"examples", "fixtures", "testdata"}


def read_dependencies(tree: Tree, settings: Settings) -> list[Dependency]:
    """A manifest that cannot be read names none: the lens then only has less to suggest."""
    found = []
    for path in tree.files:
        *folders, name = path.split("/")
        is_manifest = name in _LINE_FORMATS or name in _DATA_FORMATS
        if is_manifest and _NOT_THE_PROJECT.isdisjoint(folders):
            with suppress(InputError):
                text = tree.read(path, settings.limits.document_bytes)
                found += parse_manifest(text, path, settings.limits.depth)
    return found


def read_declared(tree: Tree, settings: Settings) -> list[Dependency]:
    """More widely: also what is for development, optional or indirect, and the own packages."""
    found = []
    for path in tree.files:
        *folders, name = path.split("/")
        if _ANY_MANIFEST.fullmatch(name) and _NOT_THE_PROJECT.isdisjoint(folders):
            with suppress(InputError):
                text = tree.read(path, settings.limits.document_bytes)
                found += _numbered(_every_name(text, path, settings.limits.depth), text, path)
    return found


def _every_name(text: str, path: str, depth: int) -> Iterable[str]:
    name = path.rpartition("/")[2]
    if name in _DATA_FORMATS:
        return _declared(_DATA_FORMATS[name](text, path, depth), 5, _ANY_LIST)
    if name == "go.mod":
        return _GO_MODULE.findall(text)
    return _LINE_FORMATS.get(name, _ANY_REQUIREMENT).findall(text)


def parse_manifest(text: str, path: str, depth: int) -> list[Dependency]:
    name = path.rpartition("/")[2]
    names: Iterable[str]
    if name in _LINE_FORMATS:
        names = _LINE_FORMATS[name].findall(text)
    else:
        names = _declared(_DATA_FORMATS[name](text, path, depth), 3, _RUN_TIME_LIST)
    return _numbered(names, text, path)


def _numbered(names: Iterable[str], text: str, path: str) -> list[Dependency]:
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for word in _WORD.findall(line)[:4]:
            lines.setdefault(word, number)
    return [Dependency(name, path, lines.get(name, 1)) for name in dict.fromkeys(names)]


def _parse_toml(text: str, path: str, depth: int) -> Any:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}", path=path) from None


_DATA_FORMATS: dict[str, Callable[[str, str, int], Any]] = {
    "package.json": parse_json,
    "pyproject.toml": _parse_toml,
    "Cargo.toml": _parse_toml,
}


def _declared(data: Any, levels: int, lists: re.Pattern[str]) -> Iterator[str]:
    """The names under the keys that `lists` matches, at the top or in a table."""
    for key, value in data.items() if isinstance(data, dict) and levels else ():
        yield from _names(value) if lists.fullmatch(key) else _declared(value, levels - 1, lists)


def _names(value: Any) -> Iterator[str]:
    """A table of packages, a list of requirements, or a table of such lists."""
    if isinstance(value, dict):
        for name, entry in value.items():
            yield from _names(entry) if isinstance(entry, list) else [name]
    else:
        lines = value if isinstance(value, list) else [value]
        yield from (found[0] for line in lines if (found := _PACKAGE.match(str(line))))
