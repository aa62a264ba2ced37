"""What a plan's text says about code. Each `line` is the plan's, and paths are as written."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["creates", "exists", "removes", "renames", "re-signs", "implies", "uses", "mentions"]
"""`re-signs` gives a function another signature. What a step only `implies`, as by calling it, is
new if the plan writes it anywhere. What it `uses` may be a library's, and `mentions` leaves open
whether it exists."""
Runner = Literal["make", "just", "package", "script"]
"""What a command's subject is: a target, a recipe, a package script or a script file."""
Ecosystem = Literal["python", "javascript", "go"]


@dataclass(frozen=True, slots=True)
class NameUse:
    name: str
    """One identifier: `get` of `Cache.get(key)`."""
    role: Role
    line: int
    file: str | None = None
    """The file that it is said to be in."""
    unused: bool = False
    """It is said to have no users."""

    @property
    def is_presumed(self) -> bool:
        """Whether the text treats it as existing."""
        return self.role not in ("creates", "mentions")


@dataclass(frozen=True, slots=True)
class NeededFile:
    """A file that is to be tested, run as a test or followed, and so must be there."""

    path: str
    line: int


@dataclass(frozen=True, slots=True)
class LineRange:
    first: int
    last: int
    line: int
    file: str | None
    """None where the sentence names none, so that it is one of the step's files."""


@dataclass(frozen=True, slots=True)
class Quote:
    """Code that is quoted as standing in a file now."""

    code: str
    line: int
    file: str | None


@dataclass(frozen=True, slots=True)
class Command:
    runner: Runner
    subject: str
    text: str
    """The program and the subject, as in `make lint`."""
    line: int
    is_added: bool = False
    """The text adds this target or script, and does not merely run it."""


@dataclass(frozen=True, slots=True)
class PackageUse:
    name: str
    role: Literal["adds", "present", "uses", "implies"]
    """What a step `implies` may be no package at all, but a tool or a module of its own."""
    line: int
    ecosystem: Ecosystem | None = None
    """Known where the name is from an import."""


@dataclass(frozen=True, slots=True)
class Statements:
    """Each kind in the order of the text."""

    names: tuple[NameUse, ...] = ()
    files: tuple[NeededFile, ...] = ()
    ranges: tuple[LineRange, ...] = ()
    quotes: tuple[Quote, ...] = ()
    commands: tuple[Command, ...] = ()
    packages: tuple[PackageUse, ...] = ()
    new_code: str = ""
    """The code blocks that are not quotes."""
