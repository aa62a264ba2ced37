"""Shows a review on a pull request: as Markdown, as annotations, and as one comment."""

import json
import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tallymark.core.errors import ServiceError, UsageError
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.wording import counted, listed
from tallymark.project.session import Session
from tallymark.publish.ci.actions import annotation
from tallymark.reports.review import summary
from tallymark.reports.review.model import Review
from tallymark.trackers.comment import Comment, Link, markdown_text
from tallymark.trackers.connect import open_tracker
from tallymark.trackers.failures import DeniedError
from tallymark.trackers.github import PULL_REQUEST

# Of each level, GitHub shows this many for a step, and drops the rest without a word.
_MOST_ANNOTATIONS = 10
_LEVELS = {"Blocks": "error", "To look at": "warning", "Accepted": "notice"}
_HOW_TO_ACCEPT = "If this is meant, add the commit trailer Tallymark-Accept: REASON"

Outcome = Literal["created", "updated", "unchanged", "not allowed"]


@dataclass(frozen=True)
class PullRequest:
    number: int
    is_from_a_fork: bool


def find_pull_request() -> PullRequest:
    with suppress(OSError, ValueError, LookupError, TypeError):
        event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
        pull = event["pull_request"]
        head, base = (pull.get(side, {}).get("repo") or {} for side in ("head", "base"))
        number = int(pull.get("number") or event["number"])
        return PullRequest(number, head.get("full_name") != base.get("full_name"))
    if found := re.fullmatch(r"refs/pull/(\d+)/\w+", os.environ.get("GITHUB_REF", "")):
        return PullRequest(int(found[1]), is_from_a_fork=False)
    raise UsageError(
        "--post finds no pull request here",
        remedy="Run it in a `pull_request` workflow. Elsewhere, post what --markdown prints.",
    )


def as_markdown(review: Review) -> str:
    """In the Markdown of the forges, where a mention or a number in plain text becomes a link."""
    blocks = [f"## Tallymark review\n\n**{summary.verdict(review)}**"]
    blocks.append(markdown_text(f"{summary.scope(review)}."))
    for heading, lines in _grouped(review).items():
        items = (f"- `{it.kind}` {markdown_text(_words(it))}" for it in lines)
        blocks += [f"### {heading}", "\n".join(items)] if lines else []
    if gains := summary.gains(review):
        blocks.append(f"Gained: {listed(gains)}.")
    if review.unchecked:
        blocks += ["### Not checked", "\n".join(f"- {markdown_text(g)}" for g in review.unchecked)]
    if review.blocks:
        blocks.append(markdown_text(_HOW_TO_ACCEPT))
    return scrub("\n\n".join(blocks)) + "\n"


def annotations(review: Review) -> Iterator[str]:
    for heading, lines in _grouped(review).items():
        level = _LEVELS[heading]
        shown = lines if len(lines) <= _MOST_ANNOTATIONS else lines[: _MOST_ANNOTATIONS - 1]
        for it in shown:
            message = f"{it.subject}: {_text(it)}"
            yield annotation(level, message, file=it.path, line=it.line, title=it.kind)
        if more := sum(it.count for it in lines[len(shown) :]):
            message = f"{more:,} more are in this run's summary."
            yield annotation(level, message, title="Tallymark review")


def post(session: Session, review: Review, pull: PullRequest) -> Outcome:
    """With no finding it makes no comment, but an earlier one must stop saying that there is."""
    comment = _comment(review, session.committed.changed)
    try:
        github = open_tracker(session, "github")
        return github.post(f"{PULL_REQUEST}{pull.number}", comment, create=bool(review.findings))
    except ServiceError as error:
        if pull.is_from_a_fork or isinstance(error, DeniedError):
            return "not allowed"
        raise


def _comment(review: Review, uncommitted: Collection[str]) -> Comment:
    # What is not committed is no part of the pull request, and its readers may not see it.
    public = tuple(
        finding
        for finding in review.findings
        if finding.path not in uncommitted and not any(p in finding.text for p in uncommitted)
    )
    lines = [f"Gained: {listed(gains)}."] if (gains := summary.gains(review)) else []
    if left_out := len(review.findings) - len(public):
        lines.append(f"Not shown: {counted(left_out, 'finding')} in uncommitted files.")
    if review.unchecked:
        lines.append("Some things could not be checked. The run's summary says which.")
    lines += [_HOW_TO_ACCEPT] if review.blocks else []
    groups = _grouped(review.model_copy(update={"findings": public}))
    items = (f"{heading}: {it.kind} {_words(it)}" for heading in groups for it in groups[heading])
    return Comment("review", summary.verdict(review), tuple(lines), tuple(items), _run_link())


def _run_link() -> tuple[Link, ...]:
    with suppress(KeyError):
        url = "{GITHUB_SERVER_URL}/{GITHUB_REPOSITORY}/actions/runs/{GITHUB_RUN_ID}"
        return (Link("The whole report", url.format_map(os.environ)),)
    return ()


def _grouped(review: Review) -> dict[str, list[summary.Line]]:
    groups: dict[str, list[summary.Line]] = {heading: [] for heading in _LEVELS}
    for it in summary.folded(review.findings):
        groups["Blocks" if it.blocks else "Accepted" if it.lifted else "To look at"].append(it)
    return groups


def _words(line: summary.Line) -> str:
    subject = "" if line.subject == line.place else f" {line.subject}"
    return f"{line.place}{subject} \u2013 {_text(line)}"


def _text(line: summary.Line) -> str:
    return f"{line.text} ({line.lifted})" if line.lifted else line.text
