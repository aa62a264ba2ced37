"""The three reports as Python functions.

Each takes the repository, stores its report unless `save=False`, and returns a `Report`: the
`record`, the path of its `page`, and whether it `is_new`. Any other relative path starts from the
repository's root. None asks a question or prints. A failure is a `TallymarkError`, whose
`exit_code` is the command's.
"""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from tallymark.archive.store import Report
from tallymark.core.errors import TallymarkError
from tallymark.project.workspace import Workspace
from tallymark.reports.prospect import run as prospecting
from tallymark.reports.prospect.model.record import Prospect, Scope
from tallymark.reports.reckoning import run as reckoning
from tallymark.reports.reckoning.model.record import Reckoning
from tallymark.reports.reflection import run as reflecting
from tallymark.reports.reflection.model.record import Reflection
from tallymark.startup import open_session

__all__ = [
    "Prospect",
    "Reckoning",
    "Reflection",
    "Report",
    "TallymarkError",
    "prospect",
    "reckon",
    "reflect",
]

Place = str | Path
Places = Place | Sequence[Place]


def reflect(
    repo: Place = ".",
    *,
    plans: Places = (),
    as_of: dt.date | None = None,
    archive: Place | None = None,
    save: bool = True,
) -> Report[Reflection]:
    """Counts how the project is being worked."""
    workspace = Workspace.open(repo, archive).with_flags(plans=_texts(plans))
    return reflecting.reflect(open_session(workspace, save=save), as_of=as_of)


def prospect(
    repo: Place = ".",
    *,
    plan: Place | None = None,
    text: str | None = None,
    scope: Scope | None = None,
    goal: str | None = None,
    at: str | None = None,
    source: bool = True,
    lens: Literal["overbuild"] | None = None,
    answers: Place | None = None,
    assist: str | None = None,
    archive: Place | None = None,
    save: bool = True,
) -> Report[Prospect]:
    """Makes a pre-mortem of a `plan` (a path, or what the `scope` takes) or of a plan's `text`."""
    workspace = Workspace.open(repo, archive)
    request = prospecting.ProspectRequest(
        scope=scope or ("file" if plan else "plan"),
        subject=_text(plan),
        text=text,
        goal=goal,
        source=source,
        lens=lens,
        at=at,
        answers=workspace.locate(answers) if answers else None,
        assist=assist,
    )
    return prospecting.prospect(open_session(workspace, save=save), request)


def reckon(
    repo: Place = ".",
    *,
    results: Places = (),
    requirements: Places = (),
    briefs: Place | None = None,
    issues: Places = (),
    campaign: Place | None = None,
    waivers: Place | None = None,
    tracker: str | None = None,
    accept: str | None = None,
    archive: Place | None = None,
    save: bool = True,
) -> Report[Reckoning]:
    """Says what is left. A run that trips the ratchet is returned too, with `record.tripped`."""
    workspace = Workspace.open(repo, archive).with_flags(
        results=_texts(results),
        requirements=_texts(requirements),
        briefs=_text(briefs),
        issues=_texts(issues),
        campaign=_text(campaign),
        waivers=_text(waivers),
    )
    return reckoning.reckon(open_session(workspace, save=save), accept=accept, tracker=tracker)


def _text(place: Place | None) -> str | None:
    return None if place is None else str(place)


def _texts(places: Places) -> list[str]:
    return [str(places)] if isinstance(places, str | Path) else list(map(str, places))
