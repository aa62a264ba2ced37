"""Puts the categories together into one reflection."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from tallymark.core.record import Stamp
from tallymark.evidence.board import BoardLog, FaultyBoard
from tallymark.evidence.history import InstructionHistories, Worktrees
from tallymark.evidence.plan_folders import PlanSurvey
from tallymark.reports.reflection.model.follow_through import FollowThrough
from tallymark.reports.reflection.model.record import Finding, Reflection, Refusal, Scope
from tallymark.reports.reflection.sections.boards import board_flow
from tallymark.reports.reflection.sections.instructions import instruction_churn
from tallymark.reports.reflection.sections.momentum import commits_by_month, momentum
from tallymark.reports.reflection.sections.plans import plan_records
from tallymark.reports.reflection.sections.rework import rework
from tallymark.reports.reflection.sections.section import Section
from tallymark.reports.reflection.sections.tally import Tally
from tallymark.reports.reflection.sections.topology import topology


@dataclass(frozen=True)
class Evidence:
    scope: Scope
    worktrees: Worktrees | None
    tally: Tally
    instructions: InstructionHistories
    plans: PlanSurvey
    boards: list[BoardLog]
    faulty_boards: list[FaultyBoard]


def assemble(stamp: Stamp, found: Evidence, followed: Section[FollowThrough | None]) -> Reflection:
    head, date, shallow = stamp["commit"], stamp["date"], found.scope.shallow
    over = date < stamp["created"].date()
    checkouts = topology(found.worktrees, date)
    months = momentum(found.tally, head, date, day_is_over=over, shallow=shallow)
    redone = rework(found.tally, head, shallow=shallow)
    instructions = instruction_churn(found.instructions, head, date, shallow=shallow)
    plans = plan_records(found.plans)
    boards = board_flow(found.boards, found.faulty_boards)
    sections: list[Section[Any]] = [
        checkouts,
        months,
        redone,
        instructions,
        plans,
        boards,
        followed,
    ]
    return Reflection(
        **stamp,
        counts={name: count for s in sections for name, count in s.counts.items()},
        refused=[s.category for s in sections if s.refusal],
        commits_by_month=commits_by_month(months.part),
        reproduce={name: command for s in sections for name, command in s.reproduce.items()},
        findings=_in_turn([boards, months, instructions, followed, plans, checkouts, redone]),
        refusals=[Refusal(category=s.category, reason=s.refusal) for s in sections if s.refusal],
        scope=found.scope,
        topology=checkouts.part,
        momentum=months.part,
        instructions=instructions.part,
        plans=plans.part,
        boards=boards.part,
        follow_through=followed.part,
    )


def _in_turn(sections: list[Section[Any]]) -> list[Finding]:
    """Each category's first finding, then each one's second, so that none fills a summary."""
    rounds = zip_longest(*(section.findings for section in sections))
    return [finding for findings in rounds for finding in findings if finding]
