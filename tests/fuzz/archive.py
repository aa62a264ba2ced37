"""The readers of settings, of remotes' addresses and of stored records."""

from pathlib import Path

from tallymark.archive.entry import Entry
from tallymark.archive.formats import from_json
from tallymark.privacy import scrub
from tallymark.sources.remote import parse_remote
from tallymark.workspace import Workspace

RELEASED = Path(__file__).parents[1] / "archive" / "released"


def settings(data, folder):
    (folder / "mkdocs.yml").write_bytes(data)
    Workspace.open(folder)


def remote(data, _):
    address = data.decode("utf-8", "replace")
    assert isinstance(parse_remote(address).identity, str)
    scrub(address)


def record(data, _):
    kind = next(
        (k for k in ("prospect", "reflection") if f'"{k}"'.encode() in data[:60]), "reckoning"
    )
    Entry.of(from_json(data, kind, "record.json"))


TARGETS = {
    "settings": (
        settings,
        [
            b"docs_dir: a\nplugins:\n- tallymark: {limits: {depth: !ENV [A, 3]}, archive: ~/a}\n",
            b"INHERIT: mkdocs.yml\nplugins: {tallymark: {section: a/b, tiers: {S: {low: 1}}}}\n",
        ],
    ),
    "remote": (remote, [b"https://a:b@github.com/c/d.git", b"git@example.org:a/b", b"/home/a/b"]),
    "record": (record, [path.read_bytes() for path in sorted(RELEASED.glob("*/*/*/*.json"))]),
}
