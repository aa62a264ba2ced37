"""Follow-through: what the commits since each prospect did with the files that its plan named."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator

from tallymark.core.wording import counted
from tallymark.evidence.history import date_of
from tallymark.reports.reflection.model.follow_through import (
    ActionOutcome,
    Followed,
    FollowThrough,
    Outcome,
    OutcomeNames,
)
from tallymark.reports.reflection.sections.commands import commits_since, outcome_commands
from tallymark.reports.reflection.sections.evidence import Evidence
from tallymark.reports.reflection.sections.follow_through.traces import ChangeIndex, Trace, Tracer
from tallymark.reports.reflection.sections.section import (
    SHALLOW,
    Category,
    Fact,
    Section,
    share,
    some,
)

FEWEST_PROSPECTS = 5

_PROSPECTS_WITH_NAMES = 20
_MOST_NAMES = 20


def _count(found: Evidence) -> Section:
    if found.is_past:
        return Section(refusal="the archive's prospects cannot be known for a past day")
    later, head = found.prospects(), found.head
    prospects = later.planned
    if prospects and found.shallow:
        # The commit at which history is cut seems to have written every file.
        return Section({"prospects": len(prospects)}, refusal=SHALLOW)
    index = ChangeIndex(later.history)
    tracers = [Tracer(prospect, index, later.own_output) for prospect in reversed(prospects)]
    # Until a commit follows a prospect, that nothing has changed says nothing of it.
    begun = [tracer for tracer in tracers if tracer.since]
    with_names = set(begun[:_PROSPECTS_WITH_NAMES])
    followed = [_followed(tracer, head if tracer in with_names else None) for tracer in tracers]
    refusal = _too_few(len(prospects))
    part = FollowThrough(prospects=followed, by_action=[] if refusal else _by_action(begun))
    findings = (
        [] if refusal else list(_findings(followed, date_of(prospects[-1].created // 86_400)))
    )
    return Section({"prospects": len(prospects)}, {}, findings, refusal, {"follow_through": part})


def _followed(tracer: Tracer, head: str | None) -> Followed:
    """With a `head` to pin its commands to, the files are named too."""
    trace = tracer.trace(path for step in tracer.prospect.steps for path in step.files)
    return Followed(
        prospect=tracer.prospect.id,
        title=tracer.prospect.title,
        by_time=tracer.by_time,
        commits_since=tracer.since.bit_count(),
        outcome=Outcome(**_sizes(trace)),
        names=_names(trace, tracer, head) if head else None,
    )


def _sizes(trace: Trace) -> dict[str, int]:
    return {name: len(getattr(trace, name)) for name in Outcome.model_fields}


def _names(trace: Trace, tracer: Tracer, head: str) -> OutcomeNames:
    start = None if tracer.by_time else tracer.prospect.commit
    commits = commits_since(start, tracer.prospect.created, head)
    return OutcomeNames(
        changed=trace.changed,
        unchanged=trace.unchanged,
        unplanned=sorted(trace.unplanned)[:_MOST_NAMES],
        reverts=trace.reverts[:_MOST_NAMES],
        reproduce=outcome_commands(commits, trace.changed + trace.unchanged, tracer.named),
    )


def _by_action(tracers: list[Tracer]) -> list[ActionOutcome]:
    """A file counts once for each prospect and action that names it."""
    steps: Counter[str] = Counter()
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tracer in tracers:
        files: defaultdict[str, list[str]] = defaultdict(list)
        for step in tracer.prospect.steps:
            steps[step.action] += 1
            files[step.action] += step.files
        for action, paths in files.items():
            totals[action].update(_sizes(tracer.trace(paths)))
    return [
        ActionOutcome(action=action, steps=steps[action], outcome=Outcome(**totals[action]))
        for action in sorted(steps, key=lambda action: (-steps[action], action))
    ]


def _too_few(prospects: int) -> str | None:
    if prospects >= FEWEST_PROSPECTS:
        return None
    have = f"only {counted(prospects, 'prospect')}" if prospects else "the archive has no prospect"
    return f"{have}; a finding needs {FEWEST_PROSPECTS}"


def _findings(followed: list[Followed], latest: dt.date | None) -> Iterator[Fact]:
    if outcomes := [one.outcome for one in followed if one.commits_since]:
        changed = sum(outcome.changed for outcome in outcomes)
        planned = changed + sum(outcome.unchanged for outcome in outcomes)
        text = (
            f"Of {counted(planned, 'planned file')} in {counted(len(outcomes), 'prospect')} "
            f"with commits since, {some(changed, 'has', 'have')} changed."
        )
        yield Fact("Planned files changed", text, share(planned - changed, planned), latest)


CATEGORY = Category("follow-through", "Follow-through", ("prospects",), _count)
