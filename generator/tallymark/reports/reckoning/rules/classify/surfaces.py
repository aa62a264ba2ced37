"""Parts of the product, and whether anything that was promised reaches them."""

from tallymark.reports.reckoning.rules.classify.judgement import among, named
from tallymark.reports.reckoning.rules.subjects import Judgement, Subject, Subjects


def suites_as_surfaces(subjects: Subjects) -> dict[str, bool]:
    """Whether a promise reaches each test file. Empty with an inventory, or nothing written."""
    written = any(not subject.issue for subject in subjects.of("brief", "requirement"))
    if not written or any(subject.path for subject in subjects.of("surface")):
        return {}
    reached: dict[str, bool] = {}
    for case in subjects.of("case"):
        if (suite := case.suite) and not case.is_source_only:
            reached[suite] = reached.get(suite) or _is_promised(case)
    return reached


def unnamed_suites(subjects: Subjects) -> list[Subject]:
    """A test file that is spoken for is no row: its cases already say all that there is to say."""
    return [
        Subject(f"surface:{suite}", "surface", suite, "results", suite=suite)
        for suite, reached in sorted(suites_as_surfaces(subjects).items())
        if not reached
    ]


def judge_surface(subject: Subject) -> Judgement:
    if subject.suite:
        return Judgement(
            "unnamed",
            "No brief or requirement is tied to any test in it.",
            "Cite a requirement from one of its tests, or write the one that is missing.",
        )
    if not any(map(_is_promised, [subject, *subject.tied("case", "defect")])):
        why = "No brief or requirement reaches it."
        return Judgement("unnamed", why, "Write down what it is for, or remove it.")
    cases = subject.tied("case")
    if failing := among(cases, "broken"):
        return Judgement("broken", f"Fails in {named(failing)}.", "Make its cases pass.")
    passing, silent = among(cases, "verified-done"), among(cases, "unmeasured")
    if passing and not silent:
        return Judgement("verified-done", f"Spoken for, and proved by {named(passing)}.")
    lack = f"there is no verdict from {named(silent)}" if silent else "no case has tried it"
    return Judgement("unmeasured", f"Spoken for, but {lack}.", "Get a verdict on it.")


def _is_promised(subject: Subject) -> bool:
    return bool(subject.links.ties and subject.tied("brief", "requirement"))
