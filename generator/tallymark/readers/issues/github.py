"""GitHub's issues, as `gh issue list --json` and the REST API give them."""

import json
import re
from typing import Any

from tallymark.core.errors import InputError
from tallymark.core.loose_json import object_of, objects_of, text_of, texts_of
from tallymark.core.structured import parse_json
from tallymark.evidence.issues import Issue
from tallymark.readers.issues.words import is_bug, state_of

_DEFAULT_PAGE = 30
_SPACE = re.compile(r"\s*+")
_COMMAND = (
    "gh issue list --state all --limit 10000 "
    "--json number,url,title,body,state,stateReason,labels,issueType,blockedBy"
)


def read(text: str, path: str, depth: int) -> tuple[list[Issue], list[str]]:
    """The issues, and any doubt that they are all there."""
    items = [item for page in _documents(text, path, depth) for item in _items(page)]
    for number, item in enumerate(items, 1):
        for key in ("number", "title", "state"):
            if key not in object_of(item) or (key != "title" and not text_of(item[key])):
                raise InputError(
                    f"entry {number} has no `{key}`, so this is no whole export of GitHub's issues",
                    path=path,
                    remedy=f"Make one with: {_COMMAND}",
                )
    issues = [issue_of(item) for item in items if item.get("pull_request") is None]
    notes = []
    if len(items) == _DEFAULT_PAGE:
        kind = "open issues" if all(issue.state == "open" for issue in issues) else "issues"
        notes.append(
            f"It holds exactly {_DEFAULT_PAGE} {kind}, which is all that GitHub gives unless told "
            f"otherwise, so some are probably missing. Export them with: {_COMMAND}"
        )
    return issues, notes


def issue_of(item: dict[str, Any]) -> Issue:
    labels = texts_of(item.get("labels"))
    types = texts_of(item.get("type") or item.get("issueType"))
    status = text_of(item.get("state")).lower()
    reason = text_of(item.get("stateReason") or item.get("state_reason"))
    state = state_of(status, category=status, resolution=reason)
    return Issue(
        id=f"GH-{text_of(item.get('number'))}",
        title=text_of(item.get("title")),
        body=text_of(item.get("body")).replace("\r\n", "\n"),
        state=state,
        status=reason.lower().replace("_", " ") if state == "declined" else status,
        is_bug=is_bug((*types, *labels)),
        blocked_by=_blockers(item),
    )


def _blockers(item: dict[str, Any]) -> tuple[str, ...]:
    """Those of the same repository, since another's number would name the wrong issue."""
    listed = item.get("blockedBy")
    home = _home(item)
    return tuple(
        f"GH-{text_of(blocker.get('number'))}"
        for blocker in objects_of(object_of(listed).get("nodes", listed))
        if home in ("", _home(blocker))
    )


def _home(item: dict[str, Any]) -> str:
    return text_of(item.get("html_url") or item.get("url")).rpartition("/")[0]


def _documents(text: str, path: str, depth: int) -> list[Any]:
    """`gh api --paginate` prints one document after another, and `jq` one on each line."""
    try:
        return [parse_json(text, path, depth)]
    except InputError as error:
        if "Extra data" not in error.cause:
            raise
    decoder = json.JSONDecoder(strict=False)
    documents, start = [], 0
    while (space := _SPACE.match(text, start)) and (start := space.end()) < len(text):
        try:
            end = decoder.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            line = text.count("\n", 0, start) + 1
            raise InputError("not valid JSON from here on", path=path, line=line) from None
        documents.append(parse_json(text[start:end], path, depth))
        start = end
    return documents


def _items(page: Any) -> list[Any]:
    if isinstance(page, dict):
        page = page.get("items", page.get("issues", [page]))
    listed = page if isinstance(page, list) else [page]
    return [item for each in listed for item in (each if isinstance(each, list) else [each])]
