"""Fuzz targets for citations in tests' source and in tasks, and for `ties.yml`."""

from support.specs import KIRO, OPENSPEC, SPEC_KIT
from tallymark.core.text import decode
from tallymark.evidence.source import Annotation, SourceFile, SourceTest
from tallymark.readers.citations import ties_file
from tallymark.readers.citations.catalogue import Catalogue
from tallymark.readers.citations.in_source import SourceCitations
from tallymark.readers.specs.read import parse_specs

PREFIXES, DEPTH = ("FR", "SC"), 50
CATALOGUE = Catalogue(parse_specs(KIRO | OPENSPEC | SPEC_KIT, PREFIXES, DEPTH).specs, PREFIXES)

COMMENT = b"""Feature: login
Validates: Requirements 1.1-1.3 (a), 2. Spec 085, FR-001..FR-003/004 T001 AUTH-012
specs/086-cache/spec.md#FR-003
Scenario: A reset opens it again"""
TASKS = b"- [x] T001 [P] Create `a/b.py` with `CartTotal` (or a)\n  - [ ]* 1.1 Add c_d() FR-001\n"


def citations(data, _):
    text = decode(data, "a.py")
    written = tuple(Annotation(kind, text, 1) for kind in ("comment", "string"))
    test = SourceTest("a.py", text[:80], 1, 2, annotations=written)
    list(SourceCitations(SourceFile("a.py", "python", (test,)), CATALOGUE, None).of(test))


def openspec_and_tasks(data, _):
    paths = ("openspec/changes/a/specs/b/spec.md", "openspec/changes/a/tasks.md")
    parse_specs(dict.fromkeys(paths, decode(data, "a.md")), PREFIXES, DEPTH)


def ties(data, _):
    text = decode(data, ties_file.FILE)
    before = ties_file.read(text, ties_file.FILE, DEPTH)
    longer = ties_file.appended(text, ties_file.TieEntry(promise="a", test="b", by="c"), DEPTH)
    assert len(ties_file.read(longer, ties_file.FILE, DEPTH)) == len(before) + 1


TARGETS = {
    "citations": (citations, [COMMENT]),
    "openspec": (openspec_and_tasks, [TASKS, *(text.encode() for text in OPENSPEC.values())]),
    "ties": (ties, [b"# a\n- promise: a\n  test: 'b'\n  by: c\n"]),
}
