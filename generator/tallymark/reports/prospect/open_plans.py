"""A build's prospects: one for each open plan whose text is new since its last."""

from dataclasses import dataclass, field

from tallymark.archive.entry import Entry
from tallymark.archive.store import Report
from tallymark.core.errors import InputError, TallymarkError, as_bug
from tallymark.evidence.plan import Plan
from tallymark.project.provenance import Drawn
from tallymark.project.session import Session
from tallymark.readers.plan_folders import USUAL_PLACES
from tallymark.reports.prospect.answers.collector import AnswerCollector
from tallymark.reports.prospect.decide.judge import text_digest
from tallymark.reports.prospect.load.context import ContextLoader
from tallymark.reports.prospect.load.intake import Intake, goal_of
from tallymark.reports.prospect.load.plans import listed_plans
from tallymark.reports.prospect.load.request import ProspectRequest, User
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.storing import keep


@dataclass
class OpenPlans:
    looked_in: list[str]
    reports: list[Report[Prospect]] = field(default_factory=list)
    carried_out: dict[str, str] = field(default_factory=dict)
    """By path: why the plan counts as carried out."""
    failures: list[TallymarkError] = field(default_factory=list)


def prospect_open_plans(session: Session) -> OpenPlans:
    """Never asks. A plan that fails stops no other."""
    session.progress("Reading plans")
    listed = listed_plans(session)
    done = OpenPlans(
        looked_in=list(session.settings.plans or USUAL_PLACES),
        carried_out={found.path: found.carried_out for found in listed if found.carried_out},
        failures=[InputError(found.fault, path=found.path) for found in listed if found.fault],
    )
    plans = [found.plan for found in listed if found.plan and found.is_open]
    latest = {entry.series: entry for entry in session.archive.entries("prospect")}
    new = [
        Intake("file", plan, plan.source, drawn=Drawn(documents=[plan.source]))
        for plan in plans
        if _is_new(session, plan, latest.get(plan.source))
    ]
    loader, nobody = ContextLoader(session, ProspectRequest("file"), None), User()
    contexts = loader.probed([loader.context(intake) for intake in new])
    for intake, context in zip(new, contexts, strict=True):
        session.progress(f"Prospecting {intake.path}")
        try:
            judge = loader.judge(intake, context, *goal_of(context, None, nobody))
            collector = AnswerCollector(loader, judge)
            collector.hear(nobody)
            done.reports.append(keep(loader, intake, collector))
        except TallymarkError as error:
            done.failures.append(error)
        except Exception as error:
            bug = as_bug(error)
            bug.path, bug.remedy = intake.path, f"Prospect that plan alone. {bug.remedy}"
            done.failures.append(bug)
    return done


def _is_new(session: Session, plan: Plan, last: Entry | None) -> bool:
    if last is None:
        return True
    earlier = session.archive.load(last, Prospect)
    return earlier.mode.at or earlier.source.digest != text_digest(plan)
