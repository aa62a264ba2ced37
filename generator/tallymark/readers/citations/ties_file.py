"""`ties.yml`: ties that someone confirmed, for tests that do not cite their promises."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from tallymark.core.errors import InputError, first_fault
from tallymark.core.structured import parse_yaml
from tallymark.evidence.ties import ListedTie

FILE = "ties.yml"

_HEADER = "# Each entry says that a test checks a promise. `tallymark ties` adds to this file.\n"

Said = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class TieEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    promise: Said
    test: Said
    by: Said


def read(text: str, path: str, depth: int) -> list[ListedTie]:
    import yaml  # Most runs read no YAML.

    document = parse_yaml(text, path, depth)
    if document is None:
        return []
    if not isinstance(document, list):
        raise InputError("this is not a list of ties", path=path, remedy="Begin each with `- `.")
    nodes: Any = yaml.compose(text, yaml.SafeLoader)
    found = []
    for given, node in zip(document, nodes.value, strict=True):
        line = node.start_mark.line + 1
        try:
            entry = TieEntry.model_validate(given)
        except ValidationError as error:
            remedy = "Each tie has the keys `promise`, `test` and `by`."
            raise InputError(first_fault(error), path=path, line=line, remedy=remedy) from None
        found.append(ListedTie(entry.promise, entry.test, entry.by, path, line))
    return found


def appended(text: str, entry: TieEntry, depth: int) -> str:
    """The file with one more entry. Its comments and its order stay."""
    import yaml

    added = yaml.safe_dump([dict(entry)], sort_keys=False, allow_unicode=True, width=10_000)
    longer = f"{text.rstrip() or _HEADER.rstrip()}\n{added}"
    try:
        last = read(longer, FILE, depth)[-1]
    except InputError:
        last = None
    if last is None or (last.promise, last.test) != (entry.promise, entry.test):
        remedy = "Begin each entry with `- ` at the start of a line."
        raise InputError("the tie cannot be added at its end", path=FILE, remedy=remedy)
    return longer
