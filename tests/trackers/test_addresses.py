import pytest

from support.trackers import FakeGitHub
from tallymark.core.errors import ServiceError
from tallymark.project.settings.publishing import PublishingSettings
from tallymark.trackers.addresses import address_of

pytestmark = pytest.mark.covers("REQ-105")

SETTINGS = {"github": "github_api_url", "linear": "linear_api_url", "jira": "jira_url"}


def chosen(tracker, written):
    return address_of(tracker, PublishingSettings(**{SETTINGS[tracker]: written}))


@pytest.mark.parametrize(
    ("tracker", "address"),
    [
        ("github", "https://api.github.com/"),
        ("github", "https://api.example.ghe.com"),
        ("linear", "https://api.linear.app/graphql"),
        ("jira", "https://Example.atlassian.net"),
    ],
)
def test_a_setting_may_name_the_services_own_host(tracker, address):
    assert chosen(tracker, address) == address


@pytest.mark.parametrize(
    ("tracker", "address"),
    [
        ("github", "https://api.github.com.example.org"),
        ("github", "https://api.github.com@example.org"),
        ("github", "http://api.github.com"),
        ("github", "https://api.linear.app"),
        ("linear", "https://example.org/api.linear.app"),
        ("jira", "https://example.org#.atlassian.net"),
        ("jira", "https://jira.example.org"),
    ],
)
def test_any_other_address_needs_the_variable(tracker, address, monkeypatch):
    variable = SETTINGS[tracker].upper()
    with pytest.raises(ServiceError, match=f"set {variable} "):
        chosen(tracker, address)
    monkeypatch.setenv(variable, "https://mine.example.org")
    assert chosen(tracker, address) == "https://mine.example.org"


def test_a_checkouts_address_gets_no_request(project, start, monkeypatch):
    service = start(FakeGitHub)
    monkeypatch.delenv("GITHUB_API_URL")
    settings = f"site_name: a\nplugins:\n- tallymark:\n    github_api_url: {service.url}\n"
    project.write({"mkdocs.yml": settings, "docs/index.md": "# A\n"})
    done = project.run("reckon", "--tracker", "github", "--no-save")
    assert (done.code, service.requests) == (69, [])
    assert "GITHUB_API_URL" in done.err

    trusting = {"GITHUB_API_URL": service.url}
    assert project.run("reckon", "--tracker", "github", "--no-save", env=trusting).code == 0
    assert service.requests
