"""The reader of a portfolio's sources."""

from pydantic import ValidationError

from tallymark.portfolio.sources.naming import named_sources
from tallymark.project.settings import Settings


def sources(data, folder):
    try:
        listed = Settings(portfolio=data.decode("utf-8", "replace").split("\n")).portfolio
    except ValidationError:
        return
    found = named_sources(listed, folder)
    assert len({source.folder for source in found} - {""}) == len(found)


TARGETS = {
    "sources": (
        sources,
        [b"https://a:b@example.org/c/d.git\ngit@example.org:e/d\n../d\nfile:///d"],
    ),
}
