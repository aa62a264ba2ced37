"""What a prospect's page says once for the whole plan, and not for each step."""

from collections import Counter

from tallymark.reports.prospect.model.claims import Claim
from tallymark.reports.prospect.model.record import Prospect
from tallymark.reports.prospect.model.steps import Action, Cost, JudgedStep

_TALLY = {
    "Steps": {
        "steps": "in all",
        "steps_done": "done",
        "tied_to_acceptance": "tied to acceptance",
        "beyond_the_goal": "beyond the goal",
        "theory_driven_refactors": "theory-driven refactors",
        "pattern_hits": "pattern hits",
    },
    "Risks": {
        "pre_validated": "pre-validated",
        "theory_driven": "theory-driven",
        "falsified": "falsified",
        "unsupported": "unsupported",
        "unverifiable_yet": "unverifiable-yet",
        "under_specified": "under-specified",
    },
    "Claims": {"claims": "in all", "claims_failed": "failed", "claims_unchecked": "unchecked"},
    "Sourcing pass": {
        "candidates": "candidates",
        "probes": "probes",
        "upgraded_by_probe": "upgraded by probe",
        "upgraded_by_answer": "upgraded by answer",
        "falsified_by_probe": "falsified by probe",
        "falsified_by_answer": "falsified by answer",
        "unmoved": "unmoved",
        "skipped_by_user": "skipped by the user",
        "skipped_by_no_source": "skipped by --no-source",
    },
}


def tally(record: Prospect) -> dict[str, list[str]]:
    """The counts that are not zero."""
    return {
        row: [
            f"{words} {record.counts[key]}" for key, words in keys.items() if record.counts.get(key)
        ]
        for row, keys in _TALLY.items()
    }


def by_reason(record: Prospect) -> dict[tuple[Action | None, str], list[int]]:
    """The steps that share an action and its reason, those that need a change first."""
    groups: dict[tuple[Action | None, str], list[int]] = {}
    for step in sorted(record.judged, key=lambda step: step.action == "PROCEED"):
        groups.setdefault((step.action, _reason(step)), []).append(step.number)
    return groups


def by_concreteness(record: Prospect) -> dict[tuple[bool, str], list[int]]:
    groups: dict[tuple[bool, str], list[int]] = {}
    for step in sorted(record.steps, key=lambda step: step.concrete):
        because = step.concrete_because.lower()
        because = "has a path, a name or a check" if because.startswith("has ") else because
        groups.setdefault((step.concrete, because), []).append(step.number)
    return groups


def doubts(record: Prospect) -> dict[int | None, list[Claim]]:
    """By step: the claims that could not be checked, each once, and the advisory ones that fail."""
    first: dict[str, Claim] = {}
    for claim in record.claims:
        if claim.result != "holds" and not claim.falsifies:
            first.setdefault(claim.text, claim)
    found: dict[int | None, list[Claim]] = {}
    for claim in first.values():
        found.setdefault(claim.step, []).append(claim)
    return found


def claims_held(record: Prospect) -> str:
    kinds = Counter(claim.kind for claim in record.claims if claim.result == "holds")
    return ", ".join(f"{kind} {count}" for kind, count in kinds.most_common())


def needed(record: Prospect) -> list[int]:
    """The steps that the plan's own ties show to be necessary."""
    opinions = ((step.number, step.necessary) for step in record.judged)
    return [n for n, it in opinions if it and it.answer == "YES" and not it.word]


def unclear(record: Prospect) -> list[str]:
    """The fields that take judgement, and that some step has had none for."""
    steps = record.judged
    fields = {
        "Necessary?": any(s.necessary and s.necessary.answer == "UNCLEAR" for s in steps),
        "Smallest version": any(not (s.smallest or s.minimal) for s in steps),
    }
    return [field for field, is_unclear in fields.items() if is_unclear]


def total_cost(record: Prospect) -> Cost:
    costs = [step.cost for step in record.judged if step.cost]
    return Cost(
        files=list(dict.fromkeys(name for cost in costs for name in cost.files)),
        dependencies=list(dict.fromkeys(name for cost in costs for name in cost.dependencies)),
        settings=list(dict.fromkeys(name for cost in costs for name in cost.settings)),
        names=list(dict.fromkeys(name for cost in costs for name in cost.names)),
    )


def _reason(step: JudgedStep) -> str:
    """Section 3 has the findings against a falsified step."""
    return "Falsified as written: see section 3." if step.risk == "falsified" else step.reason or ""
