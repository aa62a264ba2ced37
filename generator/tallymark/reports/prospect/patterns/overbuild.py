"""The overbuild lens: takes each step up a ladder, and stops at the first rung that would do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from tallymark.evidence.knowledge import Dependency, Library
from tallymark.evidence.plan import Step
from tallymark.reports.prospect.patterns.ladder import LANGUAGES, WHEELS, Wheel
from tallymark.reports.prospect.patterns.of_scope import FOR_LATER, MACHINERY
from tallymark.reports.prospect.patterns.phrases import matched
from tallymark.reports.prospect.patterns.reading import phrase, said

Rung = Literal["needless", "standard-library", "platform", "dependency", "one-line", "least"]
_RUNGS: tuple[Rung, ...] = get_args(Rung)

_BUILT_IN = "built-in"
_UNUSED = phrase(
    r"(?:not|isn't) (?:used|needed) (?:yet|for now)|unused for now|just in case"
    r"|(?:placeholders?|stubs?|gitkeep`?)(?: \w+){0,2} for future"
)
_REMARK = re.compile(r"\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Overbuilt:
    step: int
    rung: Rung
    leaner: str
    evidence: str
    source: str
    """`built-in`, a manifest's `file:line`, or a library's."""


def find_overbuilt(
    steps: Sequence[Step], dependencies: Sequence[Dependency], library: Library | None
) -> list[Overbuilt]:
    """At most one finding for each step: that of the lowest rung."""
    packages = {
        (_language(package.manifest), _short_name(package)): package
        for package in reversed(dependencies)
    }
    languages = {language for language, _ in packages}
    found = []
    for step in steps:
        if step.mechanical:
            continue
        language = _language_of(step, languages)
        findings = [*_by_team(step, library), *_by_wording(step)]
        for wheel in WHEELS:
            findings += _reinvented(step, wheel, language, packages)
        if findings:
            found.append(min(findings, key=lambda finding: _RUNGS.index(finding.rung)))
    return found


def _by_team(step: Step, library: Library | None) -> Iterator[Overbuilt]:
    """An entry counts only if it names the leaner way."""
    for pattern in library.patterns if library else ():
        if library and pattern.counter and (quote := matched(pattern, step.text)):
            named = pattern.rung.replace(" ", "-")
            rung = next((rung for rung in _RUNGS if rung in named), _RUNGS[-1])
            source = f"{library.name}:{pattern.line}"
            yield Overbuilt(step.number, rung, pattern.counter, _says(quote), source)


def _by_wording(step: Step) -> Iterator[Overbuilt]:
    # Only the title speaks for the whole step. Elsewhere, the words may be about one detail.
    title = _REMARK.sub("", step.title)
    if quote := said(_UNUSED, title) or said(FOR_LATER, title):
        leaner = "Leave it out until something needs it."
        yield Overbuilt(step.number, "needless", leaner, _says(quote), _BUILT_IN)
    if quote := said(MACHINERY, step.title):
        leaner = "Write today's cases as plain functions, and call them directly."
        yield Overbuilt(step.number, "least", leaner, _says(quote), _BUILT_IN)


def _reinvented(
    step: Step, wheel: Wheel, language: str, packages: dict[tuple[str, str], Dependency]
) -> Iterator[Overbuilt]:
    quote = said(wheel.words, "\n".join([step.title, *step.parts]))
    if not quote:
        return
    used = [packages[language, name] for name in wheel.packages if (language, name) in packages]
    ways: list[tuple[Rung, str | None, str]] = [
        ("standard-library", wheel.standard.get(language), f"in {language}'s standard library"),
        ("platform", wheel.platform.get(language), "built in"),
        ("one-line", wheel.one_line.get(language), "one line"),
    ]
    # A step that names the leaner way is using it, or has ruled it out.
    names = [*wheel.packages, *(way.strip("`") for _, way, _ in ways if way)]
    rest = wheel.words.sub("", f"{step.text}\n{step.code}").lower()
    if any(f"`{name.lower()}" in rest or f" {name.lower()} " in f"{rest} " for name in names):
        return
    for rung, way, where in ways:
        if way:
            yield Overbuilt(
                step.number, rung, f"{way} does this, and is {where}.", _says(quote), _BUILT_IN
            )
    for package in used[:1]:
        leaner = f"`{package.name}` does this, and is a dependency already."
        source = f"{package.manifest}:{package.line}"
        yield Overbuilt(step.number, "dependency", leaner, _says(quote), source)


def _says(quote: str) -> str:
    return f"The step says “{quote}”."


def _language(path: str) -> str:
    name = path.rpartition("/")[2]
    return LANGUAGES.get(name) or LANGUAGES.get(name.rpartition(".")[2], "")


def _language_of(step: Step, in_manifests: set[str]) -> str:
    """That of its files, else the repository's only one. With several, none is guessed."""
    languages = {_language(file.path) for file in step.files} - {""} or in_manifests
    return next(iter(languages)) if len(languages) == 1 else ""


def _short_name(package: Dependency) -> str:
    """A Go module goes by the last part of its path that is no version."""
    if not package.manifest.endswith("go.mod"):
        return package.name.lower()
    parts = [part for part in package.name.split("/") if not part.removeprefix("v").isdigit()]
    return "".join(parts[-1:])
