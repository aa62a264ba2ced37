"""Gives a project a site of its own, or its coding agents a skill, and overwrites nothing."""

import json
import os
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from tallymark.archive.entry import Entry
from tallymark.archive.files import writing
from tallymark.core.errors import InputError
from tallymark.core.inside import is_inside
from tallymark.core.record import KINDS
from tallymark.core.wording import counted
from tallymark.project.mkdocs_file import CONFIG_NAMES
from tallymark.project.session import Session
from tallymark.project.workspace import Workspace
from tallymark.render.templates import render
from tallymark.startup import open_session

_CONFIG = """\
site_name: {name}
docs_dir: {folder}
site_dir: {site}

theme:
  name: tallymark

plugins:
  - search
  - tallymark:
      section: .  # The reports are the whole site. Other settings go here too.
{project}
markdown_extensions:
  - toc:
      permalink: true
      toc_depth: 3
"""

_ABOUT = """\
# About this site

Tallymark adds three kinds of dated report to this site, each from the evidence in the repository.

- A **reckoning** says what is left, and never lets "not known" pass for "done".
- A **prospect** is a pre-mortem of a plan, with a verdict on each step.
- A **reflection** counts how the work is being done.

This page is yours to edit, and other pages can stand beside it.
"""


@dataclass
class Initialised:
    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def write_skill(root: Path, done: Initialised) -> None:
    """Most agents read `.agents/`. A project that has only `.claude/` uses one that does not."""
    folder = next((name for name in (".agents", ".claude") if (root / name).is_dir()), ".agents")
    _write_new(root, {f"{folder}/skills/tallymark/SKILL.md": render("agents/SKILL.md.j2")}, done)


def write_site(session: Session, done: Initialised, *, github_pages: bool) -> None:
    workspace = session.workspace
    earlier = _earlier_reports(session)
    # Another project's reports are refused before anything is written.
    project = earlier.project if _entries(earlier) else None
    files = {}
    if existing := _existing_config(workspace):
        done.kept.append(existing)
        if workspace.site is None:
            done.notes.append(
                f"To put the reports in that site, add `- tallymark` under `plugins:` in {existing}"
                " (and `- search`, if it has no such list yet)."
            )
            if project:
                done.notes.append("Then run `tallymark init` again, to bring your reports along.")
    else:
        # MkDocs empties its `site_dir`, and another generator's `content/` is not ours to build.
        site = _free_name(workspace.root, "site", "health-site")
        files = _site_files(workspace, _free_name(workspace.root, "content", "health"), site)
        done.notes.append(
            f"Browse it with `mkdocs serve`. `mkdocs build` writes {site}/: ignore that."
        )
    if github_pages:
        from tallymark.publish.ci.workflow import workflow_files, workflow_notes

        files |= workflow_files(session)
        done.notes += workflow_notes(session)
    _write_new(workspace.root, files, done)
    if project:
        _bring_along(earlier, done)


def _existing_config(workspace: Workspace) -> str | None:
    if workspace.site:
        return workspace.name_of(workspace.site.file)
    return next((name for name in CONFIG_NAMES if os.path.lexists(workspace.root / name)), None)


def _free_name(root: Path, usual: str, other: str) -> str:
    """The first name that nothing has, but for an empty folder."""
    names = chain([usual, other], (f"{other}-{number}" for number in count(2)))
    return next(name for name in names if _is_free(root / name))


def _is_free(path: Path) -> bool:
    return not (path.is_symlink() or path.is_file() or any(path.glob("[!.]*")))


def _site_files(workspace: Workspace, folder: str, site: str) -> dict[str, str]:
    project = workspace.settings.project
    config = _CONFIG.format(
        name=json.dumps(workspace.root.name, ensure_ascii=False),
        folder=folder,
        site=site,
        project=f"      project: {json.dumps(project, ensure_ascii=False)}\n" if project else "",
    )
    return {"mkdocs.yml": config, f"{folder}/about.md": _ABOUT}


def _write_new(root: Path, files: dict[str, str], done: Initialised) -> None:
    for name in files:
        if not is_inside((root / name).parent, root):
            raise InputError("its folder is a link that leads out of the repository", path=name)
    for name, text in files.items():
        if os.path.lexists(root / name):
            done.kept.append(name)
            continue
        with writing(root / name):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text.encode())
        done.written.append(name)


def _earlier_reports(session: Session) -> Session:
    """A session on the archive that runs used before the project had a site."""
    workspace = session.workspace
    if workspace.site is None:
        return session
    return open_session(workspace.with_plain_archive())


def _entries(session: Session) -> list[Entry]:
    return [entry for kind in KINDS for entry in session.archive.entries(kind)]


def _bring_along(earlier: Session, done: Initialised) -> None:
    """Copies the records into the site's archive, so that trends and the ratchet go on."""
    workspace = Workspace.open(earlier.workspace.root, site=earlier.workspace.site)
    if workspace.site is None:
        return
    archive = open_session(workspace).archive
    copied = sum(not (archive.folder / entry.file).exists() for entry in _entries(earlier))
    with archive.locked():
        for entry in _entries(earlier):
            archive.add(entry.kind, entry.id, earlier.archive.path_of(entry).read_bytes())
    if copied:
        source, target = map(workspace.name_of, (earlier.archive.folder, archive.folder))
        done.notes.insert(0, f"Copied {counted(copied, 'report')} from {source} to {target}.")
