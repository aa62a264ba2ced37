"""The envelope that every stored report shares, and what the archive asks of each kind."""

import datetime as dt
import hashlib
from typing import Any, ClassVar, Literal, TypedDict

from pydantic import AwareDatetime, Field

from tallymark.core.highlights import Highlights
from tallymark.core.parts import Item, Part
from tallymark.core.wording import slug

FORMAT = 1

Kind = Literal["reflection", "prospect", "reckoning"]
KINDS: tuple[Kind, ...] = ("reckoning", "prospect", "reflection")


PrivateKind = Literal["document", "file", "piped", "ticket", "notes", "answers", "checkout"]


class PrivateSource(Part):
    """Something that a report drew on, and that the repository's readers cannot see."""

    kind: PrivateKind
    name: str


class Provenance(Part):
    """What decides whether a report may be published."""

    private: list[PrivateSource] = Field(default_factory=list)
    commits: list[str] = Field(default_factory=list)
    """The commits that it drew on, besides its `commit`. The remote must have them all."""
    branches: list[str] = Field(default_factory=list)
    """The branches that it names. Likewise."""
    reports: list[str] = Field(default_factory=list)
    """The earlier reports that it drew on. It is held back while one of them is."""


class Stamp(TypedDict):
    """The part of the envelope that a run hands to the rules: `Reflection(**stamp, …)`."""

    date: dt.date
    created: dt.datetime
    tool_version: str
    project: str
    commit: str | None
    forge: str | None


class Record(Part):
    """One report."""

    format: int = FORMAT
    kind: Kind
    id: str = ""
    """The report's permanent address, given by the archive."""
    date: dt.date
    """The day, in UTC, that the report speaks of."""
    created: AwareDatetime
    sequence: int = 0
    """Its place in the order of storing: above that of each run of its kind stored before."""
    tool_version: str
    project: str
    commit: str | None
    branch: str | None = None
    """Null on a detached `HEAD`, from an older release, and where the remote must not learn it."""
    uncommitted: bool = False
    """Whether it is of code that differed from its commit's. Only a reckoning tells."""
    forge: str | None = None
    """The repository's web address, where the remote tells it."""
    tickets: list[str] = Field(default_factory=list)
    counts: dict[str, int | None] = Field(default_factory=dict)
    """The headline numbers. Null means not known, which is never 0."""
    provenance: Provenance | None = None
    """Null where an older release made the report, and nothing is known of its sources."""
    closed_plans: list[str] | None = Field(default=None, exclude_if=lambda marks: marks is None)
    """A hash for each prospected plan that was carried out or deleted by then. Only in a build's
    reflection, which is made after the plans are read."""

    # Both are in the form of pydantic's `exclude`.
    NOT_FINDINGS: ClassVar[dict[str, Any]] = {}
    NOT_FINDINGS_IN_A_BUILD: ClassVar[dict[str, Any]] = {}

    def heading(self) -> str:
        """The report's name in an index."""
        return self.kind.capitalize()

    def summary(self) -> list[str]:
        """A few plain sentences, the weightiest first, for the terminal, the feed and the home."""
        raise NotImplementedError

    def highlights(self) -> Highlights:
        """What the home page, the indexes and the trends show of it."""
        return Highlights()

    def items(self) -> list[Item]:
        """What `diff` compares."""
        raise NotImplementedError

    def mentions(self) -> dict[str, list[Item]]:
        """For each ticket, the parts of this report that name it."""
        return {}

    def series(self) -> str:
        """Records of a kind with the same series are runs on the same subject, such as one plan."""
        return ""

    def label(self) -> str:
        """The slug that stands in the id between the date and the hash."""
        return ""

    def digest(self, *, in_a_build: bool = False) -> str:
        """A hash of the findings: two runs of a day with the same one are the same report."""
        envelope = ("id", "created", "sequence", "branch", "forge", "provenance", "closed_plans")
        exclude = dict.fromkeys(envelope, True) | self.NOT_FINDINGS
        if in_a_build:
            exclude |= self.NOT_FINDINGS_IN_A_BUILD
        # A report that may be published is never the same as one that may not.
        private = "private" if self.provenance and self.provenance.private else ""
        findings = self.model_dump_json(exclude=exclude) + private
        return hashlib.sha256(findings.encode()).hexdigest()


def series_mark(series: str) -> str:
    """Stands for a subject without naming it, since its own reports may be private."""
    return hashlib.sha256(series.encode("utf-8", "replace")).hexdigest()[:8]


def anchor(prefix: str, key: str) -> str:
    """An anchor that depends on a thing's identity and never on its position."""
    words = slug(key[-200:], 200)
    # Capitals, digits and hyphens survive a slug, so such ids need no hash to stay apart.
    if len(key) <= 40 and words and words.upper() == key:
        return f"{prefix}-{words}"
    mark = hashlib.sha256(key.encode("utf-8", "replace")).hexdigest()[:10]
    return "-".join(filter(None, [prefix, words[-24:].strip("-"), mark]))
