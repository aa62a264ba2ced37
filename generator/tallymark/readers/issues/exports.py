"""Tells the exports of issues apart by their content."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tallymark.core.errors import InputError
from tallymark.evidence.issues import Issue
from tallymark.readers.issues import github, spreadsheets
from tallymark.readers.issues.table import find_table

PLACES = ("issues*.json", "issues*.csv", "jira*.csv", "linear*.csv")

_NAME = re.compile(
    r"(?:docs/)?(?:(?:gh-|github-)?issues[^/]*\.(?:json|csv)|(?:jira|linear)[^/]*\.csv)", re.I
)
_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+(?:[{\[\]]|\Z))')
_KEY_IN_A_CELL = re.compile(r'(?:^|[,;\t|])"?[A-Z][A-Z0-9]++-\d++"?(?:$|[,;\t|])', re.M)


class NotAnExportError(InputError):
    """The file is of something else."""


@dataclass(frozen=True)
class Export:
    format: str
    issues: list[Issue]
    notes: tuple[str, ...] = ()


def discover(files: Iterable[str]) -> list[str]:
    return [path for path in files if _NAME.fullmatch(path)]


def read(text: str, path: str, depth: int) -> Export:
    if _JSON.match(text):
        if '"number"' in text or not text.strip("[] \t\n"):
            issues, notes = github.read(text, path, depth)
            return Export("github", issues, tuple(notes))
    elif table := find_table(text, spreadsheets.JIRA_COLUMNS):
        issues = spreadsheets.read_jira(table, path)
        return Export("jira", issues, spreadsheets.unknown_jira_words(table, path, issues))
    elif table := find_table(text, spreadsheets.LINEAR_COLUMNS):
        return Export("linear", spreadsheets.read_linear(table, path))
    elif _KEY_IN_A_CELL.search(text[:100_000]):
        raise InputError(
            "it lists issues, but not under the headers of Jira or Linear",
            path=path,
            remedy="Export it in English, or name the columns `Issue key`, `Summary` and `Status`.",
        )
    raise NotAnExportError(
        "this is not an export of issues" if text.strip() else "the file is empty",
        path=path,
        remedy="Give GitHub's JSON with `number`, Jira's CSV with `Issue key` and `Summary`, "
        "or Linear's CSV with `ID` and `Title`.",
    )
