"""Keeps one comment with the review on a pull request."""

import json
import os
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tallymark.core.errors import ServiceError, UsageError
from tallymark.core.wording import counted, listed
from tallymark.project.session import Session
from tallymark.publish.ci.review_text import HOW_TO_ACCEPT, grouped, in_words
from tallymark.reports.review import summary
from tallymark.reports.review.model import Review
from tallymark.trackers.comment import Comment, Link
from tallymark.trackers.connect import open_tracker
from tallymark.trackers.failures import DeniedError
from tallymark.trackers.github import PULL_REQUEST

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
    lines += [HOW_TO_ACCEPT] if review.blocks else []
    groups = grouped(review.model_copy(update={"findings": public}))
    items = (f"{heading}: {it.kind} {in_words(it)}" for heading in groups for it in groups[heading])
    return Comment("review", summary.verdict(review), tuple(lines), tuple(items), _run_link())


def _run_link() -> tuple[Link, ...]:
    with suppress(KeyError):
        url = "{GITHUB_SERVER_URL}/{GITHUB_REPOSITORY}/actions/runs/{GITHUB_RUN_ID}"
        return (Link("The whole report", url.format_map(os.environ)),)
    return ()
