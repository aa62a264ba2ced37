import json

import pytest

from support.inputs import gathered
from tallymark.core.errors import InputError
from tallymark.evidence.issues import Issue

pytestmark = pytest.mark.covers("REQ-041")

JIRA = """Summary,Issue key,Issue Type,Status,Resolution,Labels,Labels,Description,Comment,Comment
Café,ENG-1,Bug,In Review,,a,b,"Meets REQ-1 and not -REQ-2-
{code}REQ-3{code}",x,y
Two,ENG-2,Story,Shipped,Fixed,,,,,
Three,ENG-3,Story,Done,Won't Do,,,,,
"""
LINEAR = """ID,Title,Description,Status,Estimate,Labels,Completed,Canceled,Parent issue,Blocked by
ENG-1,One,,Todo,"2,5","Bug, API",,,ENG-9,"ENG-2, ENG-3"
ENG-2,Two,,Live,,,2026-01-05T10:00:00Z,,,
ENG-3,Three,,Dropped,,,,2026-01-05T10:00:00Z,,
"""


def briefs(folder, content):
    return gathered(folder, {"export": content}, issues=["export"]).briefs


def states(found):
    return [(brief.id, brief.issue.state, brief.issue.is_bug) for brief in found]


def issue(number, state="OPEN", **more):
    return {"number": number, "title": "A", "state": state, **more}


def test_github(tmp_path):
    items = [
        issue(1, labels=[{"name": "type: bug"}], body="Blocked by #2. REQ-1"),
        issue(2, "CLOSED", stateReason="NOT_PLANNED", labels=["not a bug"]),
        issue(3.0, "closed", state_reason="completed", body=None, type={"name": "Bug"}),
        issue(4, pull_request={"url": "x"}),
        issue(5, pull_request={}),
    ]
    found = briefs(tmp_path, json.dumps(items))
    assert states(found) == [
        ("GH-1", "open", True),
        ("GH-2", "declined", False),
        ("GH-3", "closed", True),
    ]
    assert (found[0].cites, found[0].depends_on) == (("REQ-1",), ("GH-2",))
    pages = [items[:2], items[2:]]
    for other in ("".join(map(json.dumps, pages)), json.dumps(pages), json.dumps({"items": items})):
        assert briefs(tmp_path, other) == found


@pytest.mark.parametrize(("count", "doubted"), [(29, False), (30, True), (31, False)])
def test_an_export_of_the_default_size_is_doubted(tmp_path, count, doubted):
    content = json.dumps([issue(number + 1) for number in range(count)])
    (file,) = gathered(tmp_path, {"issues.json": content}).files
    assert ("exactly 30 open issues" in "".join(file.notes)) == doubted


def test_jira(tmp_path):
    found = briefs(tmp_path, JIRA)
    assert states(found) == [
        ("ENG-1", "open", True),
        ("ENG-2", "closed", False),
        ("ENG-3", "declined", False),
    ]
    assert found[2].status == "Won't Do"
    assert found[0].cites == ("REQ-1",)


def test_linear(tmp_path):
    found = briefs(tmp_path, LINEAR)
    assert states(found) == [
        ("ENG-1", "open", True),
        ("ENG-2", "closed", False),
        ("ENG-3", "declined", False),
    ]
    first = found[0]
    assert first.issue.estimate == 2.5
    assert first.depends_on == ("ENG-2", "ENG-3")


@pytest.mark.parametrize(
    "content",
    [
        JIRA.replace(",", ";").encode("cp1252"),
        JIRA.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "sep=,\nOpen work, March\n,,,\n" + JIRA + "\n,,,\nExported on Monday\n",
        JIRA.replace("Summary,Issue key", "SUMMARY , issue KEY").replace(",,,,,\n", "\n"),
    ],
    ids=["semicolons", "tabs", "title", "header"],
)
def test_a_csv_that_has_been_through_a_spreadsheet(tmp_path, content):
    assert briefs(tmp_path, content) == briefs(tmp_path, JIRA)


@pytest.mark.covers("REQ-008")
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (JIRA[:130], "export:2: the CSV is cut off"),
        (JIRA + "Four,ENG-4", "export:6: this row is cut off"),
        (JIRA.replace("Two,", "Two, too,"), "export:4: `too` under `issue key` is not an id"),
        (JIRA.replace("Status", "Stage"), "no column `Status`"),
        ('[{"number": 1, "title": "A"}]', "entry 1 has no `state`"),
        ("a,b\n1,2\n", "not an export of issues"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        briefs(tmp_path, content)


def test_a_live_issue_stands_over_an_export_and_other_files_are_passed_over(tmp_path):
    files = {"jira.csv": JIRA, "issues.json": '{"lint": []}'}
    inputs = gathered(tmp_path, files, live=[Issue("ENG-1", "Now", "", "closed")])
    assert (inputs.briefs[0].title, inputs.unreadable) == ("Now", ())
    assert [file.path for file in inputs.files] == ["jira.csv", "the tracker"]


def test_ghs_types_and_blockers(tmp_path):
    def at(place):
        return {"number": int(place[-1]), "url": f"https://github.com/{place}"}

    blockers = {"nodes": [at("o/r/issues/2"), at("o/other/issues/3")]}
    item = issue(1, issueType={"name": "Bug"}, blockedBy=blockers) | at("o/r/issues/1")
    (found,) = briefs(tmp_path, json.dumps([item]))
    assert (found.issue.is_bug, found.depends_on) == (True, ("GH-2",))


def test_the_apostrophe_that_guards_a_formula_is_no_part_of_linears_text(tmp_path):
    found = briefs(tmp_path, "ID,Title,Description,Status\nE-1,'-5,'- a,Todo\nE-2,'Pay',,Todo\n")
    assert [(each.title, each.issue.body) for each in found] == [("-5", "- a"), ("'Pay'", "")]


def test_words_that_are_not_known_are_said(tmp_path):
    rows = "ENG-1,a,Fehler,Offen,\nENG-2,b,Story,Done,Wird nicht erledigt\nENG-3,c,Bug,To Do,\n"
    header = "Issue key,Summary,Issue Type,Status,Resolution\n"
    notes = gathered(tmp_path, {"jira.csv": header + rows}).files[0].notes
    assert [note.rpartition(": ")[2] for note in notes] == [
        "Offen.",
        "Wird nicht erledigt.",
        "Fehler.",
    ]
    assert gathered(tmp_path, {"jira.csv": JIRA}).files[0].notes == ()


@pytest.mark.covers("REQ-008")
def test_an_export_with_other_headers_is_named(tmp_path):
    files = {
        "jira.csv": "Zusammenfassung;Vorgangsschlüssel;Status\nZahlen;ENG-1;Offen\n",
        "linear-fit.csv": "x,y\n1,2\n",
    }
    assert [each.path for each in gathered(tmp_path, files).unreadable] == ["jira.csv"]
