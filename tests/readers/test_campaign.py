import json

import pytest

from support.inputs import gathered
from tallymark.core.errors import InputError

pytestmark = pytest.mark.covers("REQ-041")

FOLDER = "docs/test-campaign"
CASE = {"id": "CASE-1", "title": "Pays", "req": "REQ-1", "status": "blocked: no hook"}


def registry(folder, documents, other=None, **settings):
    files = {f"{FOLDER}/{name}": json.dumps(document) for name, document in documents.items()}
    return gathered(folder, files | (other or {}), **settings).campaign


@pytest.mark.parametrize("document", [[CASE], {"case": [CASE]}, {"Cases": {"CASE-1": CASE}}])
def test_the_shapes_of_a_list_of_cases(tmp_path, document):
    (entry,) = registry(tmp_path, {"cases.json": document}).entries
    assert (entry.entity, entry.status, entry.cites) == ("case", "blocked: no hook", ("REQ-1",))


@pytest.mark.parametrize(
    ("given", "read"), [(None, ()), ("a", ("a",)), (["a", {"shot": "b"}], ("a", "b"))]
)
def test_evidence_is_text_a_list_or_null(tmp_path, given, read):
    inventory = {name: [{"id": name, "evidence": given}] for name in ("requirements", "defect")}
    found = registry(
        tmp_path, {"cases.json": [CASE | {"evidence": given}], "inventory.json": inventory}
    )
    assert [entry.evidence for entry in found.entries] == [read] * 3


def test_the_newest_run_is_told_by_its_name(tmp_path):
    runs = {f"runs/{name}/cases.json": [] for name in ("b-2026-01-09", "a-2026-02-01", "old-77")}
    header = {"runs/a-2026-02-01/campaign.json": {"project": "Shop", "scope": {"only": ["cart"]}}}
    found = registry(tmp_path, runs | header)
    assert (found.project, found.scope) == ("Shop", "cart")


def test_entries_with_one_id_stay_apart_in_any_order(tmp_path):
    cases = [CASE, CASE | {"status": "pass"}]
    found = registry(tmp_path, {"cases.json": cases})
    assert [entry.id for entry in found.entries] == ["CASE-1", "CASE-1 #2"]
    assert registry(tmp_path, {"cases.json": cases[::-1]}) == found


@pytest.mark.covers("REQ-044")
@pytest.mark.parametrize(
    ("note", "cited"),
    [
        ("from docs/features-to-triage/03-menu.md:12", ("BRIEF-03-menu",)),
        ("BRIEF-03-menu and ENG-4", ("BRIEF-03-menu", "ENG-4")),
        ("step 03 of 03-menu.md", ()),
        ("unlike REQ-2", ()),
    ],
)
def test_what_a_note_cites(tmp_path, note, cited):
    other = {"docs/features-to-triage/03-menu.md": "# Menu", "requirements.md": "- REQ-2 x"}
    (entry,) = registry(tmp_path, {"cases.json": [CASE | {"note": note}]}, other).entries
    assert entry.cites == ("REQ-1", *cited)


@pytest.mark.covers("REQ-008")
@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ([CASE, {"title": "x"}], "entry 2 under `case` has no `id`"),
        (["CASE-1"], "entry 1 under `case` is not a JSON object"),
        ({"tests": []}, "no list under `case`"),
        ({"cases": "none"}, "`cases` is not a list"),
    ],
)
def test_faults_are_named(tmp_path, document, cause):
    with pytest.raises(InputError, match=f"cases.json: .*{cause}"):
        registry(tmp_path, {"cases.json": document}, campaign=FOLDER)
