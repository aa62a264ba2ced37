"""Lists the targets of Makefiles, the recipes of justfiles and the scripts of packages."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from tallymark.core.errors import InputError
from tallymark.core.structured import parse_json
from tallymark.evidence.file_kinds import FOREIGN_FOLDERS, base_name, folder_of
from tallymark.evidence.planning.repository import Place, Targets
from tallymark.evidence.planning.statements import Runner
from tallymark.git.tree import Tree
from tallymark.readers.source.blobs import Blobs

_RULE = re.compile(r"^([^\s:=#][^:=#\n]*)::?(?![:=])", re.M)
_RECIPE = re.compile(r"^(?:alias ([\w-]+) *:=|@?([\w-]+)(?: [^:\n]*)?:(?!=))", re.M)
_DEPTH = 50


@dataclass(frozen=True)
class _Format:
    file: re.Pattern[str]
    read: Callable[[str], Iterator[tuple[str, int]]]
    """Gives each name with its offset in the text."""
    defines_more: re.Pattern[str]


def _rules(text: str) -> Iterator[tuple[str, int]]:
    return ((name, rule.start()) for rule in _RULE.finditer(text) for name in rule[1].split())


def _recipes(text: str) -> Iterator[tuple[str, int]]:
    return ((recipe[1] or recipe[2], recipe.start()) for recipe in _RECIPE.finditer(text))


def _scripts(text: str) -> Iterator[tuple[str, int]]:
    with suppress(InputError):
        data = parse_json(text, "package.json", _DEPTH)
        scripts = data.get("scripts") if isinstance(data, dict) else None
        for name in scripts if isinstance(scripts, dict) else ():
            yield name, max(0, text.find(f'"{name}"', text.find('"scripts"')))


_FORMATS: dict[Runner, _Format] = {
    "make": _Format(
        re.compile(r"(?:gnu)?makefile(?:\.\w+)?|.+\.mk", re.I),
        _rules,
        # What is included from the repository is read, and an `.env` holds no rules.
        re.compile(
            r"^-?include (?![\w./-]*(?:\.mk|\.env\S*)$)|^(?:%|\$[({]\w+[)}]|\.DEFAULT) *:(?!=)",
            re.M,
        ),
    ),
    "just": _Format(
        re.compile(r"\.?justfile|.+\.just", re.I), _recipes, re.compile(r"^mod\b", re.M)
    ),
    "package": _Format(re.compile(r"package\.json"), _scripts, re.compile(r"(?!)")),
}


def read_targets(tree: Tree, runners: Collection[str]) -> dict[Runner, Targets]:
    """Of every such file, since a plan seldom says in which folder a command is run."""
    found: dict[Runner, Targets] = {}
    for runner, form in _FORMATS.items():
        named = (p for p in tree.files if runner in runners and form.file.fullmatch(base_name(p)))
        paths = [p for p in named if set(p.split("/")).isdisjoint(FOREIGN_FOLDERS)]
        texts = dict(Blobs(tree).texts(sorted(paths, key=lambda path: -path.count("/"))))
        places = {
            name: Place(path, text.count("\n", 0, offset) + 1)
            for path, text in texts.items()
            for name, offset in form.read(text)
        }
        is_open = (p for p in paths if p not in texts or form.defines_more.search(texts[p]))
        # A `.mk` or `.just` file is included from elsewhere.
        folders = ("" if p.endswith((".mk", ".just")) else folder_of(p) for p in is_open)
        if paths:
            found[runner] = Targets(places, frozenset(folders))
    return found
