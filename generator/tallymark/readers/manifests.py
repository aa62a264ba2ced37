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


def parse_manifest(text: str, path: str, depth: int) -> list[Dependency]:
    name = path.rpartition("/")[2]
    names: Iterable[str]
    if name in _LINE_FORMATS:
        names = _LINE_FORMATS[name].findall(text)
    else:
        names = _declared(_DATA_FORMATS[name](text, path, depth))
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


def _declared(data: Any, levels: int = 3) -> Iterator[str]:
    """The names in `dependencies`, at the top or in a table such as `tool.poetry`."""
    for key, value in data.items() if isinstance(data, dict) and levels else ():
        if key != "dependencies":
            yield from _declared(value, levels - 1)
        elif isinstance(value, dict):
            yield from value
        elif isinstance(value, list):
            yield from (found[0] for line in value if (found := _REQUIREMENT.match(str(line))))
