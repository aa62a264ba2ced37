"""Tests, definitions and uses, as the source code gives them. Lines count from 1."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

Language = Literal["python", "javascript", "go", "java", "kotlin", "csharp", "rust", "ruby"]
"""TypeScript counts as `javascript`: the two share their runners and their rules."""

AnnotationKind = Literal["comment", "docstring", "inner-comment", "string", "tag"]
DefinitionKind = Literal["function", "type", "variable", "field", "module"]


@dataclass(frozen=True, slots=True)
class Annotation:
    """Text that is written on a test, a group or a file.

    A `comment` stands right above it, or at the top of the file, and an `inner-comment` in a
    test's body. Adjacent comment lines are one annotation, without their `#`, `//` or `*`. A
    `string` was given to a decorator or a wrapper, and a `tag` is a decorator's dotted name.
    """

    kind: AnnotationKind
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class Skip:
    """A mark or a call that keeps a test from giving a verdict."""

    kind: Literal["skip", "expected-failure", "todo"]
    line: int
    reason: str = ""
    condition: str = ""
    """The condition's source text. Empty when the test is always skipped."""


@dataclass(frozen=True, slots=True)
class Group:
    """A class, module, `describe` block or parent test that holds tests."""

    name: str
    line: int
    annotations: tuple[Annotation, ...] = ()
    bases: tuple[str, ...] = ()
    """The classes that it extends, without their modules."""
    dynamic: bool = False
    """Its name is made at run time, and `name` is a template such as `adds ${count}`."""
    may_not_run: str = ""
    """Why a runner may not collect it, as for an abstract class. Else empty."""


@dataclass(frozen=True, slots=True)
class SourceTest:
    path: str
    name: str
    """The function's name, or the title where tests have titles."""
    line: int
    """Where it is declared, below its decorators."""
    end_line: int
    groups: tuple[Group, ...] = ()
    """Outermost first."""
    annotations: tuple[Annotation, ...] = ()
    skip: Skip | None = None
    """Its own, else its groups' or its file's. One that always applies comes first."""
    focus_line: int | None = None
    """The line of an `.only` or the like, on it or on a group around it."""
    hollow: bool = False
    """Its body does nothing, or only asserts a constant."""
    dynamic: bool = False
    """Its name is made at run time, and `name` is a template such as `adds ${count}`."""
    parametrised: bool = False
    display_name: str = ""
    """What an annotation tells the runner to call it."""
    may_not_run: str = ""
    """Why a runner may never collect it under this name, as for a mixin's test. Else empty."""
    never_runs: bool = False
    """`may_not_run` is certain, as where a later test has the same name."""

    @property
    def names(self) -> tuple[str, ...]:
        return (*(group.name for group in self.groups), self.name)

    @property
    def id(self) -> str:
        """`tests/test_a.py::TestB::test_c`, in every language. Two tests may share one."""
        return "::".join((self.path, *self.names))


@dataclass(frozen=True, slots=True)
class SourceFile:
    """A file that was searched for tests."""

    path: str
    language: Language
    tests: tuple[SourceTest, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    """Its header: the docstring, the comments above its first declaration, and its own marks."""
    package: str = ""
    """The package or namespace that it declares."""
    classes: tuple[Group, ...] = ()
    """Those that extend others, with tests of their own or without: they may inherit some."""
    may_not_run: str = ""
    """Why a runner may pass the whole file over, such as a build tag. Else empty."""


@dataclass(frozen=True)
class SourceIndex:
    """The tests of one tree."""

    files: Mapping[str, SourceFile]
    unread: Mapping[str, str]
    """Why each file that may hold tests was not read, by path."""

    def tests(self) -> Iterator[SourceTest]:
        return (test for file in self.files.values() for test in file.tests)


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    kind: DefinitionKind
    """A method is a `function` with a parent. Local variables and parameters are left out."""
    path: str
    line: int
    end_line: int
    parent: str = ""
    """The type or function that it stands in, or a Go method's receiver."""


@dataclass(frozen=True)
class DefinitionIndex:
    """The definitions of one tree."""

    files: Mapping[str, tuple[Definition, ...]]
    """Every file that was read, also one that defines nothing."""
    unread: Mapping[str, str]
    """Why each other file of source code was not read. A name may be defined there."""


@dataclass(frozen=True, slots=True)
class Use:
    """A name in code, other than where it is defined. Comments and strings hold no uses."""

    name: str
    path: str
    line: int
    imported: bool = False
    """It only stands in an import or a re-export."""


@dataclass(frozen=True, slots=True)
class Check:
    """An assertion."""

    text: str
    """Spelt without spaces, quotes or brackets."""
    guards: tuple[str, ...] = ()
    """The conditions under which it is reached."""
    disarmed: str = ""
    """Why it can never fail. Else empty."""
    is_loose: bool = False
    """It only asks that a value is there."""


@dataclass(frozen=True, slots=True)
class TableRow:
    """One set of a test's parameters."""

    text: str
    words: tuple[str, ...]
    line: int
    is_skipped: bool


@dataclass(frozen=True, slots=True)
class Code:
    """What a stretch of code says, less its comments and its own name."""

    text: str
    words: tuple[str, ...]
    """Its names, numbers and the words of its strings, in order."""
    calls: frozenset[str]
    """Less those that are never reached, or whose failure is dropped."""
    checks: tuple[Check, ...]
    line: int


@dataclass(frozen=True, slots=True, eq=False)
class TestCode:
    test: SourceTest
    code: Code
    """With its decorators, and without its own name."""
    set_up: frozenset[str]
    """The words of its groups that stand in no test."""
    rows: tuple[TableRow, ...] | None
    """Those of its tables and its groups'. None where it has no table that is written out."""


@dataclass(frozen=True)
class FileCode:
    """A file of tests in the detail that a review compares."""

    file: SourceFile
    tests: tuple[TestCode, ...]
    helpers: Mapping[str, Code]
    """Its other functions and its constants, by name."""
    rest: frozenset[str]
    """The words that stand in no test."""
