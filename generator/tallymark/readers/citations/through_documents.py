"""Ties a brief to a campaign's entries through a third document that names both."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, groupby

from tallymark.evidence.ties import Tie
from tallymark.readers.citations.in_documents import Linker
from tallymark.readers.prose import Block


def ties_through(
    path: str, blocks: Sequence[Block], linker: Linker, registry: Collection[str]
) -> list[Tie]:
    """The widest part that names only one brief counts: the document, a section, or a row or
    paragraph. So an index of all briefs does not tie each of them to every id."""
    named = [linker.named_in(block.text) for block in blocks]
    found: set[tuple[str, str]] = set()
    for part in _parts(blocks):
        briefs = {brief for at in part for brief in named[at][0]}
        if len(briefs) == 1:
            brief = briefs.pop()
            found.update((brief, name) for at in part for name in named[at][1] if name in registry)
    return [Tie(brief, name, path) for brief, name in sorted(found)]


def _parts(blocks: Sequence[Block]) -> Iterator[Sequence[int]]:
    places = range(len(blocks))
    yield places
    for rank in range(1, 7):
        sections = list(accumulate(b.kind == "heading" and b.level <= rank for b in blocks))
        yield from (list(part) for _, part in groupby(places, sections.__getitem__))
    yield from ([at] for at in places)
