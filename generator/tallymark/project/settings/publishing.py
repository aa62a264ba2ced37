"""Settings of the published site's address and of the trackers."""

from typing import Literal, get_args

from pydantic import Field, NonNegativeFloat, PositiveFloat

from tallymark.project.settings.section import Section, Texts

TrackerName = Literal["github", "linear", "jira"]
TRACKERS: tuple[TrackerName, ...] = get_args(TrackerName)


class PublishingSettings(Section):
    site_url: str | None = None
    """The address of the published site. By default that of `mkdocs.yml`, else that of Pages."""
    github_api_url: str | None = None
    """GitHub's REST API, on one of GitHub's own hosts. Give any other in `GITHUB_API_URL`."""
    github_repository: str | None = None
    """The `owner/name` whose issues are meant. By default `GITHUB_REPOSITORY`, else the remote."""
    linear_api_url: str | None = None
    """Linear's endpoint, on Linear's own host. Give any other in `LINEAR_API_URL`."""
    linear_teams: Texts = Field(default_factory=list)
    """The keys of this project's Linear teams. By default `ticket_prefixes`, else every team."""
    jira_url: str | None = None
    """A Jira Cloud site, such as `https://example.atlassian.net`. Give any other in `JIRA_URL`."""
    jira_projects: Texts = Field(default_factory=list)
    """The keys of this project's Jira projects. By default `JIRA_PROJECT`, or `ticket_prefixes`."""
    jira_deployment: Literal["cloud", "data-center"] | None = None
    """Which Jira it is. By default Cloud where `JIRA_EMAIL` is set, else Data Center."""
    ticket_context: bool = True
    """Whether a prospect reads the tickets that its plan names, where a token is set."""
    tracker_timeout: PositiveFloat = Field(default=30, le=3600)
    """The seconds to wait for a tracker's answer."""
    tracker_patience: NonNegativeFloat = Field(default=300, le=86400)
    """The most seconds to wait out a tracker's throttling, for one request."""
