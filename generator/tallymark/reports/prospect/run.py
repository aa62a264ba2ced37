"""One prospect, from a request to a stored report."""

from tallymark.archive.store import Report
from tallymark.project.session import Session
from tallymark.reports.prospect.answers.collector import AnswerCollector
from tallymark.reports.prospect.decide.suggest import reasons_to_prospect
from tallymark.reports.prospect.load.context import ContextLoader
from tallymark.reports.prospect.load.intake import Intake, goal_of, take_in
from tallymark.reports.prospect.load.request import ProspectRequest, User
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.storing import keep

__all__ = ["ProspectRequest", "User", "prospect", "suggest"]


def prospect(
    session: Session, request: ProspectRequest, user: User | None = None
) -> Report[Prospect]:
    """Nothing is written until every answer is in, so an interruption leaves nothing behind."""
    user = user or User()
    intake = take_in(session, request, user)
    loader = ContextLoader(session, request, intake.commit)
    context = loader.context(intake)
    goal = goal_of(context, request.goal, user)
    [context] = loader.probed([context])
    collector = AnswerCollector(loader, loader.judge(intake, context, *goal))
    if context.plan.doubt:
        user.warn(context.plan.doubt)
    collector.collect(user)
    return keep(loader, intake, collector)


def suggest(session: Session, request: ProspectRequest, user: User) -> tuple[Intake, list[str]]:
    """The plan, and the reasons why it is worth a prospect. Stores and probes nothing."""
    intake = take_in(session, request, user)
    context = ContextLoader(session, request, intake.commit).context(intake)
    return intake, reasons_to_prospect(context, goal_of(context, request.goal, user)[0])
