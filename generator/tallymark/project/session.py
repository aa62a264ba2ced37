"""What every run shares: the repository, the archive, the time, and how a record is kept."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property

from tallymark import __version__
from tallymark.archive.entry import Entry
from tallymark.archive.holding import Held, held_back
from tallymark.archive.published import ids_at, published_ids, read_published
from tallymark.archive.store import Archive, R, Report
from tallymark.core import clock
from tallymark.core.errors import InputError, ServiceError
from tallymark.core.record import KINDS, Kind, Record, Stamp
from tallymark.evidence.issues import Issue
from tallymark.git.committed import Committed, CommittedTree
from tallymark.git.default_branch import find_default_branch
from tallymark.git.history import is_shallow
from tallymark.git.remote import Remote, read_remotes
from tallymark.git.remote_refs import RemoteRefs, as_last_fetched
from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.project.lineage import Lineage, current_branch
from tallymark.project.provenance import Drawn, provenance_of
from tallymark.project.workspace import Workspace

# The project of a run that had nothing to tell it by: no setting, no remote, no first commit.
UNKNOWN_PROJECT = "unknown"


class Session:
    """One run of a command, or one build. `progress` is told what is being done."""

    def __init__(
        self,
        workspace: Workspace,
        model_of: Callable[[Kind], type[Record]],
        write_pages: Callable[["Session"], None],
        *,
        save: bool = True,
        in_a_build: bool = False,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.workspace = workspace
        self.settings = workspace.settings
        self.save = save
        self.in_a_build = in_a_build
        self.progress = progress
        self._write_pages = write_pages
        self.now = clock.now()
        self.git = Git(workspace.root)
        self.audience: RemoteRefs | None = None
        """The remote that this run collects for. None in a run for this machine."""
        self.left_out: set[str] = set()
        """The private sources that such a run was asked to read, and did not."""
        self.tracker_issues: dict[str, list[Issue]] = {}
        """What each tracker answered. A live server shares it, so that a save asks none."""
        self.closed_plans: list[str] | None = None
        """For the records that a build makes once it has read the plans."""
        self.archive = Archive(
            model_of,
            workspace.archive_dir,
            workspace.store_dir,
            track=self.settings.track,
            is_ours=lambda name: name == UNKNOWN_PROJECT or self.answers_to(name),
            line_of=lambda runs: self.lineage.line(runs) if runs and self.lineage else runs,
        )

    def for_audience(self, remote: RemoteRefs) -> "Session":
        """A session on the same archive that draws on nothing which that remote may not see."""
        public = copy(self)
        public.audience = remote
        vars(public).pop("tree", None)
        return public

    @property
    def public(self) -> bool:
        return self.audience is not None

    def is_teams_tracker(self, name: str) -> bool:
        """A tracker that the settings name is the team's choice, and counts as public."""
        return name.lower() == (self.settings.tracker or "").lower()

    @cached_property
    def committed(self) -> Committed:
        return Committed(self.git, self.workspace.own_output())

    @cached_property
    def head(self) -> str | None:
        """None outside a repository, and before its first commit."""
        return self.git.commit() if self.git.is_repository else None

    @cached_property
    def branch(self) -> str | None:
        return current_branch(self.git) if self.git.is_repository else None

    @cached_property
    def lineage(self) -> Lineage | None:
        """None without a commit, or without git: an archive builds then too, as one line."""
        try:
            return self.lineage_at(self.head, self.branch) if self.head else None
        except ServiceError:
            return None

    def lineage_at(self, commit: str, branch: str | None) -> Lineage:
        def commits() -> list[str | None]:
            return [entry.commit for kind in KINDS for entry in self.archive.entries(kind)]

        return Lineage(self.git, commit, branch, self.settings.default_branch, commits)

    def line_shown(self, kind: Kind) -> list[Entry]:
        """The runs that the site follows: if published, the default branch's, whoever sends it."""
        trunk = self._trunk if self.public else None
        line = trunk.line_of_branch(self.archive.entries(kind)) if trunk else None
        return line or self.archive.line(kind)

    @cached_property
    def _trunk(self) -> Lineage | None:
        found = find_default_branch(self.git, self.settings.default_branch) if self.head else None
        if found is None or found.name == self.branch:
            return self.lineage
        return self.lineage_at(found.commit, found.name)

    @cached_property
    def tree(self) -> Tree:
        """The working tree, less Tallymark's own output. For a remote, `HEAD` as committed."""
        if self.public and self.head:
            return CommittedTree(self.git, self.head, self.committed, self.workspace.own_output())
        return self.tree_at(None)

    def tree_at(self, commit: str | None) -> Tree:
        return Tree(self.git, commit, self.workspace.own_output())

    @cached_property
    def remotes(self) -> dict[str, Remote]:
        return read_remotes(self.git) if self.git.is_repository else {}

    def stamp(self) -> Stamp:
        """The envelope of a report on today and `HEAD`. Refuses another project's archive."""
        forges = (remote.forge for remote in self.remotes.values())
        return Stamp(
            date=self.now.date(),
            created=self.now,
            tool_version=__version__,
            project=self.project,
            commit=self.head,
            forge=next(forges, None),
        )

    def keep(self, record: R, drawn: Drawn | None = None) -> Report[R]:
        """Stores the record and writes its pages. A build writes them once, at its end."""
        is_secret = self.audience is not None and self.branch not in self.audience.branches
        record = record.model_copy(update={"branch": None if is_secret else self.branch})
        committed = self.committed if self.head and not self.public else None
        ids = {name for kind in KINDS for name in self.archive.ids(kind)}
        provenance = provenance_of(record, drawn or Drawn(), committed, ids)
        record = record.model_copy(
            update={"provenance": provenance, "closed_plans": self.closed_plans}
        )
        if not self.save:
            return self.archive.preview(record)
        report = self.archive.store(record, in_a_build=self.in_a_build)
        if not self.in_a_build:
            self.write_pages()
        return report

    def write_pages(self) -> None:
        self._write_pages(self)

    def local_only(self, entries: Sequence[Entry] | None = None) -> Held:
        """What `publish` would hold back, as far as this clone knows without asking the remote."""
        if entries is None:
            entries = [entry for kind in KINDS for entry in self.archive.entries(kind)]
        last = read_published(self.archive).remote
        try:
            name = last if last in self.remotes else next(iter(self.remotes), None)
        except ServiceError:  # An archive builds without git too.
            name = None
        remote = as_last_fetched(self.git, name) if name else None
        return held_back(entries, self.seen_by(remote) if remote else (), self.git, remote)

    def seen_by(self, remote: RemoteRefs) -> set[str]:
        """The ids of the reports that the remote has: published, deployed or committed."""
        workspace = self.workspace
        found = published_ids(self.archive, self.git, str(workspace.section), remote.name)
        if self.head and workspace.archive_dir.is_relative_to(workspace.root):
            tracked = ids_at(self.git, self.head, workspace.name_of(workspace.archive_dir))
            if tracked and not remote.lacking(self.git, [self.head]):
                found |= tracked
        return found

    @cached_property
    def project(self) -> str:
        stored = (entry.project for kind in KINDS for entry in self.archive.entries(kind))
        owner = next((name for name in stored if name != UNKNOWN_PROJECT), None)
        if owner and self.answers_to(owner):
            return owner
        own = self.settings.project or self._identity()
        if owner and self.save:
            raise InputError(
                f"this archive belongs to the project `{owner}`, and this run is of `{own}`",
                path=self.workspace.name_of(self.archive.folder),
                remedy=f"If they are one, as after a rename, pass --project {owner}, "
                f"or set `project: {owner}` under the plugin in mkdocs.yml.",
            )
        return own

    def _identity(self) -> str:
        for remote in self.remotes.values():
            return remote.identity
        # A shallow clone's first commit is only where its history was cut.
        if not self.head or is_shallow(self.git):
            return UNKNOWN_PROJECT
        return self.root_commit

    @cached_property
    def root_commit(self) -> str:
        """It costs a walk of the whole history, so a run that has made one may set it."""
        return self.git.text("rev-list", "--first-parent", "--max-parents=0", str(self.head))

    def answers_to(self, name: str) -> bool:
        """A project stays itself when it gains a remote, or its remote gains a fork."""
        if self.settings.project:
            return name == self.settings.project
        if any(name == remote.identity for remote in self.remotes.values()):
            return True
        return self.head is not None and self.git.commit(name) == name
