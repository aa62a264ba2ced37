"""Makes the record of a prospect from a plan, the facts about it, and the answers so far."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from tallymark.core.record import Stamp
from tallymark.evidence.knowledge import Library
from tallymark.evidence.plan import Plan
from tallymark.reports.prospect.answers.given import GivenAnswers
from tallymark.reports.prospect.claims.check import check_claims
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.decide.answer_effects import answer_effects
from tallymark.reports.prospect.decide.changes import what_to_change
from tallymark.reports.prospect.decide.diagnosis import hypotheses
from tallymark.reports.prospect.decide.gates import Expected, pass_gates
from tallymark.reports.prospect.decide.lessons import lessons, suggestions
from tallymark.reports.prospect.decide.necessity import Criteria
from tallymark.reports.prospect.decide.questions import open_asks
from tallymark.reports.prospect.decide.steps import StepInputs, judge_steps
from tallymark.reports.prospect.decide.tally import tally
from tallymark.reports.prospect.decide.verdict import check_frame, is_still_a_goal, overall
from tallymark.reports.prospect.findings.shape import other_repositories
from tallymark.reports.prospect.findings.sourcing import source_steps
from tallymark.reports.prospect.model.claims import Claim
from tallymark.reports.prospect.model.record import (
    GoalFrom,
    LibraryRead,
    Mode,
    PatternHit,
    Prospect,
    Scope,
    Source,
    Surfaced,
    UnreadPattern,
)
from tallymark.reports.prospect.model.steps import JudgedStep
from tallymark.reports.prospect.patterns.check import PatternCheck, check_patterns
from tallymark.reports.prospect.patterns.overbuild import Overbuilt
from tallymark.reports.prospect.phrases import clipped


@dataclass(frozen=True)
class ReportHeader:
    """What a prospect is of, and what it drew on."""

    stamp: Stamp
    scope: Scope
    goal: str
    goal_from: GoalFrom
    mode: Mode
    knowledge: Surfaced
    sources: Sequence[str]
    libraries: Sequence[Library] = ()
    overbuilt: Sequence[Overbuilt] = ()
    ticket_criteria: Sequence[str] = ()
    unread_tickets: Sequence[str] = ()
    projects: Sequence[str] = ()
    related: Sequence[str] = ()
    gaps: Sequence[str] = ()
    first_path: str | None = None


class Judge:
    """Probes once, and then judges as often as answers arrive."""

    def __init__(self, context: PlanContext, header: ReportHeader) -> None:
        self.context = context
        self.header = header
        judged = {step.number for step in context.judged}
        self._borrowed = context.proposal.goal if header.goal_from == "plan" else None
        # A proposal may have the figure or the reproduction that its checklist seems to lack.
        own_goal = "" if self._borrowed else header.goal
        patterns = check_patterns(context.plan, own_goal, header.libraries, judged)
        self._claims = check_claims(context)
        self._inputs = StepInputs(
            context=context,
            sourced=source_steps(context, self._claims),
            patterns=patterns,
            overbuilt={found.step: found for found in header.overbuilt},
            criteria=Criteria(context.plan, header.ticket_criteria),
            accepts_by_rule=header.mode.accepts_by_rule,
        )
        libraries = ["built-in", *(library.name for library in header.libraries)]
        self.expected = Expected(len(context.plan.steps), judged, libraries)

    def __call__(self, said: GivenAnswers) -> Prospect:
        context, header, plan = self.context, self.header, self.context.plan
        steps = judge_steps(self._inputs, said)
        frame = check_frame(plan, header.ticket_criteria, steps, said.frame)
        effects = answer_effects(self._inputs, said, steps)
        verdict, because = overall(steps, frame, effects.unchecked)
        asks = open_asks(context, steps, frame)
        hits = _hits(self._inputs.patterns, has_signal=frame.success_signal.answer == "YES")
        record = Prospect(
            **header.stamp,
            tickets=list(plan.tickets),
            counts=tally(steps, hits, asks, self._claims),
            scope=header.scope,
            goal=clipped(header.goal, 400),
            goal_from=header.goal_from,
            title=clipped(context.proposal.title or plan.title or header.goal, 200),
            source=Source(
                name=plan.source,
                path=context.path,
                first_path=header.first_path,
                digest=text_digest(plan),
                steps_from=plan.steps_from,
                goal_path=self._borrowed.path if self._borrowed else None,
                repositories=other_repositories(context.files),
            ),
            mode=header.mode,
            verdict=verdict,
            verdict_because=because,
            still_a_goal=is_still_a_goal(steps),
            changes=what_to_change(steps, self._claims, frame, asks, hits),
            steps=steps,
            claims=self._claims,
            edited=_edited(context, self._claims, steps),
            idle_answers=effects.idle,
            asks=asks,
            answers=[said.answers[number] for number in sorted(said.answers)],
            frame_answer=said.frame,
            unread_tickets=list(header.unread_tickets),
            sources=list(header.sources),
            knowledge=header.knowledge,
            libraries=list(map(_library, self._inputs.patterns.libraries)),
            patterns=hits,
            unread_patterns=_unread(self._inputs.patterns),
            new_patterns=[pattern.name for pattern in said.patterns],
            frame=frame,
            hypotheses=hypotheses(plan, steps),
            lessons=lessons(steps),
            suggestions=suggestions(steps, said.approved),
            gaps=[*filter(None, [plan.doubt]), *header.gaps, *said.gaps],
            projects=list(header.projects),
            related=list(header.related),
        )
        pass_gates(record, self.expected)
        return record


def text_digest(plan: Plan) -> str:
    return hashlib.sha256(plan.text.encode("utf-8", "replace")).hexdigest()


def _edited(
    context: PlanContext, claims: Sequence[Claim], steps: Sequence[JudgedStep]
) -> list[str]:
    findings = (finding for step in steps for finding in step.evidence)
    citations = [*(claim.citation for claim in claims), *(f.citation for f in findings)]
    cited = {citation.ref for citation in citations if citation and citation.kind == "file"}
    return sorted(cited & context.facts.edited - {context.path}) if context.facts else []


def _hits(patterns: PatternCheck, *, has_signal: bool) -> list[PatternHit]:
    return [
        PatternHit(
            name=hit.pattern.name,
            library=hit.library,
            steps=list(hit.steps),
            summary=hit.pattern.summary,
            evidence=hit.evidence,
            counter=clipped(hit.pattern.counter, 400),
        )
        for hit in patterns.hits
        if not (has_signal and hit.pattern.name == "no-acceptance-signal")
    ]


def _unread(patterns: PatternCheck) -> list[UnreadPattern]:
    return [
        UnreadPattern(
            name=unread.pattern.name,
            library=unread.library,
            summary=clipped(unread.pattern.summary, 200),
            shared_words=list(unread.shared_words),
        )
        for unread in patterns.unread
    ]


def _library(library: Library) -> LibraryRead:
    built_in = library.name == "built-in"
    checked = sum(built_in or bool(pattern.phrases) for pattern in library.patterns)
    return LibraryRead(name=library.name, checked=checked, fault=library.fault)
