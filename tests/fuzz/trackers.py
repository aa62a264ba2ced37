"""Fuzz targets: Jira's markups, and a tracker's answers. Nothing here opens a connection."""

import json
from contextlib import suppress
from functools import cache
from unittest.mock import patch

import httpx

from tallymark.core.errors import ServiceError
from tallymark.readers.issues.jira_markup import markdown_of
from tallymark.trackers.comment import Comment, as_adf
from tallymark.trackers.github import GitHub
from tallymark.trackers.http import Access
from tallymark.trackers.jira import Jira
from tallymark.trackers.linear import Linear

COMMENT = Comment("prospect", "A plan", ("HOLD",), ("DEFER: A step",))
WIKI = b"h2. Steps\n# {{a.py}} *b* -c- [d|https://e]\n#* f\n{code:py}\nx\n{code}{panel}"
ADF = json.dumps(as_adf(COMMENT)).encode()
JIRA = {"id": "1", "key": "A-1", "fields": {"status": {"name": "Done"}, "issuelinks": [{}]}}
LINEAR = {"id": "1", "identifier": "A-1", "state": {"type": "completed"}, "estimate": 1}
LINEAR_PAGE = {"nodes": [LINEAR], "pageInfo": {"hasNextPage": False, "endCursor": "a"}}
BODIES = [
    [{"id": 1, "number": 1, "state": "open", "labels": ["bug"], "user": {"type": "Bot"}}],
    {"data": {"issues": LINEAR_PAGE, "issue": LINEAR | {"comments": LINEAR_PAGE}}},
    {"errors": [{"message": "not found", "extensions": {"code": "RATELIMITED"}}]},
    {"issues": [JIRA], "comments": [JIRA], "total": 1, "nextPageToken": "a", **JIRA},
]
HEADS = [
    b"200",
    b'200\nlink:</a?page=2>; rel="next"',
    b"429\nretry-after:Thu, 01 Jan 1970 00:17:00 GMT",
    b"403\nx-ratelimit-remaining:0\nx-ratelimit-reset:12",
    b"307\nlocation:http://127.0.0.1/a",
]


def markup(data, _folder):
    text = data.decode(errors="replace")
    markdown_of(text)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return
    markdown_of(document)


@cache
def _clients(transport):
    access = Access("http://127.0.0.1", "token", timeout=1, patience=0)
    with patch("httpx.Client._init_transport", return_value=transport):
        jiras = [Jira(access, "", ["A"], cloud=cloud) for cloud in (True, False)]
        return [GitHub(access, "o/r"), Linear(access, []), *jiras]


_TRANSPORT = httpx.MockTransport(None)


def answers(data, _folder):
    head, _, body = data.partition(b"\n\n")
    status, *lines = head.split(b"\n")
    headers = [line.partition(b":")[::2] for line in lines]
    code = int(status) if status.isdigit() and len(status) == 3 else 200
    _TRANSPORT.handler = lambda _: httpx.Response(code, headers=headers, content=body)
    with patch("tallymark.trackers.tracker.sleep"):
        for client in _clients(_TRANSPORT):
            with suppress(ServiceError):
                client.issues()
            with suppress(ServiceError):
                client.post("1", COMMENT)


TARGETS = {
    "markup": (markup, [WIKI, ADF]),
    "answers": (answers, [h + b"\n\n" + json.dumps(b).encode() for h in HEADS for b in BODIES]),
}
