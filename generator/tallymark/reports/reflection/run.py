"""Makes a reflection, of the present or of a past day."""

from __future__ import annotations

import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from tallymark.archive.store import Report
from tallymark.core.errors import InputError, UsageError
from tallymark.core.record import PrivateSource
from tallymark.git.history import commits_as_of, is_shallow, read_commits
from tallymark.git.worktrees import read_worktrees
from tallymark.project.provenance import Drawn
from tallymark.project.session import Session
from tallymark.readers.instruction_files import read_instruction_files
from tallymark.reports.reflection.sections.tally import tally_commits

if TYPE_CHECKING:
    from tallymark.reports.reflection.assemble import Evidence
    from tallymark.reports.reflection.model.record import Reflection

UNSHALLOW = "Fetch the rest with `git fetch --unshallow`."


def reflect(session: Session, *, as_of: dt.date | None = None) -> Report[Reflection]:
    require_repository(session)
    if as_of is None:
        return _reflect(session, session.head, None)
    if as_of > session.now.date():
        raise UsageError(f"--as-of {as_of} is in the future", remedy="Give today or a past day.")
    commit = session.head and commits_as_of(session.git, session.head, [as_of]).get(as_of)
    if not commit:
        remedy = UNSHALLOW if is_shallow(session.git) else "Give --as-of a later day."
        raise UsageError(f"there is no commit on or before {as_of}", remedy=remedy)
    return reflect_on_past(session, as_of, commit)


def reflect_on_past(session: Session, day: dt.date, commit: str) -> Report[Reflection]:
    return _reflect(session, commit, day)


def require_repository(session: Session) -> None:
    if not session.git.is_repository:
        raise InputError(
            "this is not a git repository, and a reflection counts what git knows",
            path=session.workspace.root,
            remedy="Run it inside one, or name one with --repo.",
        )


def _reflect(session: Session, head: str | None, as_of: dt.date | None) -> Report[Reflection]:
    session.progress(f"Reflecting on {as_of}" if as_of else "Reading the history")
    git, workspace = session.git, session.workspace
    tree = session.tree_at(head) if as_of else session.tree
    # Each of these may walk the whole history, and git does the work, so they run side by side.
    with ThreadPoolExecutor() as pool:
        tally = pool.submit(tally_commits, read_commits(git, head) if head else ())
        instructions = pool.submit(read_instruction_files, workspace, tree, head)
        shown = session.audience.branches if session.audience else None
        checkouts = git, session.settings.default_branch, workspace.own_output(), workspace.name_of
        worktrees = None if as_of else pool.submit(read_worktrees, *checkouts, shown)
        # On most repositories, importing the rest takes as long as the walks, so it is done now.
        from tallymark.readers.boards import read_boards
        from tallymark.readers.plan_folders import survey_plans
        from tallymark.reports.reflection.assemble import Evidence, assemble
        from tallymark.reports.reflection.load import follow_prospects
        from tallymark.reports.reflection.model.record import Scope

        scope = Scope(as_of=as_of is not None, shallow=is_shallow(git))
        followed = follow_prospects(session, scope)
        plans = survey_plans(workspace, tree)
        boards, faulty_boards = read_boards(plans.plans, tree, session.settings.limits)
    if len(roots := tally.result().roots) == 1:
        session.root_commit = roots[0]  # Spares the stamp a walk of its own.
    stamp = session.stamp()
    stamp["date"], stamp["commit"] = as_of or stamp["date"], head
    found = Evidence(
        scope=scope,
        worktrees=worktrees.result() if worktrees else None,
        tally=tally.result(),
        instructions=instructions.result(),
        plans=plans,
        boards=boards,
        faulty_boards=faulty_boards,
    )
    drawn = Drawn(working_tree=False) if as_of else _drawn_on(found)
    return session.keep(assemble(stamp, found, followed), drawn)


def _drawn_on(found: Evidence) -> Drawn:
    named = [c for c in found.worktrees.checkouts if c.is_named] if found.worktrees else []
    detached = [checkout.name for checkout in named if not checkout.branch and checkout.path != "."]
    return Drawn(
        documents=[
            *(plan.name for plan in found.plans.plans),
            *found.plans.record_files,
            *(file.path for file in found.instructions.files),
        ],
        private=[PrivateSource(kind="checkout", name=name) for name in detached],
        branches=[checkout.branch for checkout in named if checkout.branch],
    )
