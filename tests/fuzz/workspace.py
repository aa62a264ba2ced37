"""The readers of settings and of remotes' addresses."""

from tallymark.core.redaction.scrubber import scrub
from tallymark.git.remote import parse_remote
from tallymark.project.workspace import Workspace


def settings(data, folder):
    (folder / "mkdocs.yml").write_bytes(data)
    Workspace.open(folder)


def remote(data, _):
    address = data.decode("utf-8", "replace")
    assert isinstance(parse_remote(address).identity, str)
    scrub(address)


TARGETS = {
    "settings": (
        settings,
        [
            b"docs_dir: a\nplugins:\n- tallymark: {limits: {depth: !ENV [A, 3]}, archive: ~/a}\n",
            b"INHERIT: mkdocs.yml\nplugins: {tallymark: {section: a/b, tiers: {S: {low: 1}}}}\n",
        ],
    ),
    "remote": (remote, [b"https://a:b@github.com/c/d.git", b"git@example.org:a/b", b"/home/a/b"]),
}
