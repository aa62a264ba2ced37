"""Puts a report's verdict and its link on tickets, and never the whole report."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tallymark.archive.entry import Entry
from tallymark.core.errors import ServiceError, UsageError
from tallymark.core.record import Record
from tallymark.core.wording import listed
from tallymark.project.session import Session
from tallymark.project.settings.publishing import TRACKERS
from tallymark.publish.permalinks import Permalink, Permalinks
from tallymark.trackers.comment import Comment, as_adf, as_markdown, as_wiki
from tallymark.trackers.connect import is_jira_cloud, open_tracker, ticket_id, trackers_for
from tallymark.trackers.failures import DeniedError, NotFoundError
from tallymark.trackers.tracker import Outcome


@dataclass(frozen=True)
class Posting:
    ticket: str
    comment: Comment
    outcome: Outcome | None
    """None in a dry run."""
    preview: str
    """The comment in its tracker's markup."""
    lacks_link: bool
    """Whether the link was left out, because the report is not published."""


def post_report(
    session: Session,
    record: Record,
    *,
    tickets: Sequence[str] | None = None,
    tracker: str | None = None,
    dry_run: bool = False,
) -> Iterator[Posting]:
    """Posts on the tickets, by default those that the report names. A dry run asks nothing."""
    permalinks, entry = Permalinks(session), Entry.of(record)
    quoting = _may_quote(session, entry)
    refused: dict[str, ServiceError] = {}
    for ticket in _tickets(record, tickets, tracker):
        report, page = permalinks.of_report(entry, ticket), permalinks.of_ticket(ticket)
        comment = _comment(record, ticket, report, page, quoting=quoting)
        outcome = None
        if not dry_run:
            client = open_tracker(session, tracker or _tracker_of(session, ticket))
            try:
                outcome = client.post(ticket, comment)
            except (NotFoundError, DeniedError) as error:
                # It may be locked, or only look like a ticket. The rest get theirs.
                refused[ticket] = error
                continue
            if page and page.is_published:
                client.attach(ticket, page.link)
        preview = _preview(
            session, [tracker] if tracker else trackers_for(session, ticket), comment
        )
        yield Posting(ticket, comment, outcome, preview, lacks_link=not report.is_published)
    if first := next(iter(refused.values()), None):
        cause = f"nothing was posted on {listed(list(refused), 10)}: {first.cause}"
        raise ServiceError(cause, remedy=first.remedy)


def _tickets(record: Record, given: Sequence[str] | None, tracker: str | None) -> list[str]:
    tickets = list(map(ticket_id, record.tickets if given is None else given))
    if tracker:
        tickets = [t for t in tickets if t.startswith("GH-") == (tracker == "github")]
    if not tickets:
        raise UsageError(
            f"there is no {f'{tracker} ' if tracker else ''}ticket to post this {record.kind} on",
            remedy="Name one in the plan, or use: tallymark link TICKET REPORT --post",
        )
    return tickets


def _may_quote(session: Session, entry: Entry) -> bool:
    """A report that would be held back is posted without its words, but for a ticket's own."""
    if entry.kind != "prospect" or not entry.provenance:
        return True  # Only `link` posts these, and it refuses what is not published.
    # The titles take nothing from the notes, the answers or the text of other tickets.
    private = [s for s in entry.provenance.private if s.kind in ("document", "file", "piped")]
    if entry.series.partition(" ")[0] in TRACKERS:
        return not any(source.kind == "piped" for source in private)
    own = entry.provenance.model_copy(update={"private": private, "reports": []})
    return entry.id not in session.local_only([entry.model_copy(update={"provenance": own})])


def _comment(
    record: Record, ticket: str, report: Permalink, page: Permalink | None, *, quoting: bool
) -> Comment:
    title = record.heading() if quoting and record.kind == "prospect" else str(record.date)
    lines, items = record.summary()[:1], _items(record, ticket)
    if not quoting:
        verdict, *steps = record.items()
        lines = [f"{verdict.state}. The plan is not pushed, so none of its words are shown."]
        items = tuple(f"{step.state}: step {number}" for number, step in enumerate(steps, 1))
    if not report.is_published:
        lines.append("The full report is not published yet.")
    links = tuple(each.link for each in (report, page) if each and each.is_published)
    return Comment(record.kind, title, tuple(lines), items, links)


def _preview(session: Session, trackers: list[str], comment: Comment) -> str:
    if trackers != ["jira"]:
        return as_markdown(comment)
    if is_jira_cloud(session):
        return json.dumps(as_adf(comment), ensure_ascii=False)
    return as_wiki(comment)


def _items(record: Record, ticket: str) -> tuple[str, ...]:
    """Every step of a plan; of another report, only what names the ticket."""
    if record.kind == "prospect":
        _verdict, *items = record.items()
    else:
        items = record.mentions().get(ticket, [])
    return tuple(f"{item.state}: {item.title}" for item in items)


def _tracker_of(session: Session, ticket: str) -> str:
    names = trackers_for(session, ticket)
    if not names:
        raise ServiceError(
            f"there is no token for the tracker of {ticket}",
            remedy="Set LINEAR_API_KEY, or JIRA_EMAIL and JIRA_API_TOKEN.",
        )
    if names[1:]:
        raise UsageError(
            f"{ticket} could be in Linear or in Jira",
            remedy="List its prefix in the setting `linear_teams` or `jira_projects`.",
        )
    return names[0]
