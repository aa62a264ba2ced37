"""Adds a tie to `ties.yml`, once both of its ends are known to exist."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property

from tallymark.archive.files import write_if_changed
from tallymark.core.errors import InputError
from tallymark.project.session import Session
from tallymark.readers.citations import ties_file
from tallymark.readers.citations.catalogue import Catalogue
from tallymark.readers.source.index import read_tests
from tallymark.reports.reckoning.load.documents import read_campaign
from tallymark.reports.reckoning.load.gather import gather
from tallymark.reports.reckoning.load.input_log import InputLog
from tallymark.reports.reckoning.load.specs import read_specs


class TieWriter:
    def __init__(self, session: Session) -> None:
        self._session = session

    def add(self, promise: str, test: str, by: str) -> bool:
        """False where `ties.yml` has that tie already."""
        entry = ties_file.TieEntry(promise=self._promise(promise), test=self._test(test), by=by)
        limits, file = self._session.settings.limits, ties_file.FILE
        tree = self._session.tree
        path = tree.root / file
        with self._session.archive.files.locked():
            text = tree.read(file, limits.document_bytes) if path.exists() else ""
            listed = ties_file.read(text, file, limits.depth)
            if any((each.promise, each.test) == (entry.promise, entry.test) for each in listed):
                return False
            longer = ties_file.appended(text, entry, limits.depth)
            write_if_changed(path.resolve() if path.exists() else path, longer.encode())
        return True

    def _promise(self, name: str) -> str:
        """Its id. Every spec-kit feature has an `FR-001`, so that is written with its file."""
        meaning = self._catalogue.meaning(name, ())
        if meaning.fault == "unknown" or not meaning.ids:
            raise InputError("no promise has this id", path=name, remedy=_advice(meaning.ids))
        if len(meaning.ids) > 1:
            raise InputError("several promises go by this", path=name, remedy=_advice(meaning.ids))
        (found,) = meaning.ids
        features = (spec for spec in self._catalogue.specs if spec.layout != "markdown")
        own = (each for spec in features for each in spec.requirements if each.id == found)
        return next((f"{each.path}#{each.name}" for each in own), found)

    def _test(self, name: str) -> str:
        if name in self._tests or any(case.id == name for case in gather(self._session).cases):
            return name
        nearest = get_close_matches(name, self._tests, 1, 0.5)
        raise InputError("no test has this id", path=name, remedy=_advice(nearest))

    @cached_property
    def _catalogue(self) -> Catalogue:
        log = InputLog(self._session)
        campaign = read_campaign(log)
        entries = campaign.entries if campaign else ()
        others = [entry.id for entry in entries if entry.entity == "requirement"]
        return Catalogue(read_specs(log), (), others)

    @cached_property
    def _tests(self) -> list[str]:
        index = read_tests(self._session.tree, self._session.archive.cache)
        return [test.id for test in index.tests()]


def _advice(ids: Sequence[str]) -> str:
    return f"Did you mean {ids[0]}?" if ids else "`tallymark ties --json` lists the ids."
