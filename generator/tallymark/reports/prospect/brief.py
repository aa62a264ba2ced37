"""A prospect in a few lines, for a coding agent: the verdict, the findings and the open asks."""

from tallymark.reports.prospect.model.record import Change, Prospect
from tallymark.reports.prospect.model.steps import steps_named

_MOST_FINDINGS = 30
_MOST_ASKS = 15


def brief_lines(record: Prospect) -> list[str]:
    changes = [] if record.still_a_goal else record.changes
    lines = [f"{record.verdict}: {record.verdict_because}"]
    lines += [_finding(record, change) for change in changes[:_MOST_FINDINGS]]
    if rest := len(changes[_MOST_FINDINGS:]):
        lines.append(f"And {rest} more, which --json lists under `changes`.")
    lines += record.caveats()
    if forms := [*_asks(record), *_judgements(record)]:
        lines += ["Mend the plan, or fill in lines like these in a file for --answers:"]
        lines += ['model: "<your name, if you are a model>"', *forms]
    return lines


def _finding(record: Prospect, change: Change) -> str:
    """It begins with the place in the plan, and ends with the place in the repository."""
    claims = (c for c in record.claims if c.step in change.steps and change.text.startswith(c.text))
    steps = (record.steps[number - 1] for number in change.steps)
    line = next((claim.line for claim in claims), None) or next((s.line for s in steps), None)
    place = f"{record.source.name}:{line}" if line else record.source.name
    label = " ".join(filter(None, ["advice" if change.is_advice else None, change.kind]))
    cited = change.citation if change.citation and change.citation.ref != record.source.name else ""
    return f"{place}: {f'[{label}] ' if label else ''}{change}{f' ({cited})' if cited else ''}"


def _asks(record: Prospect) -> list[str]:
    """A finding is mostly mended, so one line shows how to contest any of them."""
    contests = [ask for ask in record.asks if ask.kind == "contest"]
    others = [ask for ask in record.asks if ask.kind != "contest"]
    lines = [
        f"{ask.form}  # {f'step {ask.step}: ' if ask.step else ''}{ask.question}"
        for ask in others[:_MOST_ASKS]
    ]
    if rest := len(others[_MOST_ASKS:]):
        lines.append(f"# And {rest} more, which --json lists under `asks`.")
    for ask in contests[:1]:
        steps = steps_named([each.step for each in contests if each.step]).lower()
        form = f"{ask.step}:{(ask.form or '').partition(':')[2]}"
        lines.append(f"{form}  # only where a finding is wrong: {steps}")
    return lines


def _judgements(record: Prospect) -> list[str]:
    """What no program can tell."""
    lines = []
    unjudged = [
        step.number
        for step in record.judged
        if not (
            step.mechanical or step.action == "KILL" or (step.necessary and step.necessary.word)
        )
    ]
    if unjudged:
        form = 'necessary: true, because: "<why>", minimal: true'
        steps = steps_named(unjudged).lower()
        lines.append(f'{unjudged[0]}: {{{form}}}  # {steps}; if less would do, smaller: "..."')
    if record.frame.right_problem.answer == "UNCLEAR" and record.judged:
        lines.append('frame: {right_problem: true, one_goal: true, because: "<why>"}')
    return lines
