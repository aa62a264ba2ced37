"""Finds and reads what a project wrote down: briefs, issues, campaign, waivers."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tallymark.core.errors import InputError
from tallymark.core.structured import parse_json
from tallymark.evidence.campaign import Campaign, Entry
from tallymark.evidence.file_kinds import base_name
from tallymark.evidence.inputs import InputFile
from tallymark.evidence.issues import Issue
from tallymark.evidence.promises import WAIVER_FILES, Brief, Waiver
from tallymark.evidence.ties import Tie
from tallymark.readers import briefs, campaign
from tallymark.readers.citations.in_documents import Linker
from tallymark.readers.citations.through_documents import ties_through
from tallymark.readers.issues import exports
from tallymark.readers.markdown import Document, parse_markdown
from tallymark.readers.prose import blocks_of
from tallymark.readers.results.discovery import is_borrowed
from tallymark.readers.source.blobs import Blobs
from tallymark.reports.reckoning.load.input_log import InputLog, Source


def read_briefs(log: InputLog) -> list[Brief]:
    folder = log.folder("briefs", log.settings.briefs, briefs.FOLDER)
    tickets = log.settings.ticket_finder()
    files = list(filter(briefs.is_brief, log.files_in(folder)))
    found = []
    for inside, brief_id in briefs.ids_of(files).items():
        source = log.source("briefs", folder / inside, named=bool(log.settings.briefs))
        with log.guard(source):
            document = _markdown(log, source)
            found.append(briefs.read(document, brief_id, source.name, log.scrub(inside), tickets))
            log.keep(source, "markdown", [brief_id])
    return found


def read_issues(log: InputLog, live: Sequence[Issue]) -> list[Brief]:
    """A live tracker's word stands over an export's. Where exports disagree, the issue is open."""
    if log.settings.issues:
        sources = log.named("issues", log.settings.issues, _may_be_export)
    else:
        files = exports.discover(log.session.tree.files_with_ignored)
        sources = log.discovered("issues", exports.PLACES, files)
    found: dict[str, tuple[Issue, str]] = {}
    for source in sources:
        with log.guard(source), suppress(*[] if source.named else [exports.NotAnExportError]):
            text = log.text(source, "result_bytes")
            export = exports.read(text, source.name, log.settings.limits.depth)
            for issue in export.issues:
                if issue.id not in found or issue.state == "open" != found[issue.id][0].state:
                    found[issue.id] = issue, source.name
            ids = {issue.id for issue in export.issues}
            log.keep(source, export.format, ids, notes=export.notes)
    if live:
        found |= {issue.id: (issue, "") for issue in live}
        ids = {issue.id for issue in live}
        log.files.append(InputFile("issues", "the tracker", "tracker", "", tuple(sorted(ids))))
    return [briefs.of_issue(issue, path, log.scrub) for issue, path in found.values()]


def read_campaign(log: InputLog) -> Campaign | None:
    setting = log.settings.campaign
    top = log.folder("campaign", setting, campaign.FOLDER)
    files = campaign.files_of_run(log.files_in(top))
    if not files:
        if setting:
            raise InputError(f"there is no {' or '.join(campaign.FILES)} in it", path=setting)
        return None
    project = scope = ""
    entries: list[Entry] = []
    read = []
    for file in (top / name for name in files):
        source = log.source("campaign", file, named=bool(setting))
        with log.guard(source):
            document = parse_json(log.text(source), source.name, log.settings.limits.depth)
            document = json.loads(log.scrub.json(json.dumps(document, indent=0)))
            if file.name == campaign.HEADER:
                project, scope = campaign.read_header(document, source.name)
            else:
                entries += campaign.read_entries(document, source.name)
            read.append(source)
    entries = campaign.numbered(entries)
    rows = [entry for entry in entries if entry.entity not in ("flow", "component")]
    for source in read:
        log.keep(source, "json", (row.id for row in rows if row.path == source.name))
    return Campaign(project, scope, tuple(entries))


def read_ties_through(
    log: InputLog, linker: Linker, found: Sequence[Brief], entries: Sequence[Entry]
) -> list[Tie]:
    """From the other Markdown files that name both a brief and an entry of the campaign."""
    registry = {entry.id for entry in entries if entry.entity not in ("flow", "component")}
    own = [brief for brief in found if not brief.issue]
    if not (registry and own):
        return []
    names = {name for each in own for name in (each.id, base_name(each.path), *each.aliases)}
    tree, taken = log.session.tree, {brief.path for brief in own}
    others = (p for p in tree.files if briefs.is_markdown(p) and not (p in taken or is_borrowed(p)))
    ties = []
    for path, text in Blobs(tree).texts(others):
        if any(name in text for name in names) and any(name in text for name in registry):
            source = log.source("ties", tree.root / path, named=False)
            with log.guard(source):
                blocks = list(blocks_of(_markdown(log, source).tokens))
                if written := ties_through(source.name, blocks, linker, registry):
                    ties += written
                    log.keep(source, "markdown", [])
    return ties


def read_waivers(log: InputLog) -> list[Waiver]:
    if log.settings.waivers:
        sources = log.named("waivers", [log.settings.waivers], _may_be_waivers)
    else:
        sources = log.discovered("waivers", WAIVER_FILES[::2], WAIVER_FILES)
    found = []
    for source in sources:
        from tallymark.readers import waivers  # Slow to import, and most projects have none.

        with log.guard(source):
            found += waivers.read(log.text(source), source.name, log.settings.limits.depth)
            log.keep(source, "yaml", [])
    scrub = log.scrub
    return [
        replace(
            waiver,
            patterns=tuple(map(scrub, waiver.patterns)),
            reason=scrub(waiver.reason),
            who=scrub(waiver.who),
        )
        for waiver in found
    ]


def _markdown(log: InputLog, source: Source) -> Document:
    text = log.scrub(log.text(source))
    return parse_markdown(text, source.name, log.settings.limits.depth)


def _may_be_export(path: str) -> bool:
    return path.lower().endswith((".json", ".jsonl", ".csv", ".tsv"))


def _may_be_waivers(path: str) -> bool:
    return path.rpartition("/")[2] in WAIVER_FILES
