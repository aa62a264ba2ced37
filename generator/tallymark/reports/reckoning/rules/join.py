"""Ties subjects together by what someone wrote. Each citation costs one look-up."""

from collections import defaultdict
from collections.abc import Iterable

from tallymark.core.tickets import TicketFinder, is_ticket_shaped
from tallymark.evidence.ties import Tie
from tallymark.reports.reckoning.model.ledger import Ambiguity
from tallymark.reports.reckoning.model.row import Edge
from tallymark.reports.reckoning.rules.subjects import Links, Subject, Subjects

_TESTS, _REQUIREMENTS = "::", "requirements"


def join(subjects: Subjects, written: Iterable[Tie], finder: TicketFinder) -> list[Ambiguity]:
    """Gives each subject its links. Returns the citations that tie nothing."""
    kinds = _Kinds(subjects, finder)
    ties: defaultdict[Subject, set[Subject]] = defaultdict(set)
    ambiguous: defaultdict[str, set[str]] = defaultdict(set)
    absent: defaultdict[Subject, list[str]] = defaultdict(list)
    citing = [subject for subject in subjects if subject.cites or subject.origin != "results"]
    for subject in citing:
        for name in _citations(subject, kinds):
            meant = subjects.called(name)
            if len({other.path for other in meant if other.entity == "requirement"}) > 1:
                ambiguous[name].add(subject.id)
            elif not meant and (subject.entity == "task" or kinds.was_read(name)):
                absent[subject].append(name)
            else:
                for other in (o for o in meant if not (subject.issue and o.issue)):
                    ties[subject].add(other)
                    ties[other].add(subject)
    bases = {}
    for tie in written:
        promise, test = subjects.by_id[tie.promise], subjects.by_id.get(tie.test)
        if test is None:
            absent[promise].append(tie.test)
        else:
            ties[promise].add(test)
            ties[test].add(promise)
            bases[promise, test] = tie.basis
    for subject in {*citing, *ties}:
        others = tuple(sorted(ties[subject] - {subject}, key=lambda other: other.id))
        edges = tuple(
            Edge(to=other.id, provenance="cited", basis=bases.get((subject, other), ""))
            for other in others
        )
        subject.links = Links(others, edges, tuple(absent[subject]), kinds.tickets_of(subject))
    return [
        Ambiguity(
            name=name,
            cited_by=tuple(sorted(ambiguous[name])),
            candidates=tuple(sorted(other.id for other in subjects.called(name))),
        )
        for name in sorted(ambiguous)
    ]


def _citations(subject: Subject, kinds: "_Kinds") -> list[str]:
    names = set(subject.cites) - {subject.id, *subject.names}
    # Issues mention other issues and pull requests all the time, and mean no evidence by it.
    return sorted(n for n in names if not (subject.issue and kinds.is_ticket(n)))


class _Kinds:
    """Which kinds of id were read at all: only one of those can be called absent."""

    def __init__(self, subjects: Subjects, finder: TicketFinder) -> None:
        self._finder = finder
        self._read: set[str] = set()
        self._not_tickets: set[str] = set()
        for subject in subjects:
            if subject.origin == "results":
                self._read.add(_TESTS)
            elif subject.entity == "requirement":
                self._read.add(_REQUIREMENTS)
            if subject.origin in ("campaign", "tracker"):
                self._read.add(self._kind(subject.id))
            if subject.origin == "campaign":
                self._not_tickets.add(self._kind(subject.id))

    def was_read(self, name: str) -> bool:
        return self._kind(name) in self._read

    def is_ticket(self, name: str) -> bool:
        prefix = name.partition("-")[0]
        return (
            is_ticket_shaped(name)
            and self._finder.is_prefix(prefix)
            and prefix not in self._not_tickets
        )

    def tickets_of(self, subject: Subject) -> tuple[str, ...]:
        names = {*subject.names, *subject.cites, *subject.depends_on}
        own = {subject.id} if subject.issue and is_ticket_shaped(subject.id) else set()
        return tuple(sorted(own.union(filter(self.is_ticket, names))))

    def _kind(self, name: str) -> str:
        if _TESTS in name:
            return _TESTS
        prefix = name.rpartition("#")[2].partition("-")[0]
        return _REQUIREMENTS if prefix in self._finder.not_tickets else prefix
