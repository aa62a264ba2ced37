"""Adds the tasks to a reckoning's inputs, and the ties that tests, tasks and `ties.yml` make."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tallymark.evidence.inputs import Inputs
from tallymark.evidence.source import SourceTest
from tallymark.evidence.ties import ListedTie
from tallymark.project.session import Session
from tallymark.readers.citations.catalogue import Catalogue
from tallymark.readers.citations.tying import Tying
from tallymark.readers.specs.checks import check_tasks


def tied(
    inputs: Inputs,
    session: Session,
    listed: Sequence[ListedTie],
    cited_by: Callable[[SourceTest], Iterable[str]],
) -> Inputs:
    tasks = [task for spec in inputs.specs for task in spec.tasks]
    checks = check_tasks(session.tree, tasks)
    entries = inputs.campaign.entries if inputs.campaign else ()
    others = [entry.id for entry in entries if entry.entity == "requirement"]
    catalogue = Catalogue(inputs.specs, session.settings.requirement_prefixes, others)
    tying = Tying(catalogue, inputs.source, inputs.matches, checks)
    tying.read_source(cited_by)
    tying.read_listed(listed, inputs.cases)
    claims = tying.read_tasks()
    return replace(
        inputs,
        cases=tuple(map(tying.settled, inputs.cases)),
        tasks=tuple((replace(task, cites=claims[task.id]), checks[task.id]) for task in tasks),
        ties=(*tying.ties, *inputs.ties),
        loose_citations=tying.loose,
    )
