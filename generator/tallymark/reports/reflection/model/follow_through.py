"""The stored form of what became of earlier prospects."""

from tallymark.core.parts import Part


class Outcome(Part):
    """What the commits since a prospect did to some planned files."""

    changed: int
    unchanged: int
    unplanned: int
    """Files that the plan never named, in the commits that changed a planned file."""
    reverts: int
    """Reverts among those commits."""


class OutcomeNames(Part):
    changed: list[str]
    unchanged: list[str]
    unplanned: list[str]
    """The first few."""
    reverts: list[str]
    reproduce: dict[str, str]


class Followed(Part):
    prospect: str
    """The prospect's id."""
    title: str
    by_time: bool
    """Whether its commit is no longer in this history, so that later commits were told by date."""
    commits_since: int
    outcome: Outcome
    names: OutcomeNames | None
    """Kept only for the latest prospects with commits since, so that a record stays small."""


class ActionOutcome(Part):
    action: str
    steps: int
    outcome: Outcome


class FollowThrough(Part):
    prospects: list[Followed]
    """Newest first."""
    by_action: list[ActionOutcome]
    """Of the prospects with commits since."""
