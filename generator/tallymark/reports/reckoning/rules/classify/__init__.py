"""Gives every subject its class, with the evidence for it and a remedy."""

from collections.abc import Callable, Iterable

from tallymark.reports.reckoning.rules.classify.briefs import judge_brief, judge_bug
from tallymark.reports.reckoning.rules.classify.cases import judge_case
from tallymark.reports.reckoning.rules.classify.defects import judge_defect
from tallymark.reports.reckoning.rules.classify.judgement import set_aside
from tallymark.reports.reckoning.rules.classify.requirements import judge_requirement
from tallymark.reports.reckoning.rules.classify.surfaces import judge_surface, unnamed_suites
from tallymark.reports.reckoning.rules.classify.tasks import judge_task
from tallymark.reports.reckoning.rules.subjects import Judgement, Subject, Subjects
from tallymark.reports.reckoning.rules.waivers import Waivers


def classify(subjects: Subjects, waivers: Waivers) -> None:
    """Each layer rests only on those before it, so nothing can vouch for itself."""
    for suite in unnamed_suites(subjects):
        subjects.add(suite)
    defects = subjects.of("defect")
    _settle(subjects.of("case"), judge_case, waivers)
    _settle(subjects.of("requirement"), judge_requirement, waivers)
    _settle(subjects.of("task"), judge_task, waivers)
    _settle((defect for defect in defects if not defect.issue), judge_defect, waivers)
    _settle((defect for defect in defects if defect.issue), judge_bug, waivers)
    _settle(subjects.of("brief"), judge_brief, waivers)
    _settle(subjects.of("surface"), judge_surface, waivers)


def _settle(
    layer: Iterable[Subject], judge: Callable[[Subject], Judgement], waivers: Waivers
) -> None:
    for subject in layer:
        judgement = judge(subject)
        if waiver := waivers.claim(subject.id, judgement.class_):
            by = f" by {waiver.who}" if waiver.who else ""
            until = f" until {waiver.until}" if waiver.until else ""
            waived = set_aside(f"Waived{by}{until} in {waiver.path}", waiver.reason)
            judgement = waived._replace(
                closed=judgement.closed, unclassified=judgement.unclassified
            )
        subject.judgement = judgement
