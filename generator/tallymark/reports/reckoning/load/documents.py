"""Finds and reads what a project wrote down: requirements, briefs, issues, campaign, waivers."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tallymark.core.errors import InputError
from tallymark.core.structured import parse_json
from tallymark.core.wording import listed
from tallymark.evidence.campaign import Campaign, Entry
from tallymark.evidence.inputs import InputFile
from tallymark.evidence.issues import Issue
from tallymark.evidence.promises import Brief, Requirement, Waiver
from tallymark.git.tree import walk
from tallymark.readers import briefs, campaign, requirements, waivers
from tallymark.readers.issues import exports
from tallymark.readers.markdown import Document, parse_markdown
from tallymark.reports.reckoning.load.input_log import Reading, Source


def read_requirements(reading: Reading) -> list[Requirement]:
    settings = reading.settings
    if settings.requirements:
        sources = reading.named("requirements", settings.requirements, briefs.is_markdown)
    else:
        files = requirements.discover(reading.session.tree.files)
        sources = reading.discovered("requirements", requirements.PLACES, files)
    found: list[Requirement] = []
    read = []
    for source in sources:
        with reading.guard(source):
            document = _markdown(reading, source)
            own = requirements.read(document, source.name, settings.requirement_prefixes)
            found += own
            # Most files named requirements.md are about what to install.
            if own or source.exact:
                read.append(source)
    found = requirements.kept_apart(found)
    ids: dict[str, list[str]] = {source.name: [] for source in read}
    for requirement in found:
        ids[requirement.path].append(requirement.id)
    nothing = (
        f"No heading, list item or table row begins with {listed(settings.requirement_prefixes)} "
        "and a number. The setting `requirement_prefixes` names others."
    )
    for source in read:
        notes = () if ids[source.name] else (nothing,)
        reading.keep(source, "markdown", ids[source.name], notes=notes)
    return found


def read_briefs(reading: Reading) -> list[Brief]:
    folder = reading.folder("briefs", reading.settings.briefs, briefs.FOLDER)
    tickets = reading.settings.ticket_finder()
    files = [path for path in walk(folder) if briefs.is_brief(path) and (folder / path).is_file()]
    found = []
    for inside, brief_id in briefs.ids_of(files).items():
        source = reading.source("briefs", folder / inside, named=bool(reading.settings.briefs))
        with reading.guard(source):
            document = _markdown(reading, source)
            found.append(
                briefs.read(document, brief_id, source.name, reading.scrub(inside), tickets)
            )
            reading.keep(source, "markdown", [brief_id])
    return found


def read_issues(reading: Reading, live: Sequence[Issue]) -> list[Brief]:
    """A live tracker's word stands over an export's. Where exports disagree, the issue is open."""
    if reading.settings.issues:
        sources = reading.named("issues", reading.settings.issues, _may_be_export)
    else:
        files = exports.discover(reading.session.tree.files_with_ignored)
        sources = reading.discovered("issues", exports.PLACES, files)
    found: dict[str, tuple[Issue, str]] = {}
    for source in sources:
        with reading.guard(source), suppress(*[] if source.named else [exports.NotAnExportError]):
            text = reading.text(source, "result_bytes")
            export = exports.read(text, source.name, reading.settings.limits.depth)
            for issue in export.issues:
                if issue.id not in found or issue.state == "open" != found[issue.id][0].state:
                    found[issue.id] = issue, source.name
            ids = {issue.id for issue in export.issues}
            reading.keep(source, export.format, ids, notes=export.notes)
    if live:
        found |= {issue.id: (issue, "") for issue in live}
        ids = {issue.id for issue in live}
        reading.files.append(InputFile("issues", "the tracker", "tracker", "", tuple(sorted(ids))))
    return [briefs.of_issue(issue, path, reading.scrub) for issue, path in found.values()]


def read_campaign(reading: Reading) -> Campaign | None:
    setting = reading.settings.campaign
    folder = campaign.run_folder(reading.folder("campaign", setting, campaign.FOLDER))
    if folder is None:
        if setting:
            raise InputError(f"there is no {' or '.join(campaign.FILES)} in it", path=setting)
        return None
    project = scope = ""
    entries: list[Entry] = []
    read = []
    for file in (folder / name for name in campaign.FILES if (folder / name).is_file()):
        source = reading.source("campaign", file, named=bool(setting))
        with reading.guard(source):
            document = parse_json(reading.text(source), source.name, reading.settings.limits.depth)
            document = json.loads(reading.scrub.json(json.dumps(document, indent=0)))
            if file.name == campaign.HEADER:
                project, scope = campaign.read_header(document, source.name)
            else:
                entries += campaign.read_entries(document, source.name)
            read.append(source)
    entries = campaign.numbered(entries)
    rows = [entry for entry in entries if entry.entity not in ("flow", "component")]
    for source in read:
        reading.keep(source, "json", (row.id for row in rows if row.path == source.name))
    return Campaign(project, scope, tuple(entries))


def read_waivers(reading: Reading) -> list[Waiver]:
    if reading.settings.waivers:
        sources = reading.named("waivers", [reading.settings.waivers], _may_be_waivers)
    else:
        sources = reading.discovered("waivers", waivers.PLACES[::2], waivers.PLACES)
    found = []
    for source in sources:
        with reading.guard(source):
            found += waivers.read(reading.text(source), source.name, reading.settings.limits.depth)
            reading.keep(source, "yaml", [])
    scrub = reading.scrub
    return [
        replace(
            waiver,
            patterns=tuple(map(scrub, waiver.patterns)),
            reason=scrub(waiver.reason),
            who=scrub(waiver.who),
        )
        for waiver in found
    ]


def _markdown(reading: Reading, source: Source) -> Document:
    text = reading.scrub(reading.text(source))
    return parse_markdown(text, source.name, reading.settings.limits.depth)


def _may_be_export(path: str) -> bool:
    return path.lower().endswith((".json", ".jsonl", ".csv", ".tsv"))


def _may_be_waivers(path: str) -> bool:
    return path.rpartition("/")[2] in waivers.PLACES
