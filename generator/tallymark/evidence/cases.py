"""Test cases, as files of results give them."""

from dataclasses import dataclass
from typing import Literal

Status = Literal[
    "pass", "fail", "known-fail", "blocked", "flaky", "inconclusive", "unoracled", "open", "waived"
]

# Of several results for one test, any failure decides, else any pass.
WEIGHTIEST_FIRST: tuple[Status, ...] = (
    "fail",
    "known-fail",
    "pass",
    "flaky",
    "inconclusive",
    "blocked",
    "unoracled",
    "open",
    "waived",
)


@dataclass(frozen=True, slots=True)
class Result:
    """What one file says of a test."""

    file: str
    status: Status
    reason: str = ""


# Not frozen: there may be a million, and a frozen dataclass takes several times as long to make.
@dataclass(slots=True)
class Case:
    """One test, over all the files that hold it."""

    id: str
    """Unique and the same in every run: `tests/test_a.py::TestB::test_c[x]`. In a monorepo it
    begins with the package's folder. A second record of one name ends in ` #2`."""
    title: str
    suite: str
    """The test file or suite, which is a surface where there is no inventory. It begins the id,
    unless the runner names no suite: then it is the file of results."""
    status: Status
    reason: str
    """The short message of a failure, or why there is no verdict. May be empty."""
    results: tuple[Result, ...]
    """One for each file that is not stale for this test, by path."""
    cites: tuple[str, ...] = ()
    whole_suite: bool = False
    """It stands for a module or suite that was skipped whole, or failed outside its cases. The
    ids of the cases that it hides would begin with `suite`."""
    seconds: float | None = None
    """How long it took, where the runner says. Of several files, the longest."""
    errored: bool = False
    """It is blocked because its set-up, import or build failed, and was not skipped."""
    stale: bool = False
    """All its results are of other code."""
    absence: Literal["", "not run", "vanished"] = ""
    """Why it has no results: it is in the source or came from a missing input, or it is gone."""
    last_status: Status | None = None
    """What became of an absent one when it last ran."""
    flipped: bool = False
    """Its verdict changed twice or more over runs of this code."""
    body: str = ""
    """A hash of its source, less its name."""

    @property
    def files(self) -> tuple[str, ...]:
        return tuple([result.file for result in self.results])
