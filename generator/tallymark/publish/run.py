"""Publishes: takes in the branch's records, collects, pushes what is new, and lays out the site."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from tallymark.archive.holding import Held
from tallymark.archive.published import BRANCH, note_published
from tallymark.collect import Collected
from tallymark.core import layout
from tallymark.core.errors import UsageError
from tallymark.core.wording import listed
from tallymark.git.remote_refs import as_advertised
from tallymark.project.session import UNKNOWN_PROJECT, Session
from tallymark.publish.addresses import site_url
from tallymark.publish.branch.pages import site_change, site_files
from tallymark.publish.branch.records import ArchiveBranch
from tallymark.publish.branch.scratch import Change, Scratch, Tip, open_scratch
from tallymark.publish.public import PublicView, public_view
from tallymark.publish.ratchet import hold_to_published
from tallymark.startup import open_session

Builder = Callable[[Session, Path], object]
"""Builds the site of a session's archive, in a folder."""


@dataclass(frozen=True)
class Publication:
    dry_run: bool
    collected: Collected
    pulled: int
    pushed: list[str]
    """The paths of the records that were pushed, or in a dry run would have been."""
    held: Held
    site: Path
    url: str | None
    pages: Change | None
    """Likewise for the Pages branch. None where there is none."""
    warnings: list[str]


def pull(session: Session, remote: str) -> int:
    """Takes in the published records, and says how many were new."""
    with _connected(session, remote) as (_, branch):
        session.write_pages()
        return branch.pulled


def publish(
    session: Session,
    remote: str,
    build: Builder,
    *,
    include: Collection[str] = (),
    dry_run: bool = False,
) -> Publication:
    """A dry run does all the same on this machine, and pushes nothing."""
    settings = session.settings
    _check_pages_branch(session)
    with (
        _connected(session, remote, dry_run=dry_run) as (scratch, branch),
        public_view(session, as_advertised(session.git, remote, scratch.refs()), include) as view,
    ):
        collected = view.collect()

        def before_each_try() -> None:
            hold_to_published(view.session, collected, branch.records)
            view.refresh()

        session.progress(f"Pushing {BRANCH}")
        pushed = branch.push(before_each_try)
        site = _Site(view, scratch, branch, build)
        if settings.pages_branch:
            pages = site.push(settings.pages_branch, settings.pages_subdir)
        else:
            pages = None
            site.bring_up_to_date()
    return Publication(
        dry_run=dry_run,
        collected=collected,
        pulled=branch.pulled,
        pushed=pushed,
        held=view.held,
        site=site.folder,
        url=site.url,
        pages=pages,
        warnings=[*view.warnings(), *site.warnings()],
    )


class _Site:
    def __init__(
        self, view: PublicView, scratch: Scratch, branch: ArchiveBranch, build: Builder
    ) -> None:
        session = view.session
        # Not MkDocs' `site_dir`, which git may not ignore.
        self.folder = session.workspace.root / layout.OWN_FOLDER / "site"
        settings = session.settings
        self.url = site_url(
            session, subdir=settings.pages_subdir if settings.pages_branch else None
        )
        self._session = copy(session)
        self._session.workspace = session.workspace.with_flags(site_url=self.url)
        self._session.settings = self._session.workspace.settings
        self._scratch = scratch
        self._branch = branch
        self._build = build
        self._built_from: set[str] | None = None

    def bring_up_to_date(self) -> None:
        if self._built_from != self._branch.records:
            self._session.progress("Building the site")
            self._build(self._session, self.folder)
            self._built_from = self._branch.records

    def push(self, pages_branch: str, subdir: str) -> Change:
        def change_for(tip: Tip) -> Change:
            # Every run pushes its records before its site. So the records, read after the tip,
            # include all that the tip shows, and a slow run cannot bury a quicker one's reports.
            self._branch.pull()
            self.bring_up_to_date()
            self._session.progress(f"Pushing {pages_branch}")
            return site_change(self._scratch, tip, self.folder, subdir)

        change = self._scratch.extend(self._scratch.fetch(pages_branch), change_for)
        if not self._scratch.dry_run:
            note_published(self._session.archive, subdir=subdir)
        return change

    def warnings(self) -> list[str]:
        settings, found = self._session.settings, []
        size = sum(path.stat().st_size for path in site_files(self.folder).values())
        if size >= settings.pages_warning_bytes:
            found.append(
                f"the site takes {size / 1e6:,.0f} MB, and GitHub Pages takes 1 GB at most"
            )
        # Only a warning, since a host may serve that folder as its root.
        if (subdir := settings.pages_subdir) and self.url and not self.url.endswith(f"/{subdir}/"):
            found.append(
                f"the site goes into {subdir}/, but its links and its feed begin with {self.url}."
                f" If it is served at {self.url}{subdir}/, make that the plugin's `site_url`."
            )
        return found


@contextmanager
def _connected(
    session: Session, remote: str, *, dry_run: bool = False
) -> Iterator[tuple[Scratch, ArchiveBranch]]:
    """Locks the archive, and brings the branch's records into it."""
    if remote not in session.remotes:
        known = f"Its remotes are {listed(list(session.remotes))}: name one with --remote."
        raise UsageError(
            f"the repository has no remote `{remote}`",
            remedy=known if session.remotes else "Add one with `git remote add`.",
        )
    # A session of its own, since this one must settle on a project only after the pull.
    own = open_session(session.workspace).project

    def is_ours(project: str) -> bool:
        return project in (own, UNKNOWN_PROJECT) or session.answers_to(project)

    with (
        session.archive.locked(),
        open_scratch(session.git, remote, session.now, dry_run=dry_run) as scratch,
    ):
        branch = ArchiveBranch(scratch, session.archive, is_ours)
        session.progress(f"Fetching {BRANCH}")
        branch.pull()
        yield scratch, branch


def _check_pages_branch(session: Session) -> None:
    name = session.settings.pages_branch
    if name is None:
        if session.settings.pages_subdir:
            raise UsageError("--subdir needs --pages-branch", remedy="Name the branch too.")
        return
    ref = f"refs/heads/{name}"
    if session.git.ask("check-ref-format", ref) is None:
        raise UsageError(f"`{name}` cannot be the name of a branch")
    if name == BRANCH or ref == session.git.ask("symbolic-ref", "-q", "HEAD"):
        use = "holds the records" if name == BRANCH else "is the current branch"
        raise UsageError(f"{name} {use}", remedy="Give the site a branch of its own: gh-pages.")
