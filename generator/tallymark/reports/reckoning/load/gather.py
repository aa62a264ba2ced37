"""Gathers all the evidence that a reckoning is made from."""

from collections.abc import Sequence
from dataclasses import replace

from tallymark.core.record import PrivateSource
from tallymark.evidence.inputs import Inputs
from tallymark.evidence.issues import Issue
from tallymark.project.provenance import Drawn
from tallymark.project.session import Session
from tallymark.readers.citations.in_documents import Linker
from tallymark.readers.runners import find_runners
from tallymark.reports.reckoning.load import documents
from tallymark.reports.reckoning.load.cases import read_source, with_absent, with_bodies, with_flips
from tallymark.reports.reckoning.load.input_log import InputLog
from tallymark.reports.reckoning.load.past import Past
from tallymark.reports.reckoning.load.results import find_results, read_results
from tallymark.reports.reckoning.load.specs import read_listed_ties, read_specs
from tallymark.reports.reckoning.load.staleness import Staleness
from tallymark.reports.reckoning.rules.absent import with_unreached


def gather(
    session: Session, extra_issues: Sequence[Issue] = (), past: Past | None = None
) -> Inputs:
    """Raises `InputError` for a named input that cannot be read, and lists a discovered one.
    `extra_issues` are those of a live tracker."""
    log = InputLog(session)
    session.progress("Reading requirements and briefs")
    specs = read_specs(log)
    requirements = [each for spec in specs for each in spec.requirements]
    listed = read_listed_ties(log)
    briefs = [*documents.read_briefs(log), *documents.read_issues(log, extra_issues)]
    campaign = documents.read_campaign(log)
    waivers = documents.read_waivers(log)

    # Tests name documents, and documents name tests, so the results are read in between.
    settings = session.settings
    entries = campaign.entries if campaign else ()
    linker = Linker(
        requirements, briefs, entries, settings.requirement_prefixes, settings.ticket_finder()
    )
    through = documents.read_ties_through(log, linker, briefs, entries)
    files = find_results(log)
    staleness = Staleness(session, [*(it.path for it in log.files), *(it.name for it in files)])
    results = read_results(log, files, linker.cited_by_test, staleness)
    staleness.remember()

    session.progress("Reading the tests' source")
    source, code, past = read_source(session), staleness.code, past or Past(session)
    results = with_flips(results, past, code.fingerprint)
    cases, matches = with_absent(results, source, past, code.fingerprint, linker.cited_by_name)
    cases = with_bodies(with_unreached(cases, log.files, matches), session.tree, matches, past)
    linker.learn(cases)

    inputs = Inputs(
        fingerprint=code.fingerprint,
        uncommitted=code.is_uncommitted,
        runners=find_runners(session.tree, [*source.files, *source.unread]),
        cases=tuple(cases),
        source=source,
        matches=matches,
        specs=tuple(specs),
        ties=tuple(through),
        requirements=tuple(map(linker.requirement, requirements)),
        briefs=tuple(map(linker.brief, sorted(briefs, key=lambda brief: brief.id))),
        campaign=campaign and replace(campaign, entries=tuple(map(linker.entry, entries))),
        waivers=tuple(waivers),
        files=tuple(sorted(log.files, key=lambda file: (file.kind, file.path))),
        unreadable=tuple(log.unreadable),
        searches=log.searches(),
    )
    if not (specs or listed or entries):
        return inputs
    from tallymark.reports.reckoning.load.tying import tied  # Slow, and most projects have none.

    return tied(inputs, session, listed, linker.cited_by_name)


def drawn_on(session: Session, inputs: Inputs, tracker: str | None) -> Drawn:
    files = [file for file in inputs.files if file.format != "tracker"]
    unnamed = [tracker] if tracker and not session.is_teams_tracker(tracker) else []
    # What passed on edited code says nothing of the commit that the record names.
    unshared = [file.path for file in files if file.private]
    unshared += ["the code that was tested"] if inputs.uncommitted and inputs.cases else []
    return Drawn(
        documents=[file.path for file in files if file.kind != "results"],
        results=[file.path for file in files if file.kind == "results"],
        private=[
            *(PrivateSource(kind="ticket", name=name) for name in unnamed),
            *(PrivateSource(kind="file", name=name) for name in unshared),
        ],
    )
