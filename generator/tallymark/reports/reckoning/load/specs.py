"""Finds and reads the specs and `ties.yml`, and names what looks like a spec and was not read."""

from contextlib import suppress

from tallymark.core.errors import InputError
from tallymark.evidence.inputs import Unreadable
from tallymark.evidence.specs import Requirement, Spec, Task
from tallymark.evidence.ties import ListedTie
from tallymark.readers.briefs import FOLDER, is_markdown
from tallymark.readers.citations import ties_file
from tallymark.readers.specs import layouts
from tallymark.reports.reckoning.load.input_log import InputLog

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
    from tallymark.readers.specs.read import nothing_found, parse_specs  # Slow to import.

    texts = {}
    for source in sources:
        if not layouts.place_of(source.name).is_history:
            with log.guard(source):
                texts[source.name] = log.scrub(log.text(source))
    parsed = parse_specs(texts, settings.requirement_prefixes, settings.limits.depth)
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
