"""Reviews the working tree against its merge base. Nothing is checked out, run or stored."""

from collections.abc import Iterator, Sequence

from tallymark import __version__
from tallymark.core.errors import InputError, UsageError
from tallymark.core.redaction.scrubber import Scrubber
from tallymark.core.wording import shortened
from tallymark.evidence.matching.matches import Matches
from tallymark.evidence.source import SourceIndex
from tallymark.git.history import is_shallow
from tallymark.git.trailers import accepting_commits
from tallymark.project.session import Session
from tallymark.reports.reckoning.load.documents import read_waivers
from tallymark.reports.reckoning.load.input_log import InputLog
from tallymark.reports.review.compare import ComparedTests, compare_documents, compare_tests
from tallymark.reports.review.load.base import find_base
from tallymark.reports.review.load.diff import Diff
from tallymark.reports.review.load.ledgers import load_ledgers
from tallymark.reports.review.model import KINDS, Finding, Gains, Review
from tallymark.reports.review.rules import outcomes
from tallymark.reports.review.rules.lifting import Acceptance, lifted
from tallymark.reports.review.rules.unchecked import unchecked

_LONGEST_TEXT = 400


def review(session: Session, *, base: str | None = None, accept: str | None = None) -> Review:
    if accept is not None and not accept.strip():
        raise UsageError("--accept needs a reason", remedy="Say why the findings may stand.")
    if session.head is None:
        raise InputError("there is no commit to compare with", path=session.workspace.root.name)
    start = find_base(session.git, session.head, base, session.settings.default_branch)
    diff = Diff(session.tree_at(start.commit), session.tree)
    session.progress("Comparing the tests")
    tests = compare_tests(diff, _no_tests(session))
    session.progress("Reading the evidence")
    ledgers = load_ledgers(session, start.commit)
    documents = compare_documents(session, diff, ledgers)
    found = [
        *tests.findings,
        *outcomes.broken_tests(ledgers, tests.change, tests.pairing),
        *outcomes.tests_not_run(ledgers, tests.change, tests.pairing),
        *outcomes.unproved_promises(ledgers, tests.change, tests.pairing, tests.findings),
        *documents.findings,
    ]
    if any(finding.blocks for finding in found):
        found = _with_blocks_lifted(session, diff, tests, found, accept)
    scrub = Scrubber()
    gaps = unchecked(tests.change, ledgers, found, documents.unread, is_shallow(session.git))
    return Review(
        tool_version=__version__,
        base_ref=scrub(start.ref),
        base=start.commit,
        commit=session.head,
        changed_files=len(diff.paths),
        findings=tuple(_fit_to_show(it, scrub) for it in sorted(found, key=_rank)),
        gained=Gains(
            promises_proved=tuple(outcomes.newly_proved(ledgers)),
            tests_added=tuple(scrub(it.test.id) for it in tests.pairing.added),
            causes_removed=tuple(outcomes.removed_causes(ledgers)),
        ),
        unchecked=tuple(map(scrub, gaps)),
    )


def _no_tests(session: Session) -> Sequence[str]:
    return ()


def _with_blocks_lifted(
    session: Session, diff: Diff, tests: ComparedTests, found: list[Finding], accept: str | None
) -> list[Finding]:
    waivers = read_waivers(InputLog(session))
    acceptances = [Acceptance(accept.strip())] if accept else list(_trailers(session, diff, tests))
    files = {**tests.change.after, **tests.change.before}
    matches = Matches(SourceIndex({path: it.file for path, it in files.items()}, {}), ())
    return [lifted(it, waivers, acceptances, matches, session.now.date()) for it in found]


def _trailers(session: Session, diff: Diff, tests: ComparedTests) -> Iterator[Acceptance]:
    """A trailer accepts what had been done to the tests by then, and nothing that came after."""
    now = {(it.kind, it.subject) for it in tests.findings}
    for commit, reason in accepting_commits(session.git, f"{diff.before.commit}..{session.head}"):
        then = compare_tests(Diff(diff.before, session.tree_at(commit)), _no_tests(session))
        yield Acceptance(reason, now - {(it.kind, it.subject) for it in then.findings})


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
