"""Gathers what a plan is judged against. Plans of one run share all that they can."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, reduce
from operator import or_
from pathlib import Path

from tallymark.core.errors import InputError
from tallymark.core.paths import expanded
from tallymark.core.record import Stamp
from tallymark.core.wording import counted
from tallymark.evidence.knowledge import Dependency, Knowledge, Library
from tallymark.evidence.plan import Plan
from tallymark.evidence.planning.repository import Facts, Wanted
from tallymark.git.tree import Tree, walk
from tallymark.project.session import Session
from tallymark.readers.knowledge import index, libraries
from tallymark.readers.plans.read import read_ticket
from tallymark.readers.probes.gather import gather_facts
from tallymark.readers.probes.proposal import proposal_of
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.decide.judge import Judge, ReportHeader
from tallymark.reports.prospect.load.earlier import LastReckoning, last_reckoning, related_prospects
from tallymark.reports.prospect.load.intake import Intake
from tallymark.reports.prospect.load.plans import changing_too
from tallymark.reports.prospect.load.request import ProspectRequest
from tallymark.reports.prospect.load.series import PlanSeries
from tallymark.reports.prospect.locate import FileIndex
from tallymark.reports.prospect.model.record import GoalFrom, Mode, Surfaced, SurfacedFile
from tallymark.reports.prospect.patterns.overbuild import Overbuilt, find_overbuilt


class ContextLoader:
    """The repository at one commit, or as it is now, and the team's knowledge."""

    def __init__(self, session: Session, request: ProspectRequest, commit: str | None) -> None:
        self.session = session
        self.settings = session.settings
        self.request = request
        self.commit = commit
        self.tree = session.tree_at(commit) if commit else session.tree

    @cached_property
    def knowledge_folder(self) -> Path | None:
        if self.session.public and self.has_private_notes:
            self.session.left_out.add("the knowledge folder")
            return None
        return self._named_folder

    @cached_property
    def has_private_notes(self) -> bool:
        """Its logs do not count: every prospect adds one, and only their names are read."""
        if (folder := self._named_folder) is None:
            return False
        notes = (n for n in walk(folder) if n.endswith(".md") and not n.startswith("logs/"))
        inside = self.session.head and folder.resolve().is_relative_to(self.session.workspace.root)
        return not (inside and all(self.session.committed.has(folder / note) for note in notes))

    @cached_property
    def _named_folder(self) -> Path | None:
        named = self.settings.knowledge
        folder = self.session.workspace.root / expanded(named) if named else None
        return folder if folder and folder.is_dir() else None

    def context(self, intake: Intake) -> PlanContext:
        """The plan with its files located, before any probe."""
        return PlanContext(
            plan=intake.plan,
            path=intake.path,
            index=self._index,
            tickets=self.settings.ticket_finder(),
            judges_ticked=self.request.at is not None,
            proposal=proposal_of(intake.plan, intake.path, self.tree, self.settings),
        )

    def probed(self, contexts: Sequence[PlanContext]) -> list[PlanContext]:
        """One round of probes serves all the plans."""
        if not (self.request.source and contexts):
            return list(contexts)
        self.session.progress("Probing the repository")
        wanted = reduce(or_, (context.wanted() for context in contexts), Wanted())
        facts = self._facts(self.tree, wanted)
        unsound = self._reckoning.unsound_tests if self._reckoning else {}
        # The open plans of today say nothing of another commit.
        own = [] if contexts[1:] else [contexts[0].path]
        others = {} if self.request.at else changing_too(self.session, wanted.files, facts, own)
        return [
            replace(
                context,
                facts=facts,
                unsound_tests=unsound,
                other_plans=others,
                before=self._before(context, facts),
            )
            for context in contexts
        ]

    def _facts(self, tree: Tree, wanted: Wanted) -> Facts:
        head = tree.commit or self.session.head
        return gather_facts(tree, head, wanted, self.settings, self.session.archive.cache)

    def _before(self, context: PlanContext, facts: Facts) -> PlanContext | None:
        """A squash merge brings a plan and its work at once, so `--at` finds the work done."""
        last = facts.recent[0] if self.request.at and facts.recent else None
        if not (last and last.name == self.commit and context.path in last.files):
            return None
        parent = self.session.git.commit(f"{self.commit}^")
        if not parent or all(
            path.endswith(".md") and path not in context.touched_in for path in last.files
        ):
            return None
        tree = self.session.tree_at(parent)
        earlier = replace(context, index=FileIndex(tree.files, self._index.repository_names))
        return replace(earlier, facts=self._facts(tree, earlier.wanted()))

    def judge(self, intake: Intake, context: PlanContext, goal: str, goal_from: GoalFrom) -> Judge:
        plan, folder, request = intake.plan, self.knowledge_folder, self.request
        knowledge, surfaced = self._surface(plan, goal)
        projects = libraries.projects_of(plan, self.settings.projects)
        team = libraries.read_libraries(folder, projects, self.settings) if folder else []
        related = [entry.id for entry in related_prospects(self.session, plan.tickets)]
        if folder and not self.session.public:
            related += index.related_logs(folder, plan.tickets, self.settings)
        is_tried = request.source and self.settings.ticket_context
        tickets = [ticket for ticket in plan.tickets if is_tried and ticket != plan.source]
        if self.session.public:
            tickets = [ticket for ticket in tickets if self.is_teams_ticket(ticket)]
        criteria = self._ticket_criteria(tickets)
        header = ReportHeader(
            stamp=self._stamp,
            scope=intake.scope,
            goal=goal,
            goal_from=goal_from,
            mode=Mode(
                sourced=request.source,
                lens=request.lens,
                at=request.at is not None,
                accepts_by_rule=self.settings.accept_by_rule,
            ),
            knowledge=surfaced,
            sources=self._sources(context.facts, knowledge, list(criteria)),
            libraries=team,
            overbuilt=self._overbuilt(context),
            ticket_criteria=[line for lines in criteria.values() for line in lines],
            unread_tickets=[ticket for ticket in tickets if ticket not in criteria],
            projects=projects,
            related=related,
            first_path=self.series.first_path(intake.path, plan) if intake.path else None,
            gaps=[
                *intake.gaps,
                *(context.facts.faults if context.facts else ()),
                *self._gaps(knowledge),
            ],
        )
        return Judge(replace(context, notes=knowledge.files), header)

    @cached_property
    def series(self) -> PlanSeries:
        return PlanSeries(self.session)

    def is_teams_ticket(self, ticket: str) -> bool:
        from tallymark.trackers.connect import trackers_for

        trackers = trackers_for(self.session, ticket)
        return bool(trackers) and all(map(self.session.is_teams_tracker, trackers))

    @cached_property
    def _stamp(self) -> Stamp:
        stamp = self.session.stamp()
        stamp["commit"] = self.commit or stamp["commit"]
        return stamp

    @cached_property
    def _index(self) -> FileIndex:
        remotes = (remote.path.rpartition("/")[2] for remote in self.session.remotes.values())
        return FileIndex(self.tree.files, {self.session.workspace.root.name, *remotes})

    @cached_property
    def _reckoning(self) -> LastReckoning | None:
        # Today's test results say nothing of another commit.
        return None if self.request.at else last_reckoning(self.session, self._index)

    @cached_property
    def _ladder(self) -> tuple[list[Dependency], Library | None]:
        from tallymark.readers.manifests import read_dependencies

        folder = self.knowledge_folder
        own = libraries.read_overbuild_library(folder, self.settings) if folder else None
        return read_dependencies(self.tree, self.settings), own

    def _overbuilt(self, context: PlanContext) -> list[Overbuilt]:
        return find_overbuilt(context.judged, *self._ladder) if self.request.lens else []

    def _surface(self, plan: Plan, goal: str) -> tuple[Knowledge, Surfaced]:
        if self.knowledge_folder is None:
            return Knowledge(), Surfaced(state="no folder")
        if not self.settings.surface_knowledge:
            return Knowledge(), Surfaced(state="turned off")
        found = index.surface(self.knowledge_folder, plan, goal, self.settings)
        return found, Surfaced(
            state="loaded" if found.tags and not found.below_threshold else "below threshold",
            tags=list(found.tags),
            files=[
                SurfacedFile(path=file.path, description=file.description, tags=list(file.tags))
                for file in found.files
            ],
        )

    def _ticket_criteria(self, tickets: Sequence[str]) -> dict[str, tuple[str, ...]]:
        """The acceptance criteria of the plan's tickets, where a tracker can be reached."""
        if not tickets:
            return {}
        from tallymark.trackers.connect import ticket_context

        issues = ticket_context(self.session, tickets)
        criteria = {}
        for ticket, issue in issues.items():
            with suppress(InputError):  # An empty or oversized ticket is no fault of the plan's.
                criteria[ticket] = read_ticket(issue, self.settings).acceptance
        return criteria

    def _sources(self, facts: Facts | None, knowledge: Knowledge, tickets: list[str]) -> list[str]:
        if facts is None:
            return ["the plan alone"]
        sources = ["the files at this commit" if self.commit else "the working tree"]
        sources += [f"the last {counted(len(facts.recent), 'commit')}"] if facts.recent else []
        sources += [counted(len(knowledge.files), "note")] if knowledge.files else []
        sources += [f"the reckoning of {self._reckoning.date}"] if self._reckoning else []
        return sources + [f"the ticket {ticket}" for ticket in tickets]

    def _gaps(self, knowledge: Knowledge) -> list[str]:
        gaps = [f"In the knowledge folder, {fault}." for fault in knowledge.faults]
        if self.settings.knowledge and not self._named_folder:
            gaps.append("The folder that the setting `knowledge` names is not there.")
        if self.request.lens and (own := self._ladder[1]) and own.fault:
            gaps.append(f"In the knowledge folder, {own.name}: {own.fault}.")
        return gaps
