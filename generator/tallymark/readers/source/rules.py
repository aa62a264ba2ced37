"""What a language must tell the parser: the shape of one row of the table of languages."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from ast_grep_py import SgNode

from tallymark.evidence.source import DefinitionKind, Language
from tallymark.readers.source.nodes import Mark


@dataclass(frozen=True, slots=True)
class Declaration:
    """A test, a group or the file itself, before it is nested and given its comments."""

    role: Literal["test", "group", "file"]
    name: str
    node: SgNode
    """All of it, with its decorators where the grammar nests them."""
    line: int
    body: SgNode | None = None
    marks: tuple[Mark, ...] = ()
    docstring: SgNode | None = None
    bases: tuple[str, ...] = ()
    dynamic: bool = False
    parametrised: bool = False
    display_name: str = ""
    may_not_run: str = ""
    never_runs: str = ""
    """Why no runner collects it, where that is certain."""


@dataclass(frozen=True, slots=True)
class SkipRule:
    """A mark or call whose whole dotted name matches `name` skips a test.

    `when` says under what: `if` and `unless` take the first argument as a condition, `maybe-if`
    takes it unless it is a string, and `environment` is a condition that the mark itself names.
    """

    name: str
    when: Literal["always", "if", "maybe-if", "unless", "environment"] = "always"
    kind: Literal["skip", "expected-failure", "todo"] = "skip"


@dataclass(frozen=True)
class Rules:
    """Kinds are the node kinds of the language's tree-sitter grammar."""

    language: Language
    grammars: Mapping[str, str]
    """The grammar for each suffix."""
    test_paths: re.Pattern[str]
    """Found in the path of each file that may hold tests."""
    declarations: Callable[[SgNode], Iterable[Declaration]]
    comments: tuple[str, ...]
    imports: tuple[str, ...]
    calls: tuple[str, ...]
    branches: tuple[str, ...]
    """What stands in one of these may not be reached."""
    skip_marks: tuple[SkipRule, ...]
    skip_calls: tuple[SkipRule, ...]
    checks: str
    """Matches at the start of a call or statement that can fail a test."""
    definitions: Mapping[str, DefinitionKind]
    identifiers: tuple[str, ...]
    closures: tuple[str, ...] = ()
    """Functions with no name, whose variables are local."""
    handlers: tuple[str, ...] = ()
    catches_failures: str = "(?!)"
    """Matches at the start of a handler that catches a failed assertion."""
    tables: Callable[[Declaration], Iterable[SgNode]] = lambda _: ()
    """The lists of rows that a test or group runs for, or the names that hold such lists."""
    row_marks: str = "(?!)"
    """Matches the name of a mark that gives one row."""
    focus_marks: str = "(?!)"
    collected_paths: re.Pattern[str] = re.compile("")
    """Found in the paths that the usual runners collect with no settings."""
    grammar_gaps: tuple[tuple[str, str], ...] = ()
    """Sound code that the grammar refuses: a pattern, and the character to write over it."""
    test_hint: str = ""
    """A file without this text holds no test, and need not be parsed."""
