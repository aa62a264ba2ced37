"""A review as a forge shows it: in Markdown, and as annotations."""

from collections.abc import Iterator

from tallymark.core.redaction.scrubber import scrub
from tallymark.core.wording import listed
from tallymark.publish.ci.actions import annotation
from tallymark.reports.review import summary
from tallymark.reports.review.model import Review
from tallymark.trackers.comment import markdown_text

# Of each level, GitHub shows this many for a step, and drops the rest without a word.
_MOST_ANNOTATIONS = 10
_LEVELS = {"Blocks": "error", "To look at": "warning", "Accepted": "notice"}
HOW_TO_ACCEPT = "If this is meant, add the commit trailer Tallymark-Accept: REASON"


def as_markdown(review: Review) -> str:
    """In the Markdown of the forges, where a mention or a number in plain text becomes a link."""
    blocks = [f"## Tallymark review\n\n**{summary.verdict(review)}**"]
    blocks.append(markdown_text(f"{summary.scope(review)}."))
    for heading, lines in grouped(review).items():
        items = (f"- `{it.kind}` {markdown_text(in_words(it))}" for it in lines)
        blocks += [f"### {heading}", "\n".join(items)] if lines else []
    if gains := summary.gains(review):
        blocks.append(f"Gained: {listed(gains)}.")
    if review.unchecked:
        blocks += ["### Not checked", "\n".join(f"- {markdown_text(g)}" for g in review.unchecked)]
    if review.blocks:
        blocks.append(markdown_text(HOW_TO_ACCEPT))
    return scrub("\n\n".join(blocks)) + "\n"


def annotations(review: Review) -> Iterator[str]:
    for heading, lines in grouped(review).items():
        level = _LEVELS[heading]
        shown = lines if len(lines) <= _MOST_ANNOTATIONS else lines[: _MOST_ANNOTATIONS - 1]
        for it in shown:
            message = f"{it.subject}: {_text(it)}"
            yield annotation(level, message, file=it.path, line=it.line, title=it.kind)
        if more := sum(it.count for it in lines[len(shown) :]):
            message = f"{more:,} more are in this run's summary."
            yield annotation(level, message, title="Tallymark review")


def grouped(review: Review) -> dict[str, list[summary.Line]]:
    groups: dict[str, list[summary.Line]] = {heading: [] for heading in _LEVELS}
    for it in summary.folded(review.findings):
        groups["Blocks" if it.blocks else "Accepted" if it.lifted else "To look at"].append(it)
    return groups


def in_words(line: summary.Line) -> str:
    subject = "" if line.subject == line.place else f" {line.subject}"
    return f"{line.place}{subject} \u2013 {_text(line)}"


def _text(line: summary.Line) -> str:
    # Whatever is no plain word is set as code later, where its backticks would show.
    text = line.text.replace("`", "")
    return f"{text} ({line.lifted})" if line.lifted else text
