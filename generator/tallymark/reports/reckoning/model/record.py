"""The record of a reckoning: a ledger, and what the archive asks of it."""

from collections import Counter

from tallymark.core.highlights import MOST_ITEMS, Highlights, Share
from tallymark.core.parts import Item
from tallymark.reports.reckoning.model.ledger import Ledger
from tallymark.reports.reckoning.model.row import CLASSES, Entity
from tallymark.reports.reckoning.summary import headline, summary_of


class Reckoning(Ledger):
    """What is left, given what was proved."""

    def summary(self) -> list[str]:
        return summary_of(self)

    def items(self) -> list[Item]:
        every_pass = self.lists_every_pass
        return [row.item(anchored=every_pass or not row.is_plain_pass) for row in self.rows]

    def mentions(self) -> dict[str, list[Item]]:
        found: dict[str, list[Item]] = {}
        for row in self.rows:
            for ticket in row.tickets:
                found.setdefault(ticket, []).append(row.item())
        return dict(sorted(found.items()))

    def highlights(self) -> Highlights:
        flags = {
            "ratchet tripped": self.tripped,
            "partial": self.partial,
            "unreadable input": bool(self.unreadable),
            "stale": self.stale,
        }
        causes = [cause for cause in self.causes if cause.cases]
        shares = self.denominators if self.has_evidence else ()
        return Highlights(
            items=[
                Item(id=c.id, title=c.title, state=f"{len(c.cases):,}", anchor=c.anchor)
                for c in causes[:MOST_ITEMS]
            ],
            item_count=len(causes),
            flags=[words for words, raised in flags.items() if raised],
            headline=headline(self),
            ran=sum(row.entity == "case" and not row.no_result for row in self.rows),
            tests=self._classes_of("case"),
            promises=self._classes_of("requirement", "brief"),
            denominators={name: Share(n=d.n, of=d.of, pct=d.pct) for name, d in shares},
            baseline=self.baseline,
            fingerprint=self.fingerprint,
            stale=self.stale,
            partial=self.partial,
            tripped=self.tripped,
        )

    def _classes_of(self, *entities: Entity) -> dict[str, int]:
        counts = Counter(row.class_ for row in self.rows if row.entity in entities)
        return {name: counts[name] for name in CLASSES}
