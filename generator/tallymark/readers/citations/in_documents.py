"""Fills in what requirements, briefs and a campaign's entries cite and depend on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tallymark.core.tickets import TicketFinder
from tallymark.evidence.campaign import Entry
from tallymark.evidence.cases import Case
from tallymark.evidence.promises import Brief
from tallymark.evidence.source import SourceTest
from tallymark.evidence.specs import Requirement
from tallymark.readers.citations.case_index import REFERENCE, CaseIndex, is_test_reference
from tallymark.readers.citations.in_tests import NameReader
from tallymark.readers.citations.vocabulary import Vocabulary
from tallymark.readers.results.report import Outcome

_FILE = re.compile(r"(?<![\w./-])([\w./-]+?\.md)(?:#([\w.-]*\w))?(?![\w/-])")
# The rest of the sentence, and the list below it where the line ends there.
_DEPENDENCY = re.compile(
    r"(?P<denied>(?:\bnot|\bno longer|n't|\bnever) )?"
    r"(?:\b(?:depends?[ _-](?:up)?on|blocked[ _-]by)\b|^(?:# |- )?dependenc(?:y|ies)(?=:|$))"
    r"(?::?$(?:\n- .*+|\n[^#\n].*+)?(?:\n- .*+)*+"
    r"|(?:[^\n.;]|\.(?!\s)|(?<=,)\n|(?<= and)\n)*+)",
    re.I | re.M,
)
_ORDER_PREFIX = re.compile(r"\d++[-_]")


class Linker:
    """Knows every id that the documents have, which tests need before their cases exist."""

    def __init__(
        self,
        requirements: Sequence[Requirement],
        briefs: Sequence[Brief],
        entries: Sequence[Entry],
        requirement_prefixes: Sequence[str],
        tickets: TicketFinder,
    ) -> None:
        promised = [
            *(
                name
                for each in requirements
                for name in (each.name, *each.aliases)
                if "-" in name and "/" not in name and name[0].isupper()
            ),
            *(name for brief in briefs for name in (brief.id, *brief.aliases)),
            *(entry.id for entry in entries if entry.entity in ("requirement", "defect")),
        ]
        known = [*promised, *(each.id for each in requirements), *(each.id for each in entries)]
        self._vocabulary = Vocabulary(known, requirement_prefixes, tickets)
        self._names = NameReader(self._vocabulary, promised)
        self._cases = CaseIndex(())
        self._requirement_names = {requirement.name for requirement in requirements} | {
            entry.id for entry in entries if entry.entity == "requirement"
        }
        self._in_own_file = {(each.path, each.name): each.id for each in requirements}
        self._requirement_files = _Places((f"{r.path}#{r.name}", r.id) for r in requirements)
        self._briefs = {name: each.id for each in briefs for name in (*each.aliases, each.id)}
        self._brief_files = _Places((each.path, each.id) for each in briefs if not each.issue)

    def cited_by_test(self, test: Outcome) -> tuple[str, ...]:
        return self._names.cites(test)

    def cited_by_name(self, test: SourceTest) -> list[str]:
        return self._names.in_names(test.path.rpartition("/")[2], *test.names)

    def learn(self, cases: Sequence[Case]) -> None:
        self._cases = CaseIndex(cases)

    def requirement(self, requirement: Requirement) -> Requirement:
        def local(names: Iterable[str]) -> Iterable[str]:
            # Within one file, a bare id is that file's own.
            return (self._in_own_file.get((requirement.path, name), name) for name in names)

        cites, depends_on = self._parted(requirement.text)
        return replace(
            requirement,
            cites=_once(local(cites), but=[requirement.id]),
            depends_on=_once(local(depends_on), but=[requirement.id]),
        )

    def brief(self, brief: Brief) -> Brief:
        cites, depends_on = self._parted(brief.text)
        own = [brief.id, *brief.aliases]
        return replace(
            brief,
            cites=_once([*self._declared(brief.cites), *cites], but=own),
            depends_on=_once([*self._declared(brief.depends_on, stems=True), *depends_on], but=own),
        )

    def entry(self, entry: Entry) -> Entry:
        """Only `req` and the title tie it to a requirement. A note may say "unlike REQ-002"."""
        remarks = "\n".join([entry.status, entry.note, entry.source, *entry.evidence])
        mentioned = [
            name
            for name in self._in_text(remarks, files=True)
            if name not in self._requirement_names
        ]
        declared = [name for value in entry.cites for name in self._declared([value]) or [value]]
        found = [*declared, *self._in_text(entry.title), *mentioned]
        return replace(entry, cites=_once(found, but=[entry.id]))

    def named_in(self, text: str) -> tuple[list[str], list[str]]:
        """The briefs that a text names, by id or by file, and the other ids that it cites."""
        cites, _ = self._parted(text)
        files = (each for file in _FILE.finditer(text) for each in self._brief_files.find(file[1]))
        briefs = [*files, *(self._briefs[name] for name in cites if name in self._briefs)]
        return briefs, [name for name in cites if name not in self._briefs]

    def _parted(self, text: str) -> tuple[list[str], list[str]]:
        """What a text cites, and what it only depends on."""
        depends_on = [
            name
            for clause in _DEPENDENCY.finditer(text)
            if not clause["denied"]
            for name in self._in_text(clause[0], files=True)
        ]
        return self._in_text(_DEPENDENCY.sub("", text)), depends_on

    def _declared(self, values: Iterable[str], *, stems: bool = False) -> list[str]:
        found = []
        for value in values:
            file = f"{value.removesuffix('.md')}.md" if stems else value
            brief = self._brief_files.find(file)
            found += brief or self._in_text(value, files=True) or self._names.declared(value)
        return found

    def _in_text(self, text: str, *, files: bool = False) -> list[str]:
        """With `files`, a brief may be named by its file."""
        found: list[str] = []

        def take_test(reference: re.Match[str]) -> str:
            cases = self._cases.find(reference[0])
            if not cases and not is_test_reference(reference[0]):
                return reference[0]
            found.extend(cases or [reference[0]])
            return " "

        def take_file(file: re.Match[str]) -> str:
            path, fragment = file[1], file[2]
            named = self._requirement_files.find(f"{path}#{fragment}") if fragment else []
            if files and not named and not _ORDER_PREFIX.match(path):
                named = self._brief_files.find(path)
            found.extend(named)
            return " " if named else file[0]

        if "::" in text:
            text = REFERENCE.sub(take_test, text)
        if ".md" in text:
            text = _FILE.sub(take_file, text)
        return [*self._vocabulary.find(text), *found]


class _Places:
    """Finds an id by the end of its path, as long as only one path ends so."""

    def __init__(self, ids_by_path: Iterable[tuple[str, str]]) -> None:
        self._by_tail: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for path, name in ids_by_path:
            parts = tuple(path.split("/"))
            for start in range(len(parts)):
                self._by_tail[parts[start:]].append(name)

    def find(self, path: str) -> list[str]:
        tail = tuple(part for part in path.split("/") if part not in ("", ".", ".."))
        fitting = self._by_tail.get(tail, [])
        return fitting if len(fitting) == 1 else []


def _once(names: Iterable[str], but: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if name not in but)
