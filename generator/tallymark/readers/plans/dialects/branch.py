"""Reads a branch as a plan: a step for each commit, and for each folder of uncommitted work."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.wording import counted, listed, shortened
from tallymark.evidence.plan import BranchPlan, FileUse, Plan, Step
from tallymark.git.default_branch import find_default_branch
from tallymark.git.run import Git
from tallymark.git.worktrees import worktree_listing
from tallymark.project.settings import Settings
from tallymark.readers.plans.dialects.branch_changes import Change, commits_between, uncommitted
from tallymark.readers.plans.fields import details
from tallymark.readers.plans.fields.assumptions import assumption_in
from tallymark.readers.plans.fields.steps import TITLE
from tallymark.readers.plans.limits import check_steps
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.words.verbs import is_order

_UNCOUNTED = "This clone lacks the contents of older files, so the commits' sizes are not known."


@dataclass(frozen=True)
class _Work:
    title: str
    body: str
    label: str
    changes: list[Change]
    is_counted: bool = True


def read_branch(git: Git, name: str, settings: Settings, skip: Collection[str] = ()) -> BranchPlan:
    """`skip` names the files and folders whose changes are no work, such as our own output."""
    tip, base, default = _ends(git, name, settings)
    check_steps(int(git.text("rev-list", "--count", f"{base}..{tip}")), name, settings.limits)
    work = [
        _Work(commit.subject, commit.body, commit.name[:7], commit.changes, commit.is_counted)
        for commit in commits_between(git, base, tip)
    ]
    if checkout := _checkout_of(git, name):
        skipped = tuple(f"{path}/" for path in skip)
        changes = uncommitted(Git(checkout), settings.limits.document_bytes)
        work += _by_folder([c for c in changes if not f"{c.path}/".startswith(skipped)])
    if not work:
        raise InputError(f"the branch `{name}` has nothing that `{default}` lacks")
    check_steps(len(work), name, settings.limits)
    scrub = Scrubber()
    steps = tuple(_step(number, piece, scrub) for number, piece in enumerate(work, 1))
    text = "\n\n".join(step.text for step in steps)
    check = next((step.check for step in steps if step.check), None)
    plan = Plan(
        source=scrub(name),
        title=scrub(name),
        steps=steps,
        text=text,
        goal=steps[0].title if len(work) == 1 and work[0].label else None,
        success=check,
        check=check,
        tickets=tuple(settings.ticket_finder().find(f"{_with_capital_id(name)}\n{text}")),
        steps_from="commits and uncommitted changes",
        is_written=True,
        doubt=None if all(piece.is_counted for piece in work) else _UNCOUNTED,
    )
    all_changes = [change for piece in work for change in piece.changes]
    paths = {change.path for change in all_changes}
    return BranchPlan(plan, base, sum(change.lines for change in all_changes), len(paths))


def _ends(git: Git, name: str, settings: Settings) -> tuple[str, str, str]:
    """The branch's tip, where it left the default branch, and that branch's name."""
    tip = (git.commit(name) or git.commit(f"origin/{name}")) if git.is_repository else None
    if tip is None:
        raise InputError(f"there is no branch `{name}`", remedy="`git branch --all` lists them.")
    default = find_default_branch(git, settings.default_branch)
    if default is None:
        raise InputError(
            "there is no default branch to compare with", remedy="Set `default_branch`."
        )
    base = git.ask("merge-base", default.commit, tip)
    if not base:
        raise InputError(
            f"the branch `{name}` shares no history with `{default.name}`",
            remedy="In a shallow clone, run `git fetch --unshallow`.",
        )
    return tip, base, default.name


def _checkout_of(git: Git, name: str) -> Path | None:
    """Uncommitted changes belong to the branch only in the worktree that has it checked out."""
    if name == "HEAD":
        return git.folder
    own = (entry for entry in worktree_listing(git) if entry.get("branch") == f"refs/heads/{name}")
    return next(filter(Path.is_dir, (Path(entry["worktree"]) for entry in own)), None)


def _by_folder(changes: list[Change]) -> Iterator[_Work]:
    folders = defaultdict(list)
    for change in changes:
        folders["/".join(change.path.split("/")[:-1][:2])].append(change)
    for folder, held in sorted(folders.items()):
        place = f"{folder}/" if folder else "the top folder"
        yield _Work(f"Uncommitted changes to {counted(len(held), 'file')} in {place}", "", "", held)


def _step(number: int, work: _Work, scrub: Scrubber) -> Step:
    text = scrub(f"{work.title}\n{work.body}".strip())
    files = tuple(
        FileUse(scrub(c.path), "creates" if c.added else "changes", 0, removes=c.removed)
        for c in work.changes
    )
    tests = [f"`{file.path}`" for file in files if not file.removes and _is_test(file.path)]
    lines = sum(change.lines for change in work.changes)
    only_renames = bool(files) and all(c.renamed and not c.lines for c in work.changes)
    return Step(
        number=number,
        title=shortened(scrub(work.title), TITLE) or "A commit with no message",
        line=0,
        text=text,
        label=work.label,
        files=files,
        names=details.names_in(text),
        size=details.size_for(lines) if work.is_counted else "unknown",
        check=f"Its tests: {listed(tests, 3)}" if tests else None,
        assumption=None if only_renames else assumption_in([Node("paragraph", text, 0)]),
        mechanical=only_renames,
    )


def _is_test(path: str) -> bool:
    words = path.lower().replace("/", ".").replace("_", ".").split(".")
    return not path.endswith(".md") and not {"test", "tests", "spec"}.isdisjoint(words)


def _with_capital_id(branch: str) -> str:
    """Trackers suggest names such as `ada/eng-123-short-title`, but `fix-404-page` is no ticket."""
    prefix, _, rest = branch.rpartition("/")[2].partition("-")
    is_id = "/" in branch and len(prefix) <= 5 and not is_order(prefix) and prefix != "issue"
    return f"{prefix.upper()}-{rest}" if is_id else branch
