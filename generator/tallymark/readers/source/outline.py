"""Nests a file's declarations, and builds its tests from them."""

import inspect
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ast_grep_py import SgNode

from tallymark.evidence.source import Annotation, Group, Skip, SourceFile, SourceTest
from tallymark.readers.source.bodies import is_hollow
from tallymark.readers.source.comments import Comments
from tallymark.readers.source.nodes import children, line_of, string_of, truth_of
from tallymark.readers.source.paths import is_example, is_fixture
from tallymark.readers.source.rules import Declaration, Rules
from tallymark.readers.source.skips import (
    branch_around,
    guarded,
    marked_skips,
    skip_calls,
    strongest,
)


@dataclass(eq=False)
class Scope:
    """A declaration in its place in the file."""

    declared: Declaration
    parent: "Scope | None"
    start: int
    end: int
    first_line: int
    last_line: int
    skips: list[Skip] = field(default_factory=list)

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent


class Outline:
    """One parsed file. `scopes` are in the order of the text, the file's own first."""

    def __init__(
        self, path: str, text: str, root: SgNode, comments: Sequence[SgNode], rules: Rules
    ) -> None:
        self.path = path
        self.rules = rules
        self.comments = comments
        self.scopes = _nested(root, rules)
        self._annotations = self._annotate(root, Comments(comments, text.split("\n")))
        self._groups: dict[Scope, Group] = {}
        self._branches: dict[Scope, str] = {}
        starts = [scope.start for scope in self.scopes]
        for node, skip in skip_calls(root, text, rules):
            at = node.range().start.index
            before = self.scopes[max(bisect_right(starts, at) - 1, 0)]
            owner = next((scope for scope in before.outwards() if at < scope.end), self.scopes[0])
            # `test.skip("title", body)` declares a test, and its mark has said so.
            if owner.start != at or owner.parent is None:
                reached, helper = guarded(skip, node, owner.declared, rules)
                for scope in self._tests_naming(helper, text) if helper else [owner]:
                    scope.skips.append(reached)

    def test_scopes(self) -> list[Scope]:
        return [scope for scope in self.scopes if scope.declared.role == "test"]

    def file(self) -> SourceFile:
        top = self.scopes[0]
        return SourceFile(
            path=self.path,
            language=self.rules.language,
            tests=tuple(map(self.test, self.test_scopes())),
            annotations=self._annotations[top],
            package=top.declared.name,
            classes=tuple(self._group(scope) for scope in self.scopes if scope.declared.bases),
            may_not_run=top.declared.may_not_run or self._why_not_collected(),
        )

    def test(self, scope: Scope) -> SourceTest:
        declared, chain = scope.declared, list(scope.outwards())
        marks = (mark for outer in chain for mark in outer.declared.marks)
        focus = (mark.line for mark in marks if re.fullmatch(self.rules.focus_marks, mark.name))
        never = next(filter(None, (outer.declared.never_runs for outer in chain)), "")
        branches = [(outer.declared.line, self._branch(outer)) for outer in chain[:-1]]
        doubts = (
            never,
            *(outer.declared.may_not_run for outer in chain[:-1]),
            *(f"line {line} is reached only under `{it}`" for line, it in branches if it),
        )
        return SourceTest(
            path=self.path,
            name=declared.name,
            line=declared.line,
            end_line=scope.last_line,
            groups=tuple(map(self._group, reversed(chain[1:-1]))),
            annotations=self._annotations[scope],
            skip=strongest(skip for outer in chain for skip in outer.skips),
            focus_line=next(focus, None),
            hollow=declared.body is not None and is_hollow(declared.body),
            dynamic=declared.dynamic,
            parametrised=any(outer.declared.parametrised for outer in chain),
            display_name=declared.display_name,
            may_not_run=next(filter(None, doubts), ""),
            never_runs=bool(never) or any(it and truth_of(it) is False for _, it in branches),
        )

    def _tests_naming(self, name: str, text: str) -> list[Scope]:
        word = re.compile(rf"\b{re.escape(name)}\b")
        return [it for it in self.test_scopes() if word.search(text, it.start, it.end)]

    def _group(self, scope: Scope) -> Group:
        if scope not in self._groups:
            it = scope.declared
            notes = self._annotations[scope]
            self._groups[scope] = Group(
                it.name, it.line, notes, it.bases, it.dynamic, it.may_not_run
            )
        return self._groups[scope]

    def _annotate(self, root: SgNode, comments: Comments) -> dict[Scope, tuple[Annotation, ...]]:
        top, *inner = self.scopes
        docstring = top.declared.docstring
        statements = (line_of(n) for n in children(root) if n.kind() not in self.rules.imports)
        opening = (line for line in statements if not docstring or line != line_of(docstring))
        found = {top: comments.header(next(opening, top.last_line + 2))}
        # Innermost first, so that a subtest's comments are not its parent's.
        for scope in reversed(inner):
            line, is_test = scope.declared.line, scope.declared.role == "test"
            within = comments.inside(line, scope.last_line) if is_test else comments.opening(line)
            found[scope] = [*comments.above(scope.first_line, line), *within]
        return {scope: (*found[scope], *_written_on(scope.declared)) for scope in self.scopes}

    def _branch(self, scope: Scope) -> str:
        if scope not in self._branches and scope.parent:
            node, around = scope.declared.node, scope.parent.declared
            self._branches[scope] = branch_around(node, around, self.rules)
        return self._branches[scope]

    def _why_not_collected(self) -> str:
        if is_fixture(self.path) or is_example(self.path):
            return "it is in a folder of fixtures or examples"
        collected = self.rules.collected_paths.search(self.path)
        return "" if collected else "its file is not named as a file of tests"


def _nested(root: SgNode, rules: Rules) -> list[Scope]:
    found = [(declared.node.range(), declared) for declared in rules.declarations(root)]
    whole = next((it for _, it in found if it.role == "file"), Declaration("file", "", root, 1))
    end = root.range().end
    scopes = [Scope(whole, None, 0, end.index + 1, 1, end.line + 1)]
    for span, declared in sorted(found, key=lambda pair: pair[0].start.index):
        if declared.role != "file":
            start = span.start.index
            parent = next(scope for scope in scopes[-1].outwards() if start < scope.end)
            own = (mark.line for mark in declared.marks if rules.language == "rust")
            first_line = min((span.start.line + 1, *own))
            scopes.append(
                Scope(declared, parent, start, span.end.index, first_line, span.end.line + 1)
            )
    for scope in scopes:
        scope.skips.extend(marked_skips(scope.declared.marks, rules.skip_marks))
    return scopes


def _written_on(declared: Declaration) -> Iterator[Annotation]:
    if declared.docstring and (text := string_of(declared.docstring)):
        # Only the end is trimmed, so that a line of the text can be found in the file.
        lead = "\n" * text[: len(text) - len(text.lstrip())].count("\n")
        yield Annotation("docstring", lead + inspect.cleandoc(text), line_of(declared.docstring))
    for mark in declared.marks:
        yield Annotation("tag", mark.name, mark.line)
        strings = (text for it in mark.arguments for text in (it.string, *it.inner_strings))
        yield from (Annotation("string", text, mark.line) for text in strings if text)
