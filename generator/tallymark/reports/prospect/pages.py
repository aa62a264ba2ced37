"""The page of a prospect."""

import json
import re
from typing import Any

from markupsafe import Markup

from tallymark.core import escaping
from tallymark.core.wording import slug
from tallymark.render.neighbours import Neighbours
from tallymark.render.templates import render
from tallymark.reports.prospect import digest
from tallymark.reports.prospect.model.record import UNANSWERED, Prospect
from tallymark.reports.prospect.model.steps import DEFERRING, steps_named
from tallymark.reports.prospect.phrases import clipped

_CODE = re.compile(r"`([^`]+)`")
# Harmless in YAML, but a reader that knows no front matter would take them for markup.
_NOT_IN_FRONT_MATTER = re.compile(r"[<>&\[\]{}`*\ufeff]|(?<=:)/|@|(?<=www)\.")


def render_files(record: Prospect, neighbours: Neighbours) -> dict[str, str]:
    return {f"{record.id}.md": _front_matter(record) + _body(record, neighbours)}


def render_alone(record: Prospect) -> str:
    """The page with no link into the archive, for the knowledge folder."""
    return _front_matter(record) + _body(record, None)


def render_for_terminal(record: Prospect) -> str:
    return _body(record, None, linked=False)


def _body(record: Prospect, neighbours: Neighbours | None, *, linked: bool = True) -> str:
    page = render(
        "prospect/page.md.j2",
        record=record,
        neighbours=neighbours,
        linked=linked,
        prose=_prose,
        steps_named=steps_named,
        deferring=DEFERRING,
        nobody=UNANSWERED,
        by_reason=digest.by_reason(record),
        by_concreteness=digest.by_concreteness(record),
        doubts=digest.doubts(record),
        claims_held=digest.claims_held(record),
        needed=digest.needed(record),
        unclear=digest.unclear(record),
        total_cost=digest.total_cost(record),
        tally=digest.tally(record),
        clipped=clipped,
    )
    return re.sub(r"\n{3,}", "\n\n", page).strip() + "\n"


def _prose(text: str) -> Markup:
    """A sentence of the record, with what stands between backticks set as code."""
    pieces = []
    for number, piece in enumerate(_CODE.split(" ".join(text.split()))):
        safe = escaping.markdown(piece)
        if number % 2:
            pieces.append(f"<code>{safe}</code>")
        else:
            pieces.append(" " * piece.startswith(" ") + safe + " " * piece[1:].endswith(" "))
    return Markup("".join(pieces))


def _front_matter(record: Prospect) -> str:
    counts = {name: count or 0 for name, count in record.counts.items()}
    patterns = list(dict.fromkeys(slug(hit.name, 80) for hit in record.patterns))
    fields: dict[str, Any] = {
        "type": "prospect",
        "date": record.date,
        "scope": record.scope,
        "goal": _yaml(record.goal),
        "tickets": _yaml_list(record.tickets),
        "steps_count": len(record.steps),
        "sourcing_pass": "".join(
            f"\n  {name}: {count}"
            for name, count in {
                "candidates": counts["candidates"],
                "upgraded_validated": counts["upgraded_by_probe"] + counts["upgraded_by_answer"],
                "upgraded_falsified": counts["falsified_by_probe"] + counts["falsified_by_answer"],
                "no_movement": counts["unmoved"],
            }.items()
        ),
        "patterns_hit": _yaml_list(patterns),
        "overall_verdict": record.verdict,
        "related": _yaml_list(record.related),
        "tags": _yaml_list(["prospect", record.scope, *map(slug, record.projects), *patterns]),
    }
    lines = (f"{name}: {value}".replace(": \n", ":\n") for name, value in fields.items())
    return "\n".join(["---", *lines, "---", "", ""])


def _yaml(text: str) -> str:
    quoted = json.dumps(escaping.terminal(text), ensure_ascii=False)
    return _NOT_IN_FRONT_MATTER.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _yaml_list(texts: list[str]) -> str:
    return f"[{', '.join(map(_yaml, texts))}]"
