"""`promise-changed`: the change moved the goal, or made a new claim on it."""

import re
from collections.abc import Iterator, Sequence

from tallymark.evidence.promises import Waiver
from tallymark.evidence.specs import Requirement
from tallymark.evidence.ties import ListedTie
from tallymark.reports.review.model import Finding

# The share of their words that two promises have in common.
_RETITLED = 0.6


def changed_promises(
    before: Sequence[Requirement], after: Sequence[Requirement]
) -> Iterator[Finding]:
    """One that is moved or renumbered is the same promise."""
    old_words, new_words = set(map(_words, before)), set(map(_words, after))
    fresh = [it for it in after if _words(it) not in old_words]
    by_place = {(it.path, it.name): it for it in fresh}
    by_title = {(it.path, it.title): it for it in fresh}
    for old in (it for it in before if _words(it) not in new_words):
        new = by_place.get((old.path, old.name)) or by_title.get((old.path, old.title))
        if new := new or _retitled(old, fresh):
            said = f" It said: {old.title}" if new.title != old.title else ""
            yield _changed(new.id, new.path, new.line, f"It was reworded.{said}")
        else:
            yield _changed(old.id, old.path, old.line, f"It was removed. It said: {old.title}")


def added_waivers(before: Sequence[Waiver], after: Sequence[Waiver]) -> Iterator[Finding]:
    """A new end date makes a new waiver."""
    had = {(pattern, waiver.until) for waiver in before for pattern in waiver.patterns}
    for waiver in after:
        until = f" until {waiver.until}" if waiver.until else ""
        text = f"{waiver.who} waives it{until}: {waiver.reason}"
        for pattern in waiver.patterns:
            if (pattern, waiver.until) not in had:
                yield _changed(pattern, waiver.path, None, text)


def added_ties(before: Sequence[ListedTie], after: Sequence[ListedTie]) -> Iterator[Finding]:
    had = {(tie.promise, tie.test) for tie in before}
    for tie in after:
        if (tie.promise, tie.test) not in had:
            text = f"It is now tied to `{tie.test}`, by {tie.by}."
            yield _changed(tie.promise, tie.path, tie.line, text)


def _retitled(old: Requirement, fresh: Sequence[Requirement]) -> Requirement | None:
    """Where a promise is known by its title, a new title makes a new id."""
    words = set(_words(old))

    def likeness(new: Requirement) -> float:
        others = set(_words(new))
        return len(words & others) / (len(words | others) or 1)

    best = max((it for it in fresh if it.path == old.path), key=likeness, default=None)
    return best if best and likeness(best) >= _RETITLED else None


def _words(promise: Requirement) -> tuple[str, ...]:
    text = promise.text.replace(promise.name, "", 1)
    return tuple(re.findall(r"\w+|[<>=%]|-(?=\d)", re.sub(r"^\W*(?:\[.\]|\d+[.)]\s)", "", text)))


def _changed(subject: str, path: str, line: int | None, text: str) -> Finding:
    return Finding(
        kind="promise-changed", blocks=False, subject=subject, path=path, line=line, text=text
    )
