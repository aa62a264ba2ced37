"""Makes a reflection, of the present or of a past day."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from tallymark.archive.store import Report
from tallymark.core.errors import InputError, UsageError
from tallymark.core.record import PrivateSource
from tallymark.git.history import commits_as_of, has_grafts, is_shallow
from tallymark.git.run import GitError
from tallymark.git.worktrees import read_worktrees
from tallymark.project.provenance import Drawn
from tallymark.project.session import UNKNOWN_PROJECT, Session
from tallymark.readers.instruction_files import read_instruction_files
from tallymark.reports.reflection.load.archived import read_prospects, read_verdicts
from tallymark.reports.reflection.load.branches import read_branches
from tallymark.reports.reflection.load.history import read_tally
from tallymark.reports.reflection.load.memory import Memory
from tallymark.reports.reflection.load.recent import read_recent_work
from tallymark.reports.reflection.sections.evidence import Evidence
from tallymark.reports.reflection.sections.signatures import agent_patterns

if TYPE_CHECKING:
    from tallymark.reports.reflection.model.record import Reflection

T = TypeVar("T")

UNSHALLOW = "Fetch the rest with `git fetch --unshallow`."


def reflect(
    session: Session, *, as_of: dt.date | None = None, meanwhile: Callable[[], None] | None = None
) -> Report[Reflection]:
    """`meanwhile` is called while git walks the history."""
    require_repository(session)
    if as_of is None:
        return _reflect(session, session.head, None, meanwhile)
    if as_of > session.now.date():
        raise UsageError(f"--as-of {as_of} is in the future", remedy="Give today or a past day.")
    commit = session.head and commits_as_of(session.git, session.head, [as_of]).get(as_of)
    if not commit:
        remedy = UNSHALLOW if is_shallow(session.git) else "Give --as-of a later day."
        raise UsageError(f"there is no commit on or before {as_of}", remedy=remedy)
    return _reflect(session, commit, as_of, meanwhile)


def reflect_on_past(session: Session, day: dt.date, commit: str) -> Report[Reflection]:
    return _reflect(session, commit, day, None)


def require_repository(session: Session) -> None:
    if not session.git.is_repository:
        raise InputError(
            "this is not a git repository, and a reflection counts what git knows",
            path=session.workspace.root,
            remedy="Run it inside one, or name one with --repo.",
        )


def _reflect(
    session: Session, head: str | None, as_of: dt.date | None, meanwhile: Callable[[], None] | None
) -> Report[Reflection]:
    session.progress(f"Reflecting on {as_of}" if as_of else "Reading the history")
    git = session.git
    shallow, grafts = is_shallow(git), has_grafts(git)
    # A shallow or grafted history can change under the same head, so its walks are not kept.
    memory = Memory(None if as_of or shallow or grafts else session.archive.cache)
    with ThreadPoolExecutor(8) as pool:
        found = _gather(session, head, as_of, shallow, pool, memory)
        from tallymark.reports.reflection.assemble import assemble
        from tallymark.reports.reflection.model.record import Scope

        if meanwhile:
            meanwhile()
        replaced = len(git.run("for-each-ref", "refs/replace/").splitlines())
        scope = Scope(as_of=found.is_past, shallow=shallow, replace_refs=replaced, grafts=grafts)
        try:
            if len(roots := found.tally().roots) == 1:
                session.root_commit = roots[0]  # Spares the stamp a walk of its own.
        except GitError:
            session.root_commit = UNKNOWN_PROJECT
        stamp = session.stamp()
        stamp["date"], stamp["commit"] = found.date, head
        # The cache can be written only under the lock.
        with session.archive.locked() if session.save else nullcontext():
            record = assemble(stamp, scope, found)
            memory.save()
            return session.keep(record, _drawn_on(record, found))


def _gather(
    session: Session,
    head: str | None,
    as_of: dt.date | None,
    shallow: bool,
    pool: ThreadPoolExecutor,
    memory: Memory,
) -> Evidence:
    """Git does most of the work, so its walks start first, and run while the rest is imported."""
    git, workspace, settings = session.git, session.workspace, session.settings
    tree = session.tree_at(head) if as_of else session.tree
    audience, default = session.audience, settings.default_branch
    remote = audience.name if audience else next(iter(session.remotes), None)
    checkouts = workspace.own_output(), workspace.name_of, audience.branches if audience else None
    agents = agent_patterns(settings.agent_addresses)

    def start(read: Callable[[], T], *, wanted: object = True) -> Callable[[], T]:
        return pool.submit(read).result if wanted else read

    tally = start(lambda: read_tally(git, head, agents, memory))
    branches = start(
        lambda: read_branches(git, default, remote, audience, memory), wanted=not as_of
    )
    recent = start(lambda: read_recent_work(git, str(head)), wanted=head)
    instructions = start(lambda: read_instruction_files(workspace, tree, head))
    worktrees = start(lambda: read_worktrees(git, default, *checkouts), wanted=not as_of)
    from tallymark.readers.boards import read_boards
    from tallymark.readers.plan_folders import survey_plans
    from tallymark.reports.reflection.load.task_files import read_task_files

    plans = cache(lambda: survey_plans(workspace, tree))
    return Evidence(
        head=head,
        date=as_of or session.now.date(),
        day_is_over=as_of is not None and as_of < session.now.date(),
        is_past=as_of is not None,
        shallow=shallow,
        agents=agents,
        tally=tally,
        recent=recent,
        branches=branches,
        worktrees=worktrees,
        instructions=instructions,
        plans=plans,
        task_files=lambda: read_task_files(session.tree_at(head), plans().given),
        boards=lambda: read_boards(plans().plans, tree, settings.limits),
        verdicts=lambda: None if as_of else read_verdicts(session.archive),
        prospects=lambda: read_prospects(session),
    )


def _drawn_on(record: Reflection, found: Evidence) -> Drawn:
    """Every other file that it names is as a commit has it, whatever was edited since."""
    if found.is_past:
        return Drawn(working_tree=False)
    checkouts = found.worktrees().checkouts if record.topology else []
    named = [checkout for checkout in checkouts if checkout.is_named]
    detached = [checkout.name for checkout in named if not checkout.branch and checkout.path != "."]
    branches, commits = [checkout.branch for checkout in named if checkout.branch], []
    if record.branches and (survey := found.branches()):
        branches += [*record.branches.unrelated, *(each.name for each in record.branches.newest)]
        commits = [each.commit for each in survey.newest]
        commits += survey.bases.values() if survey.newest else ()
    documents = [file.path for file in record.instructions.files] if record.instructions else []
    if record.plans or record.boards:
        documents += [*(plan.name for plan in found.plans().plans), *found.plans().record_files]
    return Drawn(
        documents=documents,
        private=[PrivateSource(kind="checkout", name=name) for name in detached],
        commits=commits,
        branches=branches,
        working_tree=False,
    )
