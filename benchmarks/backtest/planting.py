"""Plants a false claim of each kind in a real plan, and says which of them are caught."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.backtest.plans import PastPlan
from benchmarks.backtest.wordings import LANGUAGES, WORDINGS
from tallymark.archive.cache import Cache
from tallymark.evidence.file_kinds import base_name, folder_of, is_test
from tallymark.evidence.plan import Plan
from tallymark.evidence.source import Definition
from tallymark.git.tree import Tree
from tallymark.project.session import Session
from tallymark.readers.plans.read import read_plan
from tallymark.readers.source.index import read_definitions, read_uses
from tallymark.reports.prospect.claims.check import check_claims
from tallymark.reports.prospect.load.context import ContextLoader
from tallymark.reports.prospect.load.intake import Intake
from tallymark.reports.prospect.load.request import ProspectRequest
from tallymark.reports.prospect.model.claims import Claim

_TRIES = 30


@dataclass(frozen=True)
class Planted:
    language: str
    kind: str
    text: str
    is_caught: bool


def plant_claims(past: PastPlan, scratch: Path) -> Iterator[Planted]:
    """Each wording goes into a copy of the plan, in a step that is drawn by the plan's name."""
    session = past.session(scratch)
    cache = session.archive.cache
    tree, draw = session.tree_at(past.commit), random.Random(past.path)
    plan = read_plan(tree.read(past.path, 10**7), past.path, session.settings)
    yield from _unnamed_requirement(session, past, plan)
    endings = Counter(path.rpartition(".")[2] for path in tree.files)
    ending = max(LANGUAGES, key=endings.__getitem__)
    function = _used_function(tree, plan, ending, draw, cache) if plan.steps else None
    if function is None:
        return
    language = LANGUAGES[ending]
    words = {
        **language,
        "file": function.path,
        "function": function.name,
        "gone": f"{draw.choice([folder_of(function.path), 'nowhere'])}/ledger_sync.{ending}",
    }
    texts = [(kind, text.format(**words)) for kind in WORDINGS for text in WORDINGS[kind]]
    lines = ("\n".join(_with(plan, text, draw)) for _, text in texts)
    planted = [read_plan(text, past.path, session.settings) for text in lines]
    marks = (function.name.lower(), "ledger", "9000")
    checked = _claims(session, past, planted)
    for (kind, text), one, claims in zip(texts, planted, checked, strict=True):
        # The step finder is not on trial here.
        if len(one.steps) == len(plan.steps):
            failed = (c.subject.lower() for c in claims if (c.kind, c.result) == (kind, "fails"))
            is_caught = any(mark in subject for subject in failed for mark in marks)
            yield Planted(language["language"], kind, text, is_caught)


def _claims(session: Session, past: PastPlan, plans: Sequence[Plan]) -> list[list[Claim]]:
    loader = ContextLoader(session, ProspectRequest("file", at=past.commit), past.commit)
    contexts = [loader.context(Intake("file", plan, past.path, past.commit)) for plan in plans]
    return [check_claims(context) for context in loader.probed(contexts)]


def _unnamed_requirement(session: Session, past: PastPlan, plan: Plan) -> Iterator[Planted]:
    """Where the plan lists requirements that its tasks name, the list gains one."""
    listed = [claim for claim in _claims(session, past, [plan])[0] if claim.kind == "coverage"]
    if own := [claim for claim in listed if claim.citation.ref == past.path]:
        last, lines = own[-1], plan.text.split("\n")
        at, name = last.citation.line or 1, last.subject.rstrip("0123456789") + "97"
        text = lines[at - 1].partition(last.subject)[0] + name + ". Export the ledger as CSV"
        text += "**" * (text.count("**") % 2)
        planted = read_plan(
            "\n".join([*lines[: at - 1], text, *lines[at - 1 :]]), past.path, session.settings
        )
        failed = (c.subject for c in _claims(session, past, [planted])[0] if c.result == "fails")
        yield Planted("any", "coverage", text, name in failed)


def _with(plan: Plan, text: str, draw: random.Random) -> list[str]:
    """The plan's lines, with the text at the top of a step's body."""
    lines, at = plan.text.split("\n"), draw.choice(plan.steps).line
    is_heading = lines[at - 1].startswith(("#", "**"))
    indent = "" if is_heading else " " * (len(lines[at - 1]) - len(lines[at - 1].lstrip()) + 4)
    while not is_heading and at < len(lines) and lines[at].strip()[:1].isalpha():
        at += 1
    return [*lines[:at], "", *(indent + line for line in text.split("\n")), "", *lines[at:]]


def _used_function(
    tree: Tree, plan: Plan, ending: str, draw: random.Random, cache: Cache
) -> Definition | None:
    """One with a name of its own, that a file which the plan never names calls."""
    every = [d for found in read_definitions(tree, cache).files.values() for d in found]
    counts = Counter(definition.name for definition in every)
    fit = [
        d
        for d in every
        if d.kind == "function" and d.path.endswith(f".{ending}") and not is_test(d.path)
        if counts[d.name] == 1 and len(d.name) > 8 and d.name not in plan.text and not d.parent
    ]
    drawn = draw.sample(fit, min(len(fit), _TRIES))
    uses = read_uses(tree, [definition.name for definition in drawn])
    for definition in drawn:
        others = (use.path for use in uses[definition.name] if not use.imported)
        paths = (path for path in others if path != definition.path and not is_test(path))
        if any(p.endswith(f".{ending}") and base_name(p) not in plan.text for p in paths):
            return definition
    return None
