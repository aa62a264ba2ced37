"""Files that a step means to change, and that are not there.

Applied to every path, this test would kill about a step in four, nearly all wrongly. Hence the
guards.
"""

from dataclasses import dataclass

from tallymark.evidence.file_kinds import is_test
from tallymark.evidence.plan import Step
from tallymark.evidence.repository import Facts, Removal
from tallymark.reports.prospect.context import PlanContext, missing_path
from tallymark.reports.prospect.locate import Located, top_of
from tallymark.reports.prospect.model.steps import Citation, Finding, Remark
from tallymark.reports.prospect.phrases import code


@dataclass(frozen=True)
class Missing:
    file: Located
    path: str
    """As the plan has it."""
    probably: str | None
    text: str
    citation: Citation
    falsifies: bool

    def finding(self) -> Finding:
        return Finding(
            kind="code",
            result="falsified",
            text=self.text,
            citation=self.citation,
            sub_tag="evidence-shows-otherwise",
        )

    def remark(self) -> Remark:
        return Remark(kind="path", text=self.text, citation=self.citation)


def find_missing(context: PlanContext, facts: Facts, step: Step) -> list[Missing]:
    if context.plan.is_written:
        return []
    found = []
    for file in context.files[step.number]:
        path = missing_path(file)
        if path and _can_be_told(context, facts, path):
            if removal := facts.removals.get(path):
                found.append(_gone(context, facts, file, path, removal))
            elif file.use.plainly:
                found.append(_never_there(context, facts, step, file, path))
            elif not is_test(path) and (near := context.index.near_name(path)):
                found.append(_taken_as_new(context, file, path, near))
    return found


def _can_be_told(context: PlanContext, facts: Facts, path: str) -> bool:
    has_top = top_of(path) in context.index.folders or top_of(path) in facts.former_folders
    return "/" in path and has_top and not path.endswith("/") and path not in facts.ignored


def _gone(
    context: PlanContext, facts: Facts, file: Located, path: str, removal: Removal
) -> Missing:
    """History has this very path, so there is no doubt of what the plan meant."""
    citation, now = Citation(kind="commit", ref=removal.commit), removal.renamed_to
    if now:
        # A file that only moved is still found by its name, and the plan may be what moved it.
        harmless = now == file.path or _plans_the_move(context, file.path, now)
        text = f"{code(path)} was renamed to {code(now)}."
        return Missing(file, path, now, text, citation, not harmless)
    if file.state == "found":
        text = f"{code(path)} was deleted: taken to mean {code(file.path)}."
        return Missing(file, path, file.path, text, citation, False)
    if _is_the_plans_own_work(context, facts, removal):
        text = f"{code(path)} was deleted by the commit that has this plan."
        return Missing(file, path, None, text, citation, False)
    falsifies = file.use.plainly and file.path not in context.removed
    return Missing(file, path, None, f"{code(path)} was deleted.", citation, falsifies)


def _plans_the_move(context: PlanContext, old: str, new: str) -> bool:
    named = ({file.path for file in files} for files in context.files.values())
    return new in context.created_in or any({old, new} <= paths for paths in named)


def _is_the_plans_own_work(context: PlanContext, facts: Facts, removal: Removal) -> bool:
    """A squash merge brings a plan and its work at once, so `--at` finds the work done."""
    last = facts.recent[0] if facts.recent and context.judges_ticked else None
    return last is not None and last.name == removal.commit and context.path in last.files


def _taken_as_new(context: PlanContext, file: Located, path: str, near: str) -> Missing:
    """The step leaves open whether the file exists, and a slip of the pen would look the same."""
    text = f"{code(path)} does not exist, and is taken to be new. Or is {code(near)} meant?"
    return Missing(file, path, near, text, _its_line(context, file), False)


def _its_line(context: PlanContext, file: Located) -> Citation:
    return Citation(kind="file", ref=context.path or context.plan.source, line=file.use.line)


def _never_there(
    context: PlanContext, facts: Facts, step: Step, file: Located, path: str
) -> Missing:
    citation = _its_line(context, file)
    text = f"{code(path)} does not exist"
    if others := [place for place in facts.promised.get(path, ()) if place.path != context.path]:
        citation = Citation(kind="file", ref=others[0].path, line=others[0].line)
        text += f" yet: carry out {code(others[0].path)} first."
        return Missing(file, path, None, text, citation, False)
    if file.state == "found":
        return Missing(
            file, path, file.path, f"{text}: taken to mean {code(file.path)}.", citation, False
        )
    if file.state == "ambiguous":
        text += ", though several files have its name."
        return Missing(file, path, None, text, citation, False)
    if maker := context.created_in.get(path):
        return Missing(file, path, None, f"{text} until step {maker} creates it.", citation, False)
    probably = context.index.near_name(path)
    text += f". The nearest name is {code(probably)}." if probably else ", and no step creates it."
    # An earlier step that names it may well mean to write it.
    is_first = context.first_named_in[file.path] == step.number or any(
        f.path == path and f.is_touched for f in context.files[context.first_named_in[file.path]]
    )
    return Missing(file, path, probably, text, citation, is_first)
