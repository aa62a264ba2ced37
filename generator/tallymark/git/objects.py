"""Reads many of a repository's objects with one git process."""

import tempfile
from collections.abc import Iterator, Sequence

from tallymark.git.run import Git


def read_objects(git: Git, objects: Sequence[str]) -> Iterator[bytes]:
    """What those objects hold, one at a time. One that the repository lacks is empty."""
    if not objects:
        return
    asked = "".join(f"{name}\n" for name in objects).encode()
    with tempfile.TemporaryFile() as spool:
        spool.writelines(git.stream("cat-file", "--batch", stdin=asked))
        spool.seek(0)
        while header := spool.readline():
            yield (
                b""
                if header.endswith(b"missing\n")
                else spool.read(int(header.split()[2]) + 1)[:-1]
            )
