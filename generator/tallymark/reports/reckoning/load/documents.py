"""Finds and reads what a project wrote down: briefs, issues, campaign, waivers."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tallymark.core.errors import InputError
from tallymark.core.structured import parse_json
from tallymark.evidence.campaign import Campaign, Entry
from tallymark.evidence.inputs import InputFile
from tallymark.evidence.issues import Issue
from tallymark.evidence.promises import Brief, Waiver
from tallymark.git.tree import walk
from tallymark.readers import briefs, campaign, waivers
from tallymark.readers.issues import exports
from tallymark.readers.markdown import Document, parse_markdown
from tallymark.reports.reckoning.load.input_log import InputLog, Source


def read_briefs(log: InputLog) -> list[Brief]:
    folder = log.folder("briefs", log.settings.briefs, briefs.FOLDER)
    tickets = log.settings.ticket_finder()
    files = [path for path in walk(folder) if briefs.is_brief(path) and (folder / path).is_file()]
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
    folder = campaign.run_folder(log.folder("campaign", setting, campaign.FOLDER))
    if folder is None:
        if setting:
            raise InputError(f"there is no {' or '.join(campaign.FILES)} in it", path=setting)
        return None
    project = scope = ""
    entries: list[Entry] = []
    read = []
    for file in (folder / name for name in campaign.FILES if (folder / name).is_file()):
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


def read_waivers(log: InputLog) -> list[Waiver]:
    if log.settings.waivers:
        sources = log.named("waivers", [log.settings.waivers], _may_be_waivers)
    else:
        sources = log.discovered("waivers", waivers.PLACES[::2], waivers.PLACES)
    found = []
    for source in sources:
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
    return path.rpartition("/")[2] in waivers.PLACES
