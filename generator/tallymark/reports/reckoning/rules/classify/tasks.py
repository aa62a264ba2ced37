"""A task is a claim. It is as good as the requirements and tests that it names."""

from tallymark.core.wording import listed
from tallymark.reports.reckoning.rules.classify.judgement import among, named, set_aside
from tallymark.reports.reckoning.rules.subjects import Judgement, Subject


def judge_task(subject: Subject) -> Judgement:
    return _by_evidence(subject)._replace(closed=subject.ticked)


def _by_evidence(subject: Subject) -> Judgement:
    evidence = [each for each in subject.tied("requirement", "case") if each.class_ != "waived"]
    proof = among(evidence, "verified-done")
    is_proved = (
        bool(proof) and proof == evidence and not subject.links.absent and not subject.lacks_files
    )
    if not subject.ticked:
        return _open(subject, proof if is_proved else [])
    failing = among(evidence, "broken", "undecided")
    if failing or subject.never_made:
        return _contradicted(subject, failing)
    if is_proved:
        return Judgement("verified-done", f"Ticked, and proved by {named(proof)}.")
    if unproved := [*(each.id for each in among(evidence, "unmeasured")), *subject.links.absent]:
        why = f"Ticked, with no verdict on {listed(unproved, 2)}."
        return Judgement("unmeasured", why, "Tie a test to what it names, and run it.")
    why = "Ticked, with nothing to check it by."
    return Judgement("unmeasured", why, "Name a requirement or a test in it.")


def _open(subject: Subject, proof: list[Subject]) -> Judgement:
    if proof:
        return Judgement("retirable", f"Still open, and proved by {named(proof)}.", "Tick it.")
    if subject.reason:
        return set_aside("Open", subject.reason)
    return Judgement("unbuilt", "Not ticked.", "Do it, or take it off the list.")


def _contradicted(subject: Subject, failing: list[Subject]) -> Judgement:
    missing = listed(subject.never_made, 3)
    faults = [
        f"{named(failing)} {'fails' if len(failing) == 1 else 'fail'}" if failing else "",
        f"no commit has {missing}" if missing else "",
    ]
    why = f"Ticked, but {', and '.join(filter(None, faults))}."
    return Judgement("undecided", why, "Finish it, untick it, or name what was made instead.")
