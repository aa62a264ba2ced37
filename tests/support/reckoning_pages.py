"""A reckoning's pages as a reader gets them, and a ledger with something in every field."""

import datetime as dt
import re
from dataclasses import replace
from html.parser import HTMLParser

import markdown

from support.ledgers import case, reckoned
from tallymark.render.neighbours import Neighbours
from tallymark.reports.reckoning.model import ledger
from tallymark.reports.reckoning.model.row import CLASSES, Edge, Row
from tallymark.reports.reckoning.model.specs import LooseCitation, Spec
from tallymark.reports.reckoning.pages.files import render_files

ID = "2026-03-01-bbb"


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.ids, self.links, self.text = html, [], [], [], ""
        self.feed(html)
        self.text = re.sub(r"\s+", " ", self.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.append((tag, sorted(given)))
        self.ids += filter(None, [given.get("id")])
        self.links += filter(None, [given.get("href")])

    def handle_data(self, data):
        if self.cdata_elem not in ("script", "style"):
            self.text += data


def files_of(record):
    return render_files(record.model_copy(update={"id": ID}), Neighbours(record.baseline))


def pages(record):
    """The Markdown page, `reckoning.html`, and the full reckoning where there is one."""
    page, *standalone = files_of(record).values()
    return Parsed(markdown.markdown(page, extensions=["tables"])), *map(Parsed, standalone)


def promise(spec, name, class_="unmeasured", title="A promise", **rest):
    return _spec_row("requirement", f"{spec}/spec.md", spec, name, class_, title, **rest)


def task(spec, name, class_="unmeasured", title="A task", claims=(), **rest):
    edges = tuple(Edge(to=row.id, provenance="cited") for row in claims)
    ticked = class_ not in ("unbuilt", "retirable")
    path = f"{spec}/tasks.md"
    return _spec_row("task", path, spec, name, class_, title, edges=edges, closed=ticked, **rest)


def _spec_row(entity, path, spec, name, class_, title, why="The evidence.", **rest):
    place = {"path": path, "line": 1, "spec": spec}
    return Row(f"{path}#{name}", entity, class_, title, why, "The remedy.", **place, **rest)


def with_rows(record, *rows, layout="kiro", **changed):
    """The ledger with more rows, or others in place of its own, and the specs that they name."""
    by_id = {row.id: row for row in (*record.rows, *rows)}
    counts = {name: sum(row.class_ == name for row in by_id.values()) for name in CLASSES}
    specs = sorted({row.spec for row in rows} - {""})
    update = {
        "rows": tuple(by_id.values()),
        "counts": {**record.counts, **counts, "rows": len(by_id)},
        "specs": tuple(
            Spec(id=spec, name=spec.removeprefix("specs/"), layout=layout, state="current")
            for spec in specs
        ),
    }
    return record.model_copy(update=update | changed)


def every_field(text="text"):
    """Specs, ticks, stale results and gaps in the source, with `text` wherever text may stand."""
    record = reckoned(
        case(f"passes {text}", suite=text),
        case(f"fails {text}", "fail", text),
        case(f"gone {text}", "blocked", text),
        case(f"skipped {text}", "blocked", text),
    )
    test = {row.title.split()[0]: row for row in record.rows}
    spec = f"specs/cart {text}"
    tie = Edge(to=test["passes"].id, provenance="cited", basis=f"ties.yml, by Ada {text}")
    proved = promise(spec, f"1.1 {text}", "verified-done", text, edges=(tie,))
    untied = promise(spec, "1.2", title=text, untied=True, why="No tie to a test was found.")
    unread = ledger.Unreadable(path=f"reports/{text}.xml", line=3, cause=text)
    return with_rows(
        record,
        replace(test["passes"], stale=True, line=7),
        replace(test["fails"], since=dt.date(2026, 2, 3)),
        replace(test["gone"], vanished=True, no_result=True),
        replace(test["skipped"], since=dt.date(2025, 1, 9), since_commit=f"c0ffee {text}"),
        proved,
        untied,
        promise(f"specs/refunds {text}", "1.1", "broken", text),
        task(spec, "1", title=text, claims=(proved, untied)),
        task(spec, "2", "undecided", text, never_made=(f"src/{text}.py",), why=f"No {text}."),
        task(spec, "3", "unbuilt", text),
        stale=True,
        inputs=tuple(
            each.model_copy(update={"stale": f"{text} changed"}) for each in record.inputs
        ),
        unreadable=(unread,) * 4,
        loose_citations=(
            LooseCitation(fault="unknown", name=text, path=text, line=4, candidates=(proved.id,)),
            LooseCitation(fault="ambiguous", name=text, path=text, line=5, candidates=(text,) * 3),
        ),
        ratchet=ledger.Ratchet(
            tripped=(ledger.Departure(id=test["gone"].id, now=None, was="broken"),),
            not_run=2,
            accepted=ledger.Acceptance(reason=text, not_run=1, commits=(text,)),
        ),
        source=ledger.SourceTests(
            tests=9,
            files=2,
            no_result=1,
            unmatched=5,
            unmatched_tests=(text,),
            unread=1,
            unread_files=(unread,),
            commands=(ledger.RunCommand(runner=text, command=f"npx vitest run {text}"),),
        ),
    )


def many_specs(specs=100, promises=24, tasks=32):
    """As many rows as a large spec-kit project has, with titles as long."""
    title = "The system MUST keep the retry budget of each upstream server apart, and say so " * 2
    rows = []
    for number in range(specs):
        spec = f"specs/{number:03}-upstream-retry-budgets"
        rows += [promise(spec, f"FR-{n:03}", title=title, untied=True) for n in range(promises)]
        rows += [task(spec, f"T{n:03}", title=title) for n in range(tasks)]
    rows.append(task(spec, "T999", "undecided", never_made=("Budget",)))
    passes = (case(f"test_{n}") for n in range(1100))
    return with_rows(reckoned(*passes), *rows, layout="spec-kit")
