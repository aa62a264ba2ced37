"""A brief or an issue takes its class from what it cites, and from whether it is closed."""

from tallymark.core.wording import listed
from tallymark.reports.reckoning.rules.classify.defects import FIX_IT
from tallymark.reports.reckoning.rules.classify.judgement import among, named, set_aside
from tallymark.reports.reckoning.rules.classify.requirements import conflict
from tallymark.reports.reckoning.rules.subjects import Judgement, Subject
from tallymark.reports.reckoning.rules.vocabulary import (
    DOCUMENT,
    NOT_REMEASURED,
    STRONG_ORACLES,
    Standing,
)


def evidence_of(subject: Subject) -> list[Subject]:
    """What can speak for a brief. Another brief cannot."""
    return subject.tied("case", "requirement", "defect")


def judge_brief(subject: Subject) -> Judgement:
    return _marked(_by_evidence(subject), subject)


def _marked(judgement: Judgement, subject: Subject) -> Judgement:
    return judgement._replace(closed=_is_closed(subject), unclassified=_standing(subject) is None)


def _is_closed(subject: Subject) -> bool:
    return _standing(subject) == "done"


def _by_evidence(subject: Subject) -> Judgement:
    standing = _standing(subject)
    if standing == "set aside":
        reason = subject.reason or subject.claim or "not planned"
        return set_aside("Declined in the tracker" if subject.issue else "Set aside", reason)
    evidence = evidence_of(subject)
    if not evidence:
        return _closed_on_nothing(subject) if _is_closed(subject) else _open_on_nothing(subject)
    if len(among(evidence, "waived")) == len(evidence):
        return set_aside("All that it cites is waived", evidence[0].judgement.waiver)
    if shortfall := _shortfall(subject, evidence):
        return shortfall
    proof = named(among(evidence, "verified-done", "retirable"))
    if _is_closed(subject):
        return Judgement("verified-done", f"Closed, and proved by {proof}.")
    if standing != "open":
        why = f"It says “{subject.claim}”, yet all that it cites is proved: {proof}."
        return Judgement("undecided", why, "Close it, or cite the part that is not finished.")
    return Judgement("retirable", f"Still open, and proved by {proof}.", "Close it.")


def judge_bug(subject: Subject) -> Judgement:
    """Only a test of its own clears a bug: the requirement that it complains of was "proved" all
    along. Until then an open one is broken, and a closed one is unmeasured."""
    judgement = judge_brief(subject)
    if _standing(subject) == "set aside":
        return judgement
    tested = among(subject.tied("case"), "verified-done")
    if _is_closed(subject):
        is_unearned = judgement.class_ == "verified-done" and not tested
        return _closed_on_nothing(subject) if is_unearned else judgement
    if judgement.class_ == "broken" or (tested and judgement.class_ in ("retirable", "undecided")):
        return judgement
    return _marked(Judgement("broken", "It is an open bug in the tracker.", FIX_IT), subject)


def _standing(subject: Subject) -> Standing | None:
    claim = DOCUMENT.read(subject.claim)
    if not subject.issue:
        return claim.meaning
    if subject.issue.state != "open":
        return "done" if subject.issue.state == "closed" else "set aside"
    # Every issue starts in some column, so only one that was moved on says anything.
    return "under way" if claim.meaning == "under way" else "open"


def _shortfall(subject: Subject, evidence: list[Subject]) -> Judgement | None:
    """Why it is not proved, if it is not."""
    if broken := among(evidence, "broken"):
        if _is_closed(subject):
            return conflict(subject, broken)
        return Judgement("broken", f"Broken in {named(broken)}.", f"Fix {named(broken)}.")
    if disputed := among(evidence, "undecided"):
        why = f"It rests on what is undecided: {named(disputed)}."
        return Judgement("undecided", why, f"Settle {named(disputed)}.")
    if silent := among(evidence, "unmeasured"):
        why = f"No verdict on {named(silent)}."
        return Judgement("unmeasured", why, f"Get a verdict on {named(silent)}.")
    # A ticket that is in no export is most often a pull request.
    if absent := [name for name in subject.links.absent if name not in subject.links.tickets]:
        why = f"It also cites what nothing has: {listed(absent, 2)}."
        return Judgement("unmeasured", why, "Build that part, or correct the citation.")
    if weak := [s for s in among(evidence, "verified-done", "retirable") if not _is_strong(s)]:
        why = f"No passing case checks the outcome of {named(weak)}."
        return Judgement("unmeasured", why, "Add a case whose oracle is outcome or stronger.")
    if NOT_REMEASURED.search(subject.claim):
        return Judgement("unmeasured", f"It says “{subject.claim}”.", "Measure it again.")
    return None


def _is_strong(proved: Subject) -> bool:
    if proved.entity != "case":
        return any(map(_is_strong, among(proved.tied("case"), "verified-done")))
    oracle = "-".join(proved.oracle.lower().replace("_", " ").split())
    return proved.origin == "results" or oracle in STRONG_ORACLES


def _closed_on_nothing(subject: Subject) -> Judgement:
    why = "Closed, with no test cited for it."
    remedy = f"Cite {subject.id} from a test that proves it."
    return Judgement("unmeasured", why, remedy, closed=True, never_proved=bool(subject.issue))


def _open_on_nothing(subject: Subject) -> Judgement:
    if subject.links.absent:
        why = f"Nothing has what it cites: {listed(subject.links.absent, 3)}."
        return Judgement("unbuilt", why, "Build it, or correct the citation.")
    why = "No citation ties it to a requirement, a test or a defect."
    remedy = f"Cite {subject.id} from a test, name a requirement in it, or set it aside."
    return Judgement("unjoined", why, remedy)
