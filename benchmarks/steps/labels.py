"""Plans with their right answers. Public plans are kept by their blob ids, and not copied here."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click
import yaml

from tallymark.core.text import decode
from tallymark.git.run import Git, GitError

HERE = Path(__file__).parent
SAMPLES = HERE.parents[1] / "tests" / "readers" / "plans" / "short_plans.yaml"


@dataclass(frozen=True)
class Labelled:
    name: str
    text: str
    steps: int
    also: tuple[int, ...]
    """Other counts that can be defended."""
    line: int
    """Where its first step is."""


def public_plans(labels: Path, clones: Sequence[Path]) -> Iterator[Labelled]:
    with labels.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    holders = _holders([row["blob"] for row in rows], clones)
    for row in rows:
        blob, repository = row["blob"], row["repository"]
        if blob not in holders:
            raise click.ClickException(f"no clone holds the blob {blob}; it is in {repository}")
        name = f"{repository} {blob}"
        text = decode(holders[blob].run("cat-file", "blob", blob), name)
        also = tuple(map(int, row["also"].split()))
        yield Labelled(name, text, int(row["steps"]), also, int(row["line"]))


def _holders(blobs: Sequence[str], clones: Sequence[Path]) -> dict[str, Git]:
    """The first clone that holds each. There are hundreds, so each is asked once."""
    asked = "".join(f"{blob}\n" for blob in blobs).encode()
    holders: dict[str, Git] = {}
    for git in map(Git, clones):
        with suppress(GitError):
            kinds = git.run("cat-file", "--batch-check=%(objecttype)", stdin=asked).splitlines()
            for blob, kind in zip(blobs, kinds, strict=True):
                if kind == b"blob":
                    holders.setdefault(blob, git)
    return holders


def short_plans() -> Iterator[Labelled]:
    """Each twice as it is, and once with sections after it that hold no work."""
    decoys = SAMPLES.with_name("decoys.md").read_text(encoding="utf-8")
    for name, sample in yaml.safe_load(SAMPLES.read_bytes()).items():
        for more in ("", "", decoys):
            yield Labelled(name, sample["text"] + more, sample["steps"], (), sample["line"])
