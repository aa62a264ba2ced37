"""A remote that asks for a login is reached, and the login goes nowhere else."""

from base64 import b64encode

import pytest

from support.remote import ARCHIVE

pytestmark = [pytest.mark.slow, pytest.mark.covers("REQ-105")]

SECRET = "s3cret-of-the-test"
HEADER = f"Basic {b64encode(f'ci:{SECRET}'.encode()).decode()}"


@pytest.fixture
def address(forge, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with forge.over_http(HEADER) as address:
        yield address


def test_a_login_in_the_address_is_in_no_record_page_or_message(forge, address):
    clone = forge.clone()
    clone.git("remote", "set-url", "origin", f"http://ci:{SECRET}@{address}")
    summary = clone.path / ".tallymark" / "summary.md"

    outcome = clone.run("publish", env={"GITHUB_STEP_SUMMARY": str(summary)})

    assert (outcome.code, len(forge.ids())) == (0, 1)
    written = [path.read_bytes() for path in summary.parent.rglob("*") if path.is_file()]
    assert not any(SECRET.encode() in data for data in written)
    assert SECRET not in outcome.out + outcome.err + forge.bare.git("log", "-p", ARCHIVE)


@pytest.mark.parametrize(
    "form", ["ci:{}-expired@{}", "{}@{}", "{1}?private_token={0}", "ci:{}-with@sign@{}"]
)
def test_a_refused_login_is_not_printed(forge, address, form):
    clone = forge.clone()
    clone.git("remote", "set-url", "origin", f"http://{form.format(SECRET, address)}")

    outcome = clone.run("publish", env={"TALLYMARK_DEBUG": "1"})

    assert outcome.code == 69
    assert SECRET not in outcome.out + outcome.err


@pytest.mark.parametrize("place", ["local", "included", "global", "environment"])
def test_a_header_from_the_settings_of_git_is_sent_once(forge, address, tmp_path, place):
    """`actions/checkout` leaves its token in one of the first two places."""
    clone, file = forge.clone(), tmp_path / "settings"
    clone.git("remote", "set-url", "origin", f"http://{address}")
    key, value = f"http.http://{address}.extraheader", f"Authorization: {HEADER}"
    clone.git("config", "--file", ".git/config" if place == "local" else file, key, value)
    if place == "included":
        clone.git("config", f"includeIf.gitdir:{clone.path.as_posix()}/.git.path", file)
    env = {
        "global": {"GIT_CONFIG_GLOBAL": str(file)},
        "environment": {
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": key,
            "GIT_CONFIG_VALUE_0": value,
        },
    }

    assert clone.run("publish", env=env.get(place)).code == 0
    assert len(forge.ids()) == 1
