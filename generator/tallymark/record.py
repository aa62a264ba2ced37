"""The envelope that every stored report shares, and what the archive asks of each kind."""

import datetime as dt
import hashlib
from typing import Any, ClassVar, Literal, TypedDict

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from tallymark.wording import slug

FORMAT = 1

Kind = Literal["reflection", "prospect", "reckoning"]
KINDS: tuple[Kind, ...] = ("reckoning", "prospect", "reflection")


class Part(BaseModel):
    """Any part of a record. Unknown keys are ignored, so a release may add some.

    The docstrings of fields go into the manual's schemas. Only the script that writes those has
    pydantic read them, since that would slow every start.
    """

    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
    )


class Item(Part):
    """A finding, step or row, as `diff` and the ticket pages see it."""

    id: str
    """The same for the same thing in every run."""
    title: str
    state: str
    """A class, an action, a verdict or a value."""
    anchor: str = ""
    """Its anchor on the report's page; empty where it has none."""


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
    """Orders runs that were created in the same second."""
    tool_version: str
    project: str
    commit: str | None
    forge: str | None = None
    """The repository's web address, where the remote tells it."""
    tickets: list[str] = Field(default_factory=list)
    counts: dict[str, int | None] = Field(default_factory=dict)
    """The headline numbers. Null means not known, which is never 0."""

    # Both are in the form of pydantic's `exclude`.
    NOT_FINDINGS: ClassVar[dict[str, Any]] = {}
    NOT_FINDINGS_IN_A_BUILD: ClassVar[dict[str, Any]] = {}

    def heading(self) -> str:
        """The report's name in an index."""
        return self.kind.capitalize()

    def gist(self) -> list[str]:
        """A few plain sentences, the weightiest first, for the terminal, the feed and the home."""
        raise NotImplementedError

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
        exclude = {"id": True, "created": True, "sequence": True, "forge": True} | self.NOT_FINDINGS
        if in_a_build:
            exclude |= self.NOT_FINDINGS_IN_A_BUILD
        return hashlib.sha256(self.model_dump_json(exclude=exclude).encode()).hexdigest()


def anchor(prefix: str, key: str) -> str:
    """An anchor that depends on a thing's identity and never on its position."""
    words = slug(key[-200:], 200)
    # Capitals, digits and hyphens survive a slug, so such ids need no hash to stay apart.
    if len(key) <= 40 and words and words.upper() == key:
        return f"{prefix}-{words}"
    mark = hashlib.sha256(key.encode("utf-8", "replace")).hexdigest()[:10]
    return "-".join(filter(None, [prefix, words[-24:].strip("-"), mark]))
