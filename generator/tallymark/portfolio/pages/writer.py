"""Renders the portfolio's pages into a folder of their own."""

import datetime as dt
import uuid
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from tallymark.archive.files import write_if_changed, writing
from tallymark.core import layout
from tallymark.core.errors import UsageError
from tallymark.pages.assets import PLOTLY, data_script, own_assets, plotly_script
from tallymark.pages.feed import SiteAddress
from tallymark.pages.writer import Written
from tallymark.portfolio.digest import digests
from tallymark.portfolio.pages.reports import report_files
from tallymark.portfolio.projects import Project
from tallymark.project.workspace import Workspace
from tallymark.render.templates import render

Reports = Mapping[str, Mapping[str, dict[str, str]]]
"""The files of each report that has a page, by its project's folder and its record's path."""

_MENU = {"Projects": "index.md", "Digests": "digests/index.md", "Tickets": "tickets/index.md"}
_WEEKS_IN_FEED = 26


def write_portfolio(
    workspace: Workspace, projects: Sequence[Project], reports: Reports, today: dt.date
) -> Written:
    projects = sorted(projects, key=lambda project: project.order)
    weeks, tickets = digests(projects, today), _shared_tickets(projects)
    page = partial(render, projects=projects, digests=weeks, tickets=tickets, today=today)
    names = sorted(project.name for project in projects)
    texts = {
        "index.md": page("portfolio/home.md.j2"),
        "digests/index.md": page("portfolio/digests.md.j2"),
        "tickets/index.md": page("portfolio/tickets.md.j2"),
        layout.FEED: page(
            "portfolio/feed.xml.j2",
            digests=weeks[:_WEEKS_IN_FEED],
            address=SiteAddress.of(workspace),
            own=layout.FEED,
            urn=partial(_urn, workspace.site_url or " ".join(names)),
        ),
        **{week.page: page("portfolio/digest.md.j2", digest=week) for week in weeks},
        **{layout.ticket_path(t): page("portfolio/ticket.md.j2", ticket=t) for t in tickets},
        **own_assets("index.md"),
        f"{layout.ASSETS}/names.js": data_script("names", _names(projects, tickets)),
        layout.TESTS_DATA: data_script("tests", None),
    }
    wide, unsearched = {"index.md"}, {week.page for week in weeks[1:]}
    ticket_pages = set(map(layout.ticket_path, tickets))
    for project in projects:
        folder = f"projects/{project.folder}"
        texts[f"{folder}/index.md"] = page("portfolio/project.md.j2", project=project)
        for report in (each for each in project.history.reports if each.page):
            own = reports[project.folder][report.entry.file]
            files = report_files(project, report, own, ticket_pages)
            texts |= {f"{folder}/{name}": text for name, text in files.items()}
            unsearched.add(f"{folder}/{report.page}")
    data = {name: text.encode() for name, text in texts.items()}
    data[PLOTLY] = plotly_script().read_bytes()
    _refuse_clashes(workspace, list(data))
    _write(workspace.archive_dir, data)
    return Written(list(data), _MENU, wide | ticket_pages, unsearched, bulk=set(), faults=[])


def _shared_tickets(projects: Sequence[Project]) -> dict[str, list[Project]]:
    naming: dict[str, list[Project]] = {}
    for project in projects:
        for ticket in project.history.tickets:
            naming.setdefault(ticket, []).append(project)
    by_number = sorted(naming, key=lambda t: (t.partition("-")[0], len(t), t))
    return {ticket: naming[ticket] for ticket in by_number if len(naming[ticket]) > 1}


def _names(projects: Sequence[Project], tickets: Mapping[str, object]) -> list[list[str]]:
    """What the search box finds by a part of its name."""
    names = [["Ticket", ticket, "", "", layout.ticket_path(ticket)] for ticket in tickets]
    for project in projects:
        folder = f"projects/{project.folder}"
        names.append(["Project", project.name, "", project.status, f"{folder}/index.md"])
        for plan in project.history.plans:
            entry, page = plan.entry, f"{folder}/{plan.page or 'index.md'}"
            names.append(["Plan", entry.heading, project.name, entry.highlights.verdict, page])
    return names


def _urn(portfolio: str, name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"tallymark:portfolio:{portfolio}:{name}").urn


def _refuse_clashes(workspace: Workspace, names: Sequence[str]) -> None:
    """A page of the site's own would be hidden, and an archive left there would be published."""
    if site := workspace.site:
        section = site.docs_dir / workspace.section
        for name in (*layout.FOLDERS.values(), *names):
            if (section / name).exists():
                raise UsageError(
                    "the portfolio needs its section of the site to itself, and this is in it",
                    path=workspace.name_of(section / name),
                    remedy="Move it, or name another folder with the setting `section`.",
                )


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write_if_changed(folder / name, data)
    for path in list(folder.glob("[!.]*/**/[!.]*.*")):
        if path.relative_to(folder).as_posix() not in files:
            with writing(path):
                path.unlink()
