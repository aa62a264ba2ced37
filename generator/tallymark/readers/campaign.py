"""A test campaign's registry: `campaign.json`, `cases.json` and `inventory.json`."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, get_args

from tallymark.core.errors import InputError
from tallymark.core.loose_json import text_of, texts_of
from tallymark.core.wording import shortened
from tallymark.evidence.campaign import Entity, Entry
from tallymark.evidence.file_kinds import base_name, folder_of

FOLDER = "docs/test-campaign"
HEADER, CASES, INVENTORY = FILES = ("campaign.json", "cases.json", "inventory.json")

_DATE = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)")
_RETIRED = re.compile(r"\W*retired\b", re.I)
_CITED = ("req", "requirement", "brief", "ticket", "issue", "case", "defect")


def files_of_run(paths: Collection[str]) -> list[str]:
    """Of a folder's files, its own registry, or else its newest run's. That is told by the date or
    number in its name, since a clone gives all files one date."""
    runs = {folder_of(path) for path in paths if base_name(path) in FILES} - {""}
    run = "" if CASES in paths or INVENTORY in paths or not runs else f"{max(runs, key=_age)}/"
    return [run + name for name in FILES if run + name in paths]


def read_header(document: Any, path: str) -> tuple[str, str]:
    """The project and the scope."""
    header = _keyed(document, path)
    run = header.get("run")
    scope = header.get("scope") or (run.get("scope") if isinstance(run, dict) else None)
    return ", ".join(texts_of(header.get("project"))), shortened(", ".join(_leaves(scope)), 300)


def read_entries(document: Any, path: str) -> list[Entry]:
    """Either file may hold any entity, under its name or its plural. A bare list is of cases."""
    if isinstance(document, list) and path.endswith(CASES):
        document = {"case": document}
    lists = _keyed(document, path)
    present = [
        (entity, key)
        for entity in get_args(Entity)
        for key in (entity, f"{entity}s")
        if key in lists
    ]
    if lists and not present:
        wanted = "`case`" if path.endswith(CASES) else "`requirement`, `surface` or `defect`"
        raise InputError(f"there is no list under {wanted}", path=path)
    return [
        _entry(entity, item, path, f"entry {number} under `{key}`")
        for entity, key in present
        for number, item in enumerate(_items(lists[key], key, path), 1)
    ]


def numbered(entries: Iterable[Entry]) -> list[Entry]:
    """Entries that share an id stay apart, whatever their order."""
    uses: Counter[str] = Counter()
    unique = []
    for entry in sorted(entries, key=lambda entry: (entry.id, repr(entry))):
        uses[entry.id] += 1
        is_first = uses[entry.id] == 1
        unique.append(entry if is_first else replace(entry, id=f"{entry.id} #{uses[entry.id]}"))
    return unique


def _age(folder: str) -> tuple[Sequence[str], list[int], str]:
    date = _DATE.search(folder)
    return date.groups() if date else (), list(map(int, re.findall(r"\d+", folder))), folder


def _keyed(value: Any, path: str, what: str = "the file") -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} is not a JSON object", path=path)
    return {key.strip().lower(): item for key, item in value.items()}


def _items(value: Any, key: str, path: str) -> list[Any]:
    if isinstance(value, dict) and all(isinstance(item, dict) for item in value.values()):
        return [{"id": name, **item} for name, item in value.items()]
    if value is not None and not isinstance(value, list):
        raise InputError(f"`{key}` is not a list", path=path)
    return value or []


def _entry(entity: Entity, item: Any, path: str, what: str) -> Entry:
    is_a_name = isinstance(item, str) and entity in ("surface", "flow", "component")
    fields = _keyed({"id": item} if is_a_name else item, path, what)

    def said(*keys: str) -> str:
        return next((", ".join(texts) for key in keys if (texts := _leaves(fields.get(key)))), "")

    def ids(*keys: str) -> tuple[str, ...]:
        values = (text for key in keys for text in texts_of(fields.get(key), "id"))
        return tuple(filter(None, (part.strip() for text in values for part in text.split(","))))

    if not (entry_id := text_of(fields.get("id"))):
        raise InputError(f"{what} has no `id`", path=path)
    # A requirement's word stands under `evidence`, unless that lists files beside a `status`.
    status_keys = ["status", "evidence"] if entity == "requirement" else ["status"]
    if isinstance(fields.get("evidence"), str) and not _RETIRED.match(said("status")):
        status_keys.reverse()
    return Entry(
        entity=entity,
        id=entry_id,
        title=shortened(said("title", "text", "name") or entry_id, 300),
        path=path,
        status=said(*status_keys),
        evidence=tuple(_leaves(fields.get("evidence"))),
        note=said("note", "notes", "reason"),
        oracle=said("oracle"),
        unarmed=fields.get("armed") is False or said("armed").lower() in ("false", "no"),
        source=said("source"),
        surfaces=ids("surface", "surfaces"),
        cites=ids(*(key for noun in _CITED for key in (noun, f"{noun}s"))),
    )


def _leaves(value: Any) -> list[str]:
    """The texts in a value of any shape, in order."""
    found, pending = [], [value]
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list):
            pending += reversed(value.values() if isinstance(value, dict) else value)
        elif text := text_of(value):
            found.append(text)
    return found
