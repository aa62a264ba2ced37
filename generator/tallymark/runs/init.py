"""Gives a project a site of its own, and overwrites nothing."""

import json
from dataclasses import dataclass, field

from tallymark.archive.files import writing
from tallymark.runs.session import Session

_CONFIG = """\
site_name: {name}
docs_dir: {folder}

theme:
  name: tallymark

plugins:
  - search
  - tallymark:
      section: .  # The reports are the whole site. Other settings go here too.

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


def init(session: Session, *, github_pages: bool = False) -> Initialised:
    root = session.workspace.root
    done = Initialised()
    files = {}
    existing = next((n for n in ("mkdocs.yml", "mkdocs.yaml") if (root / n).exists()), None)
    if existing is None:
        # Another generator's `content/` is not ours to build.
        taken = any((root / "content").glob("[!.]*"))
        folder = "health" if taken else "content"
        name = json.dumps(root.name, ensure_ascii=False)
        files = {
            "mkdocs.yml": _CONFIG.format(name=name, folder=folder),
            f"{folder}/about.md": _ABOUT,
        }
        done.notes.append(
            "Browse it with `mkdocs serve`. `mkdocs build` writes site/: ignore that."
        )
    else:
        done.kept.append(existing)
        if session.workspace.site is None:
            done.notes.append(
                f"To put the reports in that site, add `- tallymark` under `plugins:` in {existing}"
                " (and `- search`, if it has no such list yet)."
            )
    if github_pages:
        from tallymark.runs.workflow import workflow_files, workflow_notes

        files |= workflow_files(session)
        done.notes += workflow_notes(session)
    for name, text in files.items():
        if (root / name).exists():
            done.kept.append(name)
            continue
        with writing(root / name):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text.encode())
        done.written.append(name)
    return done
