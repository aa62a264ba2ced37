"""One prospect, from a request to a stored report."""

from tallymark.archive.store import Report
from tallymark.project.session import Session
from tallymark.reports.prospect.answers.collector import Hearing
from tallymark.reports.prospect.decide.suggest import reasons_to_prospect
from tallymark.reports.prospect.load.context import Groundwork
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
    groundwork = Groundwork(session, request, intake.commit)
    case = groundwork.case(intake)
    goal = goal_of(case, request.goal, user)
    [case] = groundwork.probed([case])
    hearing = Hearing(groundwork, groundwork.judge(intake, case, *goal))
    if case.plan.doubt:
        user.warn(case.plan.doubt)
    hearing.hear(user)
    return keep(groundwork, intake, hearing)


def suggest(session: Session, request: ProspectRequest, user: User) -> tuple[Intake, list[str]]:
    """The plan, and the reasons why it is worth a prospect. Stores and probes nothing."""
    intake = take_in(session, request, user)
    case = Groundwork(session, request, intake.commit).case(intake)
    return intake, reasons_to_prospect(case, goal_of(case, request.goal, user)[0])
