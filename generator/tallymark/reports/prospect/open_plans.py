"""A build's prospects: one for each open plan whose text is new since its last."""

from tallymark.archive.entry import Entry
from tallymark.core.errors import InputError, TallymarkError, as_bug
from tallymark.core.wording import counted
from tallymark.evidence.plan import ListedPlan, Plan
from tallymark.project.provenance import Drawn
from tallymark.project.session import Session
from tallymark.readers.plan_folders import USUAL_PLACES, folders_passed_over
from tallymark.reports.kind import Collection
from tallymark.reports.prospect.answers.collector import AnswerCollector
from tallymark.reports.prospect.decide.judge import text_digest
from tallymark.reports.prospect.load.context import ContextLoader
from tallymark.reports.prospect.load.intake import Intake, goal_of
from tallymark.reports.prospect.load.plans import listed_plans, with_history
from tallymark.reports.prospect.load.request import ProspectRequest, User
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.storing import keep


def prospect_open_plans(session: Session) -> Collection:
    """Never asks. A plan that fails stops no other."""
    session.progress("Reading plans")
    listed = with_history(session, listed_plans(session))
    reports = []
    failures: list[TallymarkError] = [InputError(p.fault, path=p.path) for p in listed if p.fault]
    loader, nobody = ContextLoader(session, ProspectRequest("file"), None), User()
    # Also for those that are carried out, since a plan is often renamed when it is done.
    last = {p.path: loader.series.last_of(p.path, p.plan) for p in listed if p.plan}
    new = [
        Intake("file", found.plan, found.path, drawn=Drawn(documents=[found.path]))
        for found in listed
        if found.plan and found.is_open and _is_new(session, found.plan, last[found.path])
    ]
    contexts = loader.probed([loader.context(intake) for intake in new])
    for intake, context in zip(new, contexts, strict=True):
        session.progress(f"Prospecting {intake.path}")
        try:
            judge = loader.judge(intake, context, *goal_of(context, None, nobody))
            collector = AnswerCollector(loader, judge)
            collector.collect(nobody)
            reports.append(keep(loader, intake, collector))
        except TallymarkError as error:
            failures.append(error)
        except Exception as error:
            bug = as_bug(error)
            bug.path, bug.remedy = intake.path, f"Prospect that plan alone. {bug.remedy}"
            failures.append(bug)
    carried_out = {found.path: found.carried_out for found in listed if found.carried_out}
    return Collection(
        reports,
        failures,
        looked_in=list(session.settings.plans or USUAL_PLACES),
        carried_out=carried_out,
        passed_over=_passed_over(session, listed),
        moved=loader.series.paths_now(carried_out),
    )


def _passed_over(session: Session, listed: list[ListedPlan]) -> dict[str, str]:
    folders = folders_passed_over(session.tree.files, {found.path for found in listed})
    return {
        f"{folder}/": f"{counted(size, 'document')}, in no folder that was looked in"
        for folder, size in folders.items()
    } | {p.path: "no step was found in it" for p in listed if p.is_design and not p.carried_out}


def _is_new(session: Session, plan: Plan, last: Entry | None) -> bool:
    if last is None:
        return True
    earlier = session.archive.load(last, Prospect)
    is_the_same = (earlier.source.path, earlier.source.digest) == (plan.source, text_digest(plan))
    return earlier.mode.at or not is_the_same
