"""Tells what was posted, or what a dry run would send."""

from collections.abc import Iterable

from tallymark.cli.output import say
from tallymark.publish.post import Posting

_TOLD = {
    "created": "Posted a comment on {}.",
    "updated": "Updated the comment on {}.",
    "unchanged": "The comment on {} is up to date.",
}


def show_postings(postings: Iterable[Posting], *, err: bool = True) -> None:
    """`err` keeps standard output for something else, such as a record."""
    for posting in postings:
        if posting.outcome:
            say(_TOLD[posting.outcome].format(posting.ticket), err=err)
        else:
            say(f"Would post on {posting.ticket}:", err=err, bold=True)
            for line in posting.preview.splitlines():
                say(f"  {line}".rstrip(), err=err)
        if posting.lacks_link:
            again = f"tallymark link {posting.ticket} prospect --post"
            say(f"The report is not published yet. Once it is, add its link: {again}", err=True)
