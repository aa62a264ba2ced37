"""Evidence in a line each, the ledger that it gives, and a small shop's campaign."""

import datetime as dt
import json
from collections import defaultdict

from tallymark.core.record import Stamp
from tallymark.core.tickets import TicketFinder
from tallymark.evidence.campaign import Campaign, Entry
from tallymark.evidence.cases import Case, Result
from tallymark.evidence.inputs import InputFile, Inputs
from tallymark.evidence.issues import Issue
from tallymark.evidence.promises import Brief, Waiver
from tallymark.evidence.specs import Requirement
from tallymark.reports.reckoning import gate
from tallymark.reports.reckoning.rules.assemble import Terms, assemble
from tallymark.reports.reckoning.rules.rows import undated
from tallymark.reports.reckoning.schedule.tiers import DEFAULT_TIERS

TODAY = dt.date(2026, 3, 1)
STAMP = Stamp(
    date=TODAY,
    created=dt.datetime(2026, 3, 1, tzinfo=dt.UTC),
    tool_version="1.0",
    project="shop",
    commit=None,
    forge=None,
)


def case(name, status="pass", reason="", cites=(), suite="t.py", file="junit.xml"):
    """With no name, it stands for its whole suite."""
    results = (Result(file, status, reason),)
    case_id = f"{suite}::{name}" if name else suite
    return Case(case_id, name or suite, suite, status, reason, results, tuple(cites), not name)


def requirement(name, title="A promise", path="requirements.md", id=None, **rest):
    return Requirement(id or name, name, title, title, path, 1, **rest)


def brief(name, title="Some work", **rest):
    return Brief(f"BRIEF-{name}", title, title, f"briefs/{name}.md", **rest)


def issue(name, state="open", status="", title="A ticket", bug=False, estimate=None, **rest):
    tracked = Issue(name, title, "", state, status, bug, estimate=estimate)
    return Brief(name, title, title, "issues.json", status, issue=tracked, **rest)


def entry(entity, name, status="", title="An entry", **rest):
    return Entry(entity, name, title, "campaign.json", status, **rest)


def waiver(pattern, reason="Agreed", until=None):
    return Waiver((pattern,), reason, "QA", until, "waivers.yml")


def inputs_of(things):
    def only(kind):
        return tuple(thing for thing in things if isinstance(thing, kind))

    ids = defaultdict(list)
    for each in only(Case):
        for result in each.results:
            ids["results", result.file].append(each.id)
    for each in only(Requirement):
        ids["requirements", each.path].append(each.id)
    for each in only(Brief):
        ids["issues" if each.issue else "briefs", each.path].append(each.id)
    for each in only(Entry):
        ids["campaign", each.path].append(each.id)
    return Inputs(
        cases=only(Case),
        requirements=only(Requirement),
        briefs=only(Brief),
        campaign=Campaign("", "", only(Entry)) if only(Entry) else None,
        waivers=only(Waiver),
        files=tuple(InputFile(*key, "text", "0", tuple(ids[key])) for key in sorted(ids)),
    )


def reckoned(*things, slots=8):
    """The ledger of those things, which the gate has found sound."""
    terms = Terms("shop", TicketFinder((), ("REQ", "FR")), DEFAULT_TIERS, slots)
    record = assemble(inputs_of(things), STAMP, terms, undated)
    assert gate.inspect(record.model_dump()) == []
    return record


def rows(*things):
    return {row.id: row for row in reckoned(*things).rows}


def classes(*things):
    return {row.id: row.class_ for row in reckoned(*things).rows}


_PROMISES = [
    "A shopper can search the catalogue",
    "The cart survives signing out",
    "Discount codes apply before tax",
    "Prices show in the shopper's currency",
    "Stock is reserved during checkout",
    "A declined card can be tried again",
    "Refunds reach the original card",
    "An order confirmation is sent within a minute",
    "Orders are kept when the disk is full",
    "Gift cards can be split across orders",
    "Delivery dates respect public holidays",
    "An account can be erased on request",
    "Invoices can be exported for a year at once",
    "Checkout works with a screen reader",
    "Staff actions are written to an audit log",
]
# How many cases, their status, and the number of the requirement that they are for.
_CASES = [
    (6, "pass", 1),
    (5, "pass", 2),
    (10, "fail", 3),
    (4, "fail", 4),
    (9, "blocked: needs a PostgreSQL replica", 5),
    (6, "blocked: the payment sandbox rejects our keys", 6),
    (5, "blocked: payment sandbox rejects the keys", 7),
    (5, "inconclusive: the mail log is empty", 8),
    (4, "blocked: no hook forces a full disk", 9),
    (3, "open", 10),
    (1, "n/a: we deliver to one country only", 11),
]


def shop_campaign():
    """58 cases: 11 pass, 14 fail, 32 give no verdict, 1 is waived. 2 of 15 promises observed."""
    kinds = [(status, req, n) for count, status, req in _CASES for n in range(1, count + 1)]
    cases = [
        {
            "id": f"CASE-{number:03}",
            "title": f"{_PROMISES[req - 1]}, trial {n}",
            "req": f"REQ-{req:03}",
            "oracle": "outcome",
            "status": status,
            "evidence": [f"shots/{number}.png"],
        }
        for number, (status, req, n) in enumerate(kinds, 1)
    ]
    requirements = [
        {"id": f"REQ-{n:03}", "text": text, "evidence": "observed" if n <= 2 else "reported"}
        for n, text in enumerate(_PROMISES, 1)
    ]
    return {
        "docs/test-campaign/campaign.json": json.dumps({"project": "Corner Shop"}),
        "docs/test-campaign/cases.json": json.dumps(cases),
        "docs/test-campaign/inventory.json": json.dumps({"requirement": requirements}),
    }
