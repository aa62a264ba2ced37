from support.project import junit
from tallymark.archive import store
from tallymark.project.workspace import Workspace
from tallymark.reports.reckoning.history.facts import since, statuses
from tallymark.reports.reckoning.history.table import read_history
from tallymark.startup import open_session

RUNS = [
    {"test_a": "pass", "test_b": "fail", "test_gone": "pass"},
    {"test_a": "fail", "test_b": "pass"},
    {"test_a": "fail", "test_b": "fail", "test_new": "pass"},
]


def test_each_row_has_its_stretches_and_no_ledger_is_parsed_twice(repo, monkeypatch):
    for day, cases in enumerate(RUNS, 1):
        repo.commit("Work", {".gitignore": "junit.xml\n", "a.py": f"x = {day}\n"})
        repo.write({"junit.xml": junit(cases)})
        repo.run("reckon", on=f"2026-05-0{day}")
    archive = open_session(Workspace.open(repo.path)).archive
    with archive.locked():
        read_history(archive, archive.line("reckoning"))
    archive = open_session(Workspace.open(repo.path)).archive
    monkeypatch.delattr(store, "read_record")
    runs = archive.line("reckoning")

    found = {row.rpartition(":")[2]: each for row, each in read_history(archive, runs).items()}

    assert statuses(found["test_b"]) == ["fail", "pass", "fail"]
    assert [(bool(state), *places) for state, places in found["test_gone"]] == [
        (True, 0),
        (False, 1, 2),
    ]
    broken = {name: since(found[name], runs, lambda s: s.class_ == "broken") for name in found}
    assert (broken["test_a"], broken["test_b"], broken["test_new"]) == (runs[1], runs[2], None)
    assert not [row for row in read_history(archive, runs[1:]) if "gone" in row]
