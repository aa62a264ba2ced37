"""Reads every source, and writes the portfolio's pages."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from tallymark.archive.cache import Cache
from tallymark.archive.files import ignore_folder
from tallymark.core import layout
from tallymark.core.errors import ArchiveError, InputError, TallymarkError, UsageError
from tallymark.core.redaction.scrubber import scrub
from tallymark.kinds import model_of
from tallymark.pages.writer import Written
from tallymark.portfolio.pages.writer import write_portfolio
from tallymark.portfolio.projects import Project
from tallymark.portfolio.reading import Kept, read_project
from tallymark.portfolio.sources.checkout import Checkout, is_checkout
from tallymark.portfolio.sources.listing import Listing
from tallymark.portfolio.sources.naming import Source, named_sources
from tallymark.portfolio.sources.remote import Remote
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace

_AT_ONCE = 8


@dataclass(frozen=True)
class Portfolio:
    projects: list[Project]
    parsed: int
    """How many records were new to this run."""
    written: Written


def open_portfolio(
    workspace: Workspace, progress: Callable[[str], None] = lambda _: None
) -> Session:
    """A session whose archive holds no record, only the portfolio's pages."""
    if not workspace.trusted:
        raise UsageError(
            "a portfolio fetches addresses, and reads outside the checkout",
            remedy="If you trust that checkout, pass --trust or run the command from inside it.",
        )
    own = workspace.root / layout.OWN_FOLDER
    ignore_folder(own)
    workspace = replace(workspace, archive_dir=own / "portfolio" / "pages", store_dir=None)
    return Session(workspace, model_of, lambda _: None, in_a_build=True, progress=progress)


def make_portfolio(session: Session) -> Portfolio:
    workspace, settings, today = session.workspace, session.settings, session.now.date()
    sources = named_sources(settings.portfolio, workspace.root)
    folder = session.archive.folder.with_name("sources")
    projects, reports, parsed = [], {}, 0
    with session.archive.locked(), ThreadPoolExecutor(_AT_ONCE) as pool:
        listings = [pool.submit(_listing, source, folder / source.key) for source in sources]
        for source, listing in zip(sources, listings, strict=True):
            session.progress(f"Reading {source.name}")
            kept, new, error = _read(source, listing, folder / source.key)
            site, days = source.settings.site, settings.portfolio_stale_days
            projects.append(
                Project(source.name, source.folder, site, kept.history, error, today, days)
            )
            reports[source.folder] = {path: files for path, (_, files) in kept.rendered.items()}
            parsed += new
        session.progress("Building the site")
        return Portfolio(projects, parsed, write_portfolio(workspace, projects, reports, today))


def _listing(source: Source, folder: Path) -> Listing:
    place = source.place
    if isinstance(place, Path) and not place.exists():
        raise InputError("there is no such folder")
    if isinstance(place, Path) and is_checkout(place):
        return Checkout(place)
    return Remote(str(place), folder / "git")


def _read(source: Source, listing: Future[Listing], folder: Path) -> tuple[Kept, int, str | None]:
    """What was kept of a project that is now out of reach is not shown: it may be far behind."""
    try:
        return *read_project(
            listing.result(), source.settings.branch, Cache(folder / "cache")
        ), None
    except ArchiveError:
        return Kept(), 0, "its archive has a link that leads out of it"
    except TallymarkError as error:
        return Kept(), 0, scrub(error.cause).rstrip(".")
    except OSError as error:
        return Kept(), 0, f"it cannot be read: {error.strerror}"
