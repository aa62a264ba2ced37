"""Every promise by each name that may cite it, and the settling of names that several share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from tallymark.evidence.specs import Requirement, Spec, Task
from tallymark.readers.citations.pointers import PointerFinder, beside
from tallymark.readers.citations.references import Reference, ReferenceFinder
from tallymark.readers.specs.page import slug_of

_PREFIX = re.compile(r"[A-Z][A-Z0-9]+(?=-)")

Promise = Requirement | Task
Scope = frozenset[str]
"""The ids of the specs that something points to."""


@dataclass(frozen=True, slots=True)
class Meaning:
    ids: tuple[str, ...] = ()
    fault: Literal["ambiguous", "unknown"] | None = None
    """With a fault, `ids` are the candidates, or the nearest."""


class Catalogue:
    def __init__(
        self, specs: Sequence[Spec], prefixes: Iterable[str], other_ids: Iterable[str] = ()
    ) -> None:
        """`other_ids` are those of promises outside specs, such as a campaign's."""
        self.specs = [spec for spec in specs if not spec.is_history]
        self._others = set(other_ids)
        self._named: defaultdict[str, list[Promise]] = defaultdict(list)
        self._titled: defaultdict[str, list[Promise]] = defaultdict(list)
        self._by_id = {spec.id: spec for spec in self.specs}
        self._numbering = {
            spec.id
            for spec in self.specs
            for each in spec.requirements
            if each.name[0].isdigit() and not each.titles
        }
        for spec in self.specs:
            for each in spec.requirements:
                for name in (each.name, *each.aliases):
                    self._named[name].append(each)
                for title in dict.fromkeys(map(slug_of, each.titles)):
                    self._titled[title].append(each)
            for task in (task for task in spec.tasks if task.name.startswith("T")):
                self._named[task.name].append(task)
        shared = {*prefixes, *(found[0] for found in map(_PREFIX.match, self._others) if found)}
        self._users: defaultdict[str, set[str]] = defaultdict(set)
        """The specs that use each prefix which no setting names."""
        for name, named in self._named.items():
            if (found := _PREFIX.match(name)) and found[0] not in shared:
                self._users[found[0]].update(each.spec for each in named)
        self._references = ReferenceFinder({*shared, *self._users}, numbers=bool(self._numbering))
        self.pointers = PointerFinder(self.specs)

    def meaning(self, name: str, scopes: Sequence[Scope]) -> Meaning:
        """`scopes` come nearest first. The first that has the name decides, and the later ones
        only choose among what it leaves."""
        if "#" in name:
            return self._anchored(name)
        if name in self._others and name not in self._named:
            return Meaning((name,))
        # `FR-007d` is `FR-007`, where that has a clause (d).
        clause = re.search(r"(?<=\d)[a-z]$", name)
        parents = self._named.get(name[:-1], []) if clause else []
        whole = [each for each in parents if f"{name[-1]})" in each.text]
        exact = self._named.get(name, [])
        named = [*exact, *(each for each in whole if all(each.spec != it.spec for it in exact))]
        if scopes and (name[0].isdigit() or not scopes[0]):
            # Every spec has a `1.2`, so it is never sought beyond the nearest that is named.
            scopes = [scopes[0] & scope for scope in scopes]
        if found := self._narrowed(named, scopes):
            return _one(found)
        pointed = [spec for scope in scopes[:1] for spec in scope]
        if any(name in self._by_id[spec].non_promises for spec in pointed):
            return Meaning()
        is_local = name[0].isdigit() or name.startswith(("FR-", "SC-", "T"))
        if named and not (scopes and is_local):
            needs_spec = name[0].isdigit() and len(self._numbering) > 1
            return Meaning(_ids(named), "ambiguous") if needs_spec else _one(named)
        # One spec's `CP-1` does not make a fault of each `CP-1` in the design notes of others.
        prefix = name.partition("-")[0]
        if pointed and prefix in self._users and self._users[prefix].isdisjoint(pointed):
            return Meaning()
        return Meaning(self._nearest(name, pointed), "unknown")

    def titled(self, title: str, scopes: Sequence[Scope]) -> Meaning:
        """The scenario with exactly that title. A change that repeats it word for word is tied
        with it, and one that rewords it is not."""
        found = self._titled.get(slug_of(title), [])
        chosen = _in_force(self._narrowed(found, scopes) or found)
        if len({(_capability(each), each.text) for each in chosen}) != 1:
            return Meaning(_ids(chosen), "ambiguous" if chosen else None)
        same = (each for each in found if _capability(each) == _capability(chosen[0]))
        copies = [each for each in same if each.text == chosen[0].text]
        if len({each.path for each in copies}) < len(copies):
            return Meaning(_ids(chosen), "ambiguous") if chosen[1:] else Meaning(_ids(chosen))
        return Meaning(_ids(copies))

    def cited_in(self, text: str) -> list[tuple[Reference, Scope | None]]:
        """Each with the specs that are named right beside it."""
        references = self._references.find(text)
        pointers = self.pointers.find(text) if references else []
        return [(each, beside(each, pointers, text)) for each in references]

    def knows(self, name: str) -> bool:
        return name in self._named

    def nearest_title(self, title: str) -> tuple[str, ...]:
        close = get_close_matches(slug_of(title), self._titled, 1, 0.9)
        return _ids(self._titled[close[0]][:1]) if close else ()

    def _narrowed(self, named: list[Promise], scopes: Sequence[Scope]) -> list[Promise]:
        left: list[Promise] = []
        for scope in scopes:
            left = [each for each in left or named if each.spec in scope] or left
        return left

    def _anchored(self, name: str) -> Meaning:
        path, _, own = name.partition("#")
        tail = "/" + re.sub(r"^(?:\.{0,2}/)+", "", path)
        if not any(path in spec.documents for spec in self.specs):
            # Archiving a change moves its scenarios to the current specs.
            tail = re.sub(r"/changes/[^/]+/specs/", "/specs/", tail)
        found = [each for each in self._named.get(own, ()) if f"/{each.path}".endswith(tail)]
        if found:
            return _one([each for each in found if each.path == path] or found)
        specs = [s.id for s in self.specs if any(f"/{d}".endswith(tail) for d in s.documents)]
        return Meaning(self._nearest(own, specs), "unknown") if specs else Meaning()

    def _nearest(self, name: str, specs: Sequence[str]) -> tuple[str, ...]:
        near = [self._by_id[spec] for spec in specs] or self.specs
        ids = {
            known: each.id
            for spec in reversed(near)
            for each in spec.requirements
            for known in (*each.aliases, each.name)
        } | {each: each for each in self._others}
        series, number = _in_series(name)
        peers = [each for each in ids if _in_series(each)[0] == series]
        by_number = sorted(peers, key=lambda each: abs(_in_series(each)[1] - number))
        swapped = [each for each in by_number if sorted(each) == sorted(name)]
        nearest = swapped or by_number or get_close_matches(name, ids, 1, 0)
        return tuple(ids[each] for each in nearest[:1])


def _in_series(name: str) -> tuple[str, int]:
    """`FR-` and 12, for `FR-012`."""
    series = name.rstrip("0123456789")
    return series, int(name[len(series) :][:9] or 0)


def _one(found: Sequence[Promise]) -> Meaning:
    """The parts of one requirement count as one."""
    found = _in_force(found)
    return Meaning(_ids(found), "ambiguous" if len({each.path for each in found}) > 1 else None)


def _in_force(found: Sequence[Promise]) -> Sequence[Promise]:
    """Without what open changes propose for a capability that has it already."""
    current = {_capability(each) for each in found if not _is_proposed(each)}
    return [each for each in found if not (_is_proposed(each) and _capability(each) in current)]


def _is_proposed(promise: Promise) -> bool:
    return isinstance(promise, Requirement) and promise.status == "proposed"


def _capability(promise: Promise) -> str:
    return promise.path.rpartition("specs/")[2]


def _ids(promises: Iterable[Promise]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.id for each in promises))
