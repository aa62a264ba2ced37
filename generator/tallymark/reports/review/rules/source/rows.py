"""To its runner each row of a test's parameters is a test, which can be deleted or skipped."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tallymark.core.wording import listed, shortened
from tallymark.evidence.source import TableRow, TestCode
from tallymark.reports.review.model import Finding
from tallymark.reports.review.rules.source.change import RemovedCode, TestChange
from tallymark.reports.review.rules.source.findings import about_test
from tallymark.reports.review.rules.source.pairing import Pairing, reach, telling


@dataclass(frozen=True)
class LostRows:
    test: TestCode
    rows: Sequence[TableRow]
    count: int
    """Under the number of `rows` where others of them were edited."""


def lost_rows(change: TestChange, pairing: Pairing) -> Iterator[LostRows]:
    """Less those that turn up in another table, or as a test of their own."""
    tables = [
        (before, after, _without(before.rows, after.rows), _without(after.rows, before.rows))
        for before, after in pairing.kept
        if before.rows is not None and after.rows is not None
    ]
    if not any(len(gone) > len(come) for _, _, gone, come in tables):
        return
    homes = {it: reach(it, change.after) for it in pairing.added}
    homes |= {
        new: reach(new, change.after)
        for old, new in pairing.kept
        if set(new.code.words) - set(old.code.words)
    }
    for _, after, gone, come in tables:
        others = [words for home, words in homes.items() if home is not after]
        rows = [it for it in gone if not any(telling(it.words) <= words for words in others)]
        if len(rows) > len(come):
            yield LostRows(after, rows, len(rows) - len(come))


def deleted_rows(lost: Sequence[LostRows], removed: RemovedCode) -> Iterator[Finding]:
    """Where rows were also edited, some may have been joined, so that is only noted."""
    for it in lost:
        left = len(it.test.rows or ())
        said = f"Its table had {left + it.count:,} rows, and has {left or 'none'}"
        went = sorted({f"`{word}`" for row in it.rows for word in removed.names & set(row.words)})
        is_plain = it.count == len(it.rows)
        if went:
            said += f". The code that they used went too: {listed(went, 3)}"
        elif is_plain:
            said += f". Gone: {_named(it.rows)}"
        yield about_test("test-deleted", it.test.test, f"{said}.", blocks=is_plain and not went)


def skipped_rows(pairing: Pairing) -> Iterator[Finding]:
    """A row that was run has given way to a skipped one."""
    for before, after in pairing.kept:
        old, new = before.rows or (), after.rows or ()
        skipped = [it for it in _without(new, old) if it.is_skipped]
        ran, runs = (sum(not it.is_skipped for it in rows) for rows in (old, new))
        was_run = (telling(it.words) for it in _without(old, new) if not it.is_skipped)
        is_same_row = any(words <= set(it.words) for words in was_run for it in skipped)
        if skipped and (runs < ran or is_same_row):
            text = f"A row of its table is now skipped or expected to fail: {_named(skipped)}."
            yield about_test("test-skipped", after.test, text, blocks=True, line=skipped[0].line)


def _without(rows: Sequence[TableRow], others: Sequence[TableRow]) -> list[TableRow]:
    left, found = Counter(it.words for it in others), []
    for row in rows:
        left[row.words] -= 1
        found += [row] * (left[row.words] < 0)
    return found


def _named(rows: Sequence[TableRow]) -> str:
    return listed([f"`{shortened(it.text, 60)}`" for it in rows], 2)
