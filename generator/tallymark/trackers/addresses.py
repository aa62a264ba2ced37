"""Where a tracker's token may go. Anyone can write a checkout's settings, so they cannot say."""

import os
import re
from dataclasses import dataclass

from tallymark.core.errors import ServiceError
from tallymark.project.settings.publishing import PublishingSettings


@dataclass(frozen=True)
class _Service:
    setting: str
    variable: str
    own_hosts: str
    """A pattern for the hosts that the service itself runs, whoever the tenant is."""
    default: str = ""


_SERVICES = {
    "github": _Service(
        "github_api_url",
        "GITHUB_API_URL",
        r"api\.github\.com|api\.[a-z0-9-]+\.ghe\.com",
        "https://api.github.com",
    ),
    "linear": _Service(
        "linear_api_url", "LINEAR_API_URL", r"api\.linear\.app", "https://api.linear.app/graphql"
    ),
    "jira": _Service("jira_url", "JIRA_URL", r"[a-z0-9-]+\.atlassian\.net|api\.atlassian\.com"),
}


def address_of(tracker: str, settings: PublishingSettings) -> str:
    """The setting where that names the service's own host, else the environment's address."""
    service = _SERVICES[tracker]
    written: str = getattr(settings, service.setting) or ""
    own = rf"https://(?:{service.own_hosts})(?::443)?(?:/[\w./-]*)?"
    if re.fullmatch(own, written, re.ASCII | re.IGNORECASE):
        return written
    if given := os.environ.get(service.variable, "").strip():
        return given
    if written:
        raise ServiceError(
            f"no token is sent to {written}, which only the setting `{service.setting}` names",
            remedy=f"If you trust that address, set {service.variable} to it.",
        )
    if not service.default:
        raise ServiceError(
            f"{tracker.title()}'s address is not known",
            remedy=f"Give it in the setting `{service.setting}`, or in {service.variable}.",
        )
    return service.default
