"""Reviews the working tree against its merge base. Nothing is checked out, run or stored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tallymark import __version__
from tallymark.core.errors import InputError, UsageError
from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.wording import shortened
from tallymark.evidence.file_kinds import base_name, is_source
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.source import SourceIndex
from tallymark.git.history import is_shallow
from tallymark.git.trailers import accepting_commits
from tallymark.project.session import Session
from tallymark.readers.plan_folders import plans_to_prospect
from tallymark.readers.specs.layouts import discover
from tallymark.reports.review.compare.tests import ComparedTests, compare_tests
from tallymark.reports.review.load.base import find_base
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.load.ledgers import load_ledgers
from tallymark.reports.review.model import KINDS, Finding, Gains, Review
from tallymark.reports.review.rules import outcomes, proofs
from tallymark.reports.review.rules.ledgers import Ledgers
from tallymark.reports.review.rules.lifting import Acceptance, lifted
from tallymark.reports.review.rules.unchecked import unchecked, unread_inputs

_LONGEST_TEXT = 400


def review(session: Session, *, base: str | None = None, accept: str | None = None) -> Review:
    if accept is not None and not accept.strip():
        raise UsageError("--accept needs a reason", remedy="Say why the findings may stand.")
    if session.head is None:
        raise InputError("there is no commit to compare with", path=session.workspace.root.name)
    start = find_base(session.git, session.head, base, session.settings.default_branch)
    session.progress("Reading the evidence")
    ledgers = load_ledgers(session, start.commit)
    diff = Diff(session.tree_at(start.commit), session.tree, ledgers.result_files)
    session.progress("Comparing the tests")
    tests = compare_tests(diff, _not_tests(session, diff))
    found = [*_findings(tests, ledgers), *_of_documents(session, diff, ledgers)]
    if any(finding.blocks for finding in found):
        given = [Acceptance(accept.strip())] if accept else list(_trailers(session, diff, ledgers))
        found = _with_blocks_lifted(session, tests, found, given)
    scrub = Scrubber()
    unread = diff.new.unread | unread_inputs(ledgers, diff.paths)
    gaps = unchecked(tests.change, ledgers, found, unread, start.commit, is_shallow(session.git))
    return Review(
        tool_version=__version__,
        base_ref=scrub(start.ref),
        base=start.commit,
        commit=session.head,
        changed_files=len(diff.paths),
        findings=tuple(_fit_to_show(it, scrub) for it in sorted(found, key=_rank)),
        gained=Gains(
            promises_proved=tuple(proofs.newly_proved(ledgers)),
            tests_added=tuple(scrub(it.test.id) for it in tests.pairing.added),
            causes_removed=tuple(outcomes.removed_causes(ledgers)),
        ),
        unchecked=tuple(map(scrub, gaps)),
    )


def _not_tests(session: Session, diff: Diff) -> Sequence[str]:
    """A change that edits the settings could otherwise put its own tests out of sight."""
    is_edited = any(base_name(path) in ("mkdocs.yml", "mkdocs.yaml") for path in diff.paths)
    return () if is_edited else session.settings.not_tests


def _of_documents(session: Session, diff: Diff, ledgers: Ledgers) -> list[Finding]:
    """Their readers take as long to import as the tests take to compare, so it looks first."""
    if not (
        any(path.endswith((".yml", ".yaml", ".json")) for path in diff.paths)
        or session.settings.requirements
        or discover(diff.paths)
        or any(plans_to_prospect(session.workspace, tree) for tree in (diff.before, diff.after))
    ):
        return []
    from tallymark.reports.review.compare.documents import compare_documents

    return compare_documents(session, diff, ledgers)


def _findings(tests: ComparedTests, ledgers: Ledgers) -> list[Finding]:
    compared = ledgers, tests.change, tests.pairing
    return [
        *tests.findings,
        *outcomes.broken_tests(*compared),
        *outcomes.stopped_tests(ledgers, tests.change),
        *outcomes.tests_not_run(*compared),
        *proofs.unproved_promises(*compared, tests.findings),
        *proofs.new_citations(*compared),
    ]


def _with_blocks_lifted(
    session: Session, tests: ComparedTests, found: list[Finding], acceptances: list[Acceptance]
) -> list[Finding]:
    from tallymark.reports.reckoning.load.documents import read_waivers
    from tallymark.reports.reckoning.load.input_log import InputLog

    waivers = read_waivers(InputLog(session))
    files = {**tests.change.after, **tests.change.before}
    matches = Matches(SourceIndex({path: it.file for path, it in files.items()}, {}), ())
    return [lifted(it, waivers, acceptances, matches, session.now.date()) for it in found]


def _trailers(session: Session, diff: Diff, ledgers: Ledgers) -> Iterator[Acceptance]:
    """A trailer accepts what had been done by then, and nothing that came after."""
    for commit, reason in accepting_commits(session.git, f"{diff.before.commit}..{session.head}"):
        tree = session.tree_at(commit)
        since = set(Diff(tree, diff.after).paths).intersection(diff.paths)
        if not since:
            yield Acceptance(reason)
            continue
        # The results are of the code as it is now, and of that commit only if none changed since.
        known = replace(ledgers, has_results=False) if any(map(is_source, since)) else ledgers
        then = Diff(diff.before, tree)
        stood = _findings(compare_tests(then, _not_tests(session, diff)), known)
        stood += _of_documents(session, then, known)
        yield Acceptance(reason, {(it.kind, it.subject) for it in stood if it.blocks})


def _rank(finding: Finding) -> tuple[bool, int, str, int]:
    return not finding.blocks, KINDS.index(finding.kind), finding.path, finding.line or 0


def _fit_to_show(finding: Finding, scrub: Scrubber) -> Finding:
    return finding.model_copy(
        update={
            "subject": scrub(finding.subject),
            "path": scrub(finding.path),
            "text": shortened(scrub(finding.text), _LONGEST_TEXT),
            "lifted": finding.lifted and shortened(scrub(finding.lifted), _LONGEST_TEXT),
        }
    )
