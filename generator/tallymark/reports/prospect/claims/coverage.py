"""`coverage`: each requirement of the plan's own spec is named by a task."""

import re
from collections.abc import Iterator

from tallymark.evidence.planning.proposal import OwnRequirement
from tallymark.reports.prospect.context import PlanContext
from tallymark.reports.prospect.model.claims import Claim
from tallymark.reports.prospect.model.steps import Citation
from tallymark.reports.prospect.phrases import code, quoted

_ID = r"([A-Z]{1,5})-?(\d{1,4})"
_IDS = re.compile(
    rf"\b{_ID}(?: ?(?:[-\u2013—…]|\.\.+|through|to) ?(?:\1-?)?(\d{{1,4}}))?((?:/\d+)*)"
)
_NUMBERED = re.compile(r"requirements?\W{1,4}((?:\d+(?:\.\d+)?(?:[-\u2013, ]|and)*)+)", re.I)
_DOTTED = re.compile(r"(\d+)(?:\.(\d+)(?: ?[-\u2013] ?\1\.(\d+))?)?")
_Key = tuple[str, int]


def check_coverage(context: PlanContext) -> Iterator[Claim]:
    """Silent unless the tasks name most of the requirements that have the same prefix."""
    texts = (f"{step.group}\n{step.text}" for step in context.plan.steps)
    named = set(_named("\n".join(texts)))
    by_prefix: dict[str, list[tuple[OwnRequirement, bool]]] = {}
    for requirement in context.plan.requirements or context.proposal.requirements:
        if key := _key(requirement.name):
            is_named = key in named or (key[0].isdigit() and (key[0], 0) in named)
            by_prefix.setdefault(key[0].rstrip("0123456789"), []).append((requirement, is_named))
    for family in by_prefix.values():
        if 2 * sum(is_named for _, is_named in family) >= len(family):
            yield from (_claim(requirement, is_named=is_named) for requirement, is_named in family)


def _claim(requirement: OwnRequirement, *, is_named: bool) -> Claim:
    name, place = code(requirement.name), requirement.place
    return Claim(
        step=None,
        kind="coverage",
        subject=requirement.name,
        result="holds" if is_named else "fails",
        text=f"A task names {name}."
        if is_named
        else f"No task names {name}: {quoted(requirement.text, 90)}.",
        citation=Citation(kind="file", ref=place.path, line=place.line),
    )


def _key(name: str) -> _Key | None:
    """`FR-001` is `("FR", 1)`, and `2.3` is `("2", 3)`."""
    found = re.fullmatch(_ID, name) or re.fullmatch(r"(\d+)\.(\d+)", name)
    return (found[1], int(found[2])) if found else None


def _named(text: str) -> Iterator[_Key]:
    """With ranges such as `R1-R4`, and lists such as `FR-001/002`, spelled out."""
    for prefix, first, last, more in _IDS.findall(text):
        numbers = [*range(int(first), int(last or first) + 1), *map(int, more.split("/")[1:])]
        yield from ((prefix, number) for number in numbers)
    for group, first, last in _DOTTED.findall(" ".join(_NUMBERED.findall(text))):
        numbers = [*range(int(first or 0), min(int(last or first or 0), 999) + 1)]
        yield from ((group, number) for number in numbers)
