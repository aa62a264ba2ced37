"""Tells what was posted, on standard error, so that `--json` prints the record alone."""

from collections.abc import Iterable

from tallymark.cli.output import say
from tallymark.runs.post import Posting
from tallymark.trackers.comment import as_markdown

_TOLD = {
    "created": "Posted a comment on {}.",
    "updated": "Updated the comment on {}.",
    "unchanged": "The comment on {} is up to date.",
}


def show_postings(postings: Iterable[Posting]) -> None:
    for posting in postings:
        if posting.outcome:
            say(_TOLD[posting.outcome].format(posting.ticket), err=True)
        else:
            say(f"Would post on {posting.ticket}:", err=True, bold=True)
            for line in as_markdown(posting.comment).splitlines():
                say(f"  {line}".rstrip(), err=True)
        if posting.lacks_link:
            again = f"tallymark link {posting.ticket} prospect --post"
            say(f"The report is not published yet. Once it is, add its link: {again}", err=True)
