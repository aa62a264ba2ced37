"""What the past says of a step: an attempt that was reverted, and advice that moves no verdict."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import filterfalse

from tallymark.evidence.file_kinds import base_name, is_test
from tallymark.evidence.plan import Step
from tallymark.evidence.planning.repository import Commit, Facts
from tallymark.reports.prospect.context import COMMIT_NAME, ISSUE_NUMBER, PlanContext
from tallymark.reports.prospect.model.steps import Citation, Finding, Remark
from tallymark.reports.prospect.phrases import code, codes, quoted

_FEWEST_TOGETHER = 5
_SHARE_TOGETHER = 0.8
_LARGEST_COMMIT = 30
_DAY = 86_400
_LIVE_PLAN = 30 * _DAY

_REVERT = re.compile(r"revert\b", re.I)
_UNDOES_A_REVERT = re.compile(r'reapply\b|revert "revert\b', re.I)
_SET_APART = re.compile(
    r"\b(?:unlike|instead of|rather than|avoid\w*|(?:not|never|n't) (?:repeat|redo)\w*)"
    r"[^,.;\n]{0,80}",
    re.I,
)
_REVERTED = re.compile(r"This reverts commit ([0-9a-f]{7,64})")


def idle_files(facts: Facts) -> frozenset[str]:
    """Those that nobody has touched for a month. A plan among them is in nobody's way."""
    lately = (c for c in facts.recent if facts.recent[0].time - c.time <= _LIVE_PLAN)
    return facts.tracked - {path for commit in lately for path in commit.files}


class History:
    """Gives each piece of advice once, at the first step that it bears on."""

    def __init__(self, context: PlanContext, facts: Facts) -> None:
        self.context = context
        self.facts = facts
        self._said: set[str] = set()

    def reverted_attempt(self, step: Step) -> list[Finding]:
        """A revert of what the step cites, or of work on the plan's ticket in the step's files."""
        if _REVERT.match(step.title) or self.context.plan.is_written:
            return []
        files = {file.path for file in self.context.touched(step)}
        # What a step sets itself apart from is no attempt at it.
        text = _SET_APART.sub("", step.text)
        commits = {name[:7] for name in COMMIT_NAME.findall(text)}
        own = self._references(text) - self._plans_tickets
        for revert, undone, references in self._standing_reverts:
            tickets = own if files.isdisjoint(revert.files) else own | self._plans_tickets
            if cited := sorted(commits & undone) or sorted(references & tickets):
                said = f"An earlier attempt, {cited[0]}, was reverted: {quoted(revert.subject)}."
                return [
                    Finding(
                        kind="history",
                        result="falsified",
                        text=said,
                        citation=Citation(kind="commit", ref=revert.name),
                        sub_tag="prior-attempt-failed",
                    )
                ]
        return []

    def advice(self, step: Step) -> list[Remark]:
        paths = [f.path for f in self.context.touched(step) if f.is_file]
        return [*self._companions(paths), *self._overlaps(paths)]

    def _companions(self, paths: Sequence[str]) -> Iterator[Remark]:
        for path in filterfalse(is_test, paths):
            commits = [c for c in self._commits_of.get(path, ()) if len(c.files) <= _LARGEST_COMMIT]
            together = Counter(other for commit in commits for other in commit.files)
            fewest = max(_FEWEST_TOGETHER, _SHARE_TOGETHER * len(commits))
            often = [other for other, count in sorted(together.items()) if count >= fewest]
            if left_out := [o for o in often if self._is_left_out(o) and self._first_time(o)]:
                least = min(together[other] for other in left_out)
                text = (
                    f"The plan leaves out {codes(left_out)}, which changed in {least} of the last "
                    f"{len(commits)} commits to {code(path)}."
                )
                latest = next(commit for commit in commits if left_out[0] in commit.files)
                citation = Citation(kind="commit", ref=latest.name)
                yield Remark(
                    kind="companion", text=text, paths=[path, *left_out], citation=citation
                )

    def _overlaps(self, paths: Sequence[str]) -> Iterator[Remark]:
        shared: dict[str, list[str]] = {}
        for path in paths:
            others = [f"The worktree {code(name)}" for name in self.facts.elsewhere.get(path, ())]
            plans = (p for p in self.context.other_plans.get(path, ()) if p != self.context.path)
            for other in [*others, *(f"The open plan {code(plan)}" for plan in plans)]:
                shared.setdefault(other, []).append(path)
        for other in sorted(shared, key=lambda other: -len(shared[other]))[:2]:
            if self._first_time(other):
                yield Remark(kind="overlap", text=f"{other} also changes {codes(shared[other])}.")

    def _is_left_out(self, path: str) -> bool:
        named = path in self.context.first_named_in or base_name(path) in self.context.plan.text
        return path in self.context.index.files and path != self.context.path and not named

    def _first_time(self, subject: str) -> bool:
        is_new = subject not in self._said
        self._said.add(subject)
        return is_new

    def _references(self, text: str) -> set[str]:
        return {*self.context.tickets.find(text), *ISSUE_NUMBER.findall(text)}

    @cached_property
    def _plans_tickets(self) -> set[str]:
        """Those of the plan as a whole. One that only steps cite says nothing of the others."""
        plan = self.context.plan
        in_steps = self._references("\n".join(step.text for step in plan.steps))
        in_frame = self._references(f"{plan.source}\n{plan.title}\n{plan.goal or ''}")
        return set(plan.tickets) - (in_steps - in_frame)

    @cached_property
    def _commits_of(self) -> dict[str, list[Commit]]:
        found: dict[str, list[Commit]] = {}
        for commit in self.facts.recent:
            for path in commit.files:
                found.setdefault(path, []).append(commit)
        return found

    @cached_property
    def _standing_reverts(self) -> list[tuple[Commit, set[str], set[str]]]:
        """Each revert that was not itself undone, with the commits and tickets that it undid."""
        standing, withdrawn = [], set()
        for commit in self.facts.reverts:
            undone = {name[:7] for name in _REVERTED.findall(commit.body)}
            if commit.name[:7] in withdrawn:
                continue
            withdrawn |= undone
            if _is_revert(commit):
                standing.append((commit, undone, self._references(commit.subject)))
        return standing


def _is_revert(commit: Commit) -> bool:
    return bool(_REVERT.match(commit.subject)) and not _UNDOES_A_REVERT.match(commit.subject)
