"""Goes through a step's blocks in order, and gathers what they say about code."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tallymark.evidence.planning.statements import (
    Command,
    LineRange,
    NameUse,
    NeededFile,
    PackageUse,
    Quote,
    Statements,
)
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.statements.commands import commands_in, commands_of
from tallymark.readers.plans.statements.names import DECLARATION, names_in
from tallymark.readers.plans.statements.needed_files import needed_in, tests_run_by
from tallymark.readers.plans.statements.packages import packages_in, packages_of
from tallymark.readers.plans.statements.prose import Sentence, sentences_of
from tallymark.readers.plans.statements.quotes import quote_of, quotes_in
from tallymark.readers.plans.statements.ranges import ranges_in


def statements_of(nodes: Iterable[Node]) -> Statements:
    names: list[NameUse] = []
    files: list[NeededFile] = []
    ranges: list[LineRange] = []
    quotes: list[Quote] = []
    commands: list[Command] = []
    packages: list[PackageUse] = []
    new_code: list[str] = []
    declared: set[str] = set()
    lead: Sentence | None = None
    for node in nodes:
        for lead in sentences_of(node):
            names += (_after(use, declared) for use in names_in(lead))
            files += needed_in(lead)
            ranges += ranges_in(lead)
            quotes += quotes_in(lead)
            commands += commands_in(lead)
            packages += packages_in(lead)
        if node.kind == "code":
            quote = quote_of(node, lead)
            quotes += [quote] if quote else []
            if not quote or quote.code != node.text:
                new_code.append(node.text)
                declared.update(DECLARATION.findall(node.text))
                files += tests_run_by(node)
                commands += commands_of(node)
                packages += packages_of(node)
            lead = None
    return Statements(
        names=tuple(_first_of_each(names)),
        files=tuple(files),
        ranges=tuple(ranges),
        quotes=tuple(quotes),
        commands=tuple(commands),
        packages=tuple(packages),
        new_code="\n".join(new_code),
    )


def _after(use: NameUse, declared: set[str]) -> NameUse:
    """A remark under a block may be about a name that the block has only just written."""
    is_its_own = use.role in ("exists", "removes") and use.name in declared
    return replace(use, role="mentions") if is_its_own else use


def _first_of_each(names: Iterable[NameUse]) -> Iterator[NameUse]:
    seen = set()
    for use in names:
        if (key := (use.name, use.role, use.file, use.unused)) not in seen:
            seen.add(key)
            yield use


def names_introduced(nodes: Iterable[Node]) -> tuple[str, ...]:
    """The names that a plan's design calls new, or declares in its code."""
    names: list[str] = []
    for node in nodes:
        said = (use for sentence in sentences_of(node) for use in names_in(sentence))
        names += (use.name for use in said if use.role == "creates")
        names += DECLARATION.findall(node.text) if node.kind == "code" else []
    return tuple(dict.fromkeys(names))
