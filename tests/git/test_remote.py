import pytest

from tallymark.git.remote import parse_remote


@pytest.mark.covers("REQ-007")
@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/acme/shop",
        "https://x-access-token:se/cr@et@GitHub.com/acme/shop.git/",
        "git@github.com:acme/shop.git",
        "ssh://git@ssh.github.com:443/acme/shop.git",
    ],
)
def test_every_spelling_is_one_project_and_holds_no_credential(address):
    remote = parse_remote(address)
    assert remote.identity == "github.com/acme/shop"
    assert remote.forge == "https://github.com/acme/shop"


@pytest.mark.parametrize("address", ["git@github-work:acme/shop", "https://example.org/a/b"])
def test_an_unknown_host_gives_no_links(address):
    assert parse_remote(address).forge is None


def test_a_folder_is_named_without_its_path():
    remote = parse_remote("file:///home/someone/shop.git")
    assert remote == parse_remote("/home/someone/shop.git/")
    assert remote != parse_remote("/srv/shop.git")
    assert "someone" not in remote.identity
