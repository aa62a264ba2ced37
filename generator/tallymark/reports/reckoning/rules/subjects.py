"""Subjects: the promises and the evidence that the rules work on. Each becomes one row."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple, get_args

from tallymark.evidence.cases import Case, Status
from tallymark.evidence.issues import Issue
from tallymark.reports.reckoning.model.row import Class, Edge, Entity

Origin = Literal["results", "document", "campaign", "tracker"]


class Links(NamedTuple):
    """What the join found for a subject."""

    ties: "tuple[Subject, ...]" = ()
    """What citations tie it to, whichever end wrote them, by id."""
    edges: tuple[Edge, ...] = ()
    absent: tuple[str, ...] = ()
    tickets: tuple[str, ...] = ()


class Judgement(NamedTuple):
    """What a classifier concludes. The fields are those of a row."""

    class_: Class
    why: str
    remedy: str = "None needed."
    waiver: str = ""
    closed: bool = False
    unclassified: bool = False
    never_proved: bool = False
    untied: bool = False


@dataclass(slots=True, eq=False)
class Subject:
    """What was read of one thing. Fields that a row has too mean the same as there."""

    id: str
    entity: Entity
    title: str
    origin: Origin
    case: Case | None = None
    """For a case other than a campaign's."""
    status: Status | None = None
    reason: str = ""
    """A case's message. For anything else, why it was set aside, if it says that it was."""
    suite: str = ""
    oracle: str = ""
    claim: str = ""
    ticked: bool = False
    path: str = ""
    line: int | None = None
    spec: str = ""
    never_made: tuple[str, ...] = ()
    lacks_files: bool = False
    """A task was to make a file that cannot be found."""
    names: tuple[str, ...] = ()
    """What a citation may call it, besides its id."""
    text: str = ""
    cites: tuple[str, ...] = ()
    depends_on: tuple[str, ...] = ()
    size: str = ""
    issue: Issue | None = None
    links: Links = field(default=Links(), repr=False)
    judgement: Judgement = field(init=False, repr=False)
    """Unset until its layer is classified, so that no rule can rest on a guess."""

    @property
    def is_stale_pass(self) -> bool:
        return self.status == "pass" and self.case is not None and self.case.stale

    @property
    def is_source_only(self) -> bool:
        return self.case is not None and bool(self.case.absence) and not self.case.last_status

    @property
    def class_(self) -> Class:
        """As it counts for what rests on it. A stale pass keeps its class only on its own row."""
        return "unmeasured" if self.is_stale_pass else self.judgement.class_

    def tied(self, *entities: Entity) -> "list[Subject]":
        return [other for other in self.links.ties if other.entity in entities]


class Subjects:
    """Every subject, by id. Where two inputs use one id, the later is named by its file."""

    def __init__(self, subjects: Iterable[Subject]) -> None:
        self.by_id: dict[str, Subject] = {}
        self._renamed: dict[tuple[str, str], str] = {}
        self._named: dict[str, list[Subject]] = {}
        self._by_entity: dict[Entity, list[Subject]] = {entity: [] for entity in get_args(Entity)}
        for subject in subjects:
            self.add(subject)
        for same in self._by_entity.values():
            same.sort(key=attrgetter("id"))

    def __iter__(self) -> Iterator[Subject]:
        return iter(self.by_id.values())

    def of(self, *entities: Entity) -> list[Subject]:
        return [subject for entity in entities for subject in self._by_entity[entity]]

    def called(self, name: str) -> list[Subject]:
        """Whatever a citation of that name could mean."""
        own = [self.by_id[name]] if name in self.by_id else []
        return own + self._named.get(name, [])

    def id_of(self, path: str, read_as: str) -> str:
        """The id of the row for what a file gave under that id."""
        return self._renamed.get((path, read_as), read_as)

    def add(self, subject: Subject) -> None:
        if subject.id in self.by_id:
            read_as = subject.id
            paths = (subject.case and subject.case.files) or (subject.path,)
            while subject.id in self.by_id:
                subject.id = f"{paths[0]}#{subject.id}"
            self._renamed.update({(path, read_as): subject.id for path in paths})
            subject.names += (read_as,)
        self.by_id[subject.id] = subject
        self._by_entity[subject.entity].append(subject)
        for name in subject.names:
            self._named.setdefault(name, []).append(subject)
