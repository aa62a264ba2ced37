"""The CSV exports of Jira and Linear."""

import math
import re
import unicodedata
from collections.abc import Callable

from tallymark.core.errors import InputError
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.wording import listed, shortened
from tallymark.evidence.issues import Issue
from tallymark.readers.issues.jira_markup import markdown_of
from tallymark.readers.issues.table import Row, Table
from tallymark.readers.issues.words import is_bug, is_known, state_of

JIRA_COLUMNS = ("issue key", "summary")
LINEAR_COLUMNS = ("id", "title")

_KEY = re.compile(r"(?<![\w-])[A-Za-z]\w*+-\d++(?!\w)")
_POINTS = ("custom field (story points)", "custom field (story point estimate)", "story points")
# Linear puts an apostrophe before what a spreadsheet would take for a formula.
_FORMULA_GUARD = re.compile(r"\A'(?=[-+=@])")
_ASSUMED = {
    "status": "These statuses are not known, and are taken as open",
    "resolution": "These resolutions are not known, and are taken as done",
    "type": "These types are not known, and are not taken as bugs",
}


def read_jira(table: Table, path: str) -> list[Issue]:
    return _issues(table, path, JIRA_COLUMNS[0], _jira_issue)


def unknown_jira_words(table: Table, path: str, issues: list[Issue]) -> tuple[str, ...]:
    """Notes on the words that decided something by default. An export is in its maker's language,
    and has no ids or category keys."""
    states = {issue.id: issue.state for issue in issues}
    words: dict[str, set[str]] = {kind: set() for kind in _ASSUMED}
    for row in table.rows(path):
        state = states.get(row.first("issue key").upper())
        if state == "open":
            words["status"].add(row.first("status category", "status"))
        elif state == "closed":
            words["resolution"].add(row.first("resolution"))
        if state:
            words["type"].add(row.first("issue type"))
    return tuple(
        f"{_ASSUMED[kind]}: {listed(unknown, 10)}."
        for kind, seen in words.items()
        if (
            unknown := sorted(
                shortened(scrub(word), 60) for word in seen if not is_known(kind, word)
            )
        )
    )


def read_linear(table: Table, path: str) -> list[Issue]:
    return _issues(table, path, LINEAR_COLUMNS[0], _linear_issue)


def _issues(table: Table, path: str, key: str, issue_of: Callable[[Row], Issue]) -> list[Issue]:
    if "status" not in table.header:
        raise InputError(
            "there is no column `Status`, so open issues cannot be told from closed ones",
            path=path,
            line=table.line,
            remedy="Export all fields.",
        )
    issues = []
    for row in table.rows(path):
        if not _KEY.fullmatch(row.first(key)):
            if not row.first("status"):
                continue  # A note or a total under the table.
            cause = f"`{row.first(key)[:60]}` under `{key}` is not an id like ENG-123"
            raise InputError(cause, path=path, line=row.line)
        if len(row.cells) <= table.header.index("status"):
            raise InputError("this row is cut off", path=path, line=row.line)
        issues.append(issue_of(row))
    return issues


def _jira_issue(row: Row) -> Issue:
    labels = tuple(sorted(row.all("labels")))
    status = row.first("status")
    state = state_of(status, row.first("status category"), row.first("resolution"))
    return Issue(
        id=row.first("issue key").upper(),
        title=row.first("summary"),
        body=markdown_of(row.first("description")),
        state=state,
        status=row.first("resolution", "status") if state == "declined" else status,
        is_bug=is_bug((row.first("issue type"), *labels)),
        estimate=_number(row.first(*_POINTS)),
        blocked_by=_keys(row, "inward issue link (blocks)"),
    )


def _linear_issue(row: Row) -> Issue:
    labels = tuple(filter(None, map(str.strip, row.first("labels").split(","))))
    status = row.first("status")
    # Teams name their own states, so the dates say more than the word.
    dated = (name for name in ("canceled", "completed") if re.search(r"\d", row.first(name)))
    return Issue(
        id=row.first("id").upper(),
        title=_FORMULA_GUARD.sub("", row.first("title")),
        body=_FORMULA_GUARD.sub("", row.first("description")),
        state=state_of(status, next(dated, "")),
        status=status,
        is_bug=is_bug(labels),
        estimate=_number(row.first("estimate")),
        blocked_by=_keys(row, "blocked by"),
    )


def _keys(row: Row, *columns: str) -> tuple[str, ...]:
    return tuple(key.upper() for cell in row.all(*columns) for key in _KEY.findall(cell))


def _number(text: str) -> float | None:
    """An estimate is only a hint at a job's size, so one that is no number is none."""
    try:
        number = float(unicodedata.normalize("NFKC", text).replace(",", "."))
    except ValueError:
        return None
    return number if 0 <= number < math.inf else None
