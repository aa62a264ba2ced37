"""Finds and reads the specs and `ties.yml`, and names what looks like a spec and was not read."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from tallymark.core.errors import InputError
from tallymark.core.redaction.scrubber import holds_secret
from tallymark.evidence.inputs import Unreadable
from tallymark.evidence.specs import Requirement, Spec, Task
from tallymark.evidence.ties import ListedTie
from tallymark.project.session import Session
from tallymark.readers.briefs import FOLDER, is_markdown
from tallymark.readers.citations import ties_file
from tallymark.readers.specs import layouts
from tallymark.reports.reckoning.load.input_log import InputLog

if TYPE_CHECKING:
    from tallymark.readers.specs.read import ParsedSpecs

_CACHED_AS = "specs"
_ELSEWHERE = "it looks like a spec, and lies where none is sought. --requirements reads it"


def read_specs(log: InputLog) -> list[Spec]:
    """Without archived OpenSpec changes, which add no rows."""
    settings = log.settings
    named = {
        place: log.named("requirements", [place], is_markdown) for place in settings.requirements
    }
    if named:
        sources = log.named("requirements", settings.requirements, is_markdown)
    else:
        files = layouts.discover(log.session.tree.files)
        sources = log.discovered("requirements", layouts.PLACES, files)
        _name_look_alikes(log)
    if not sources:
        return []
    from tallymark.readers.specs.read import nothing_found  # Slow to import.

    texts = {}
    for source in sources:
        if not layouts.place_of(source.name).is_history:
            with log.guard(source):
                texts[source.name] = log.scrub(log.text(source))
    parsed = _parsed(texts, log.session)
    ids: dict[str, list[str]] = {}
    for spec in parsed.specs:
        rows: list[Requirement | Task] = [*spec.requirements, *spec.tasks]
        for each in rows:
            ids.setdefault(each.path, []).append(each.id)
    for source in sources:
        if source.name in ids:
            log.keep(source, layouts.place_of(source.name).layout, ids[source.name])
    for place, files_there in named.items():
        read = {source.name for source in files_there} & texts.keys()
        if read and read.isdisjoint(ids):
            remedy = "The setting `requirement_prefixes` names other beginnings of ids."
            cause = nothing_found(settings.requirement_prefixes)
            raise InputError(cause, path=place, remedy=remedy)
    log.unreadable += parsed.unread
    return list(parsed.specs)


def _parsed(texts: Mapping[str, str], session: Session) -> "ParsedSpecs":
    """Cached, since specs change far less often than code and results do."""
    from tallymark.readers.specs.read import ParsedSpecs, parse_specs

    given = texts, session.settings.requirement_prefixes, session.settings.limits.depth
    archive, adapter, basis = session.archive, TypeAdapter(ParsedSpecs), json.dumps(given)
    if cached := archive.cache.get(_CACHED_AS, basis):
        return adapter.validate_json(cached)
    parsed = parse_specs(*given)
    # Markdown's escapes can hide a secret until the text is parsed.
    if session.save and not holds_secret(written := adapter.dump_json(parsed)):
        with archive.locked():
            archive.cache.put(_CACHED_AS, basis, written)
    return parsed


def read_listed_ties(log: InputLog) -> list[ListedTie]:
    found = []
    source = log.source("ties", log.session.workspace.root / ties_file.FILE, named=False)
    if log.is_file(source.path):
        with log.guard(source):
            text = log.scrub(log.text(source))
            found = ties_file.read(text, source.name, log.settings.limits.depth)
            log.keep(source, "yaml", [])
    return found


def _name_look_alikes(log: InputLog) -> None:
    tree, limit = log.session.tree, log.settings.limits.document_bytes
    briefs = f"{log.settings.briefs or FOLDER}/"
    for path in layouts.look_alikes(tree.files):
        from tallymark.readers.specs.read import seems_to_promise

        with suppress(InputError):
            if not path.startswith(briefs) and seems_to_promise(tree.read(path, limit)):
                log.unreadable.append(Unreadable(log.scrub(path), None, _ELSEWHERE))
