import json
import re
import shutil

import pytest

from support.project import CASES, junit, stored
from support.repo import Repo, epoch
from tallymark.archive.store import Archive
from tallymark.kinds import model_of

DAY = "2026-05-10"


def reckon(repo, *flags, on=DAY, **more):
    repo.write({"junit.xml": junit(CASES | more)})
    return repo.run("reckon", "--json", *flags, on=on).json["id"]


@pytest.mark.covers("REQ-003", "REQ-004")
def test_only_new_findings_or_a_new_day_add_a_record(project):
    first = reckon(project)
    before = stored(project.archive)
    assert re.fullmatch(rf"{DAY}-[0-9a-f]{{6}}", first)
    assert reckon(project, on=f"{DAY}T23:00:00") == first

    ids = [
        first,
        reckon(project, test_more="pass"),
        reckon(project),
        reckon(project, on="2026-05-11"),
    ]

    assert len(set(ids)) == 4
    assert [entry.id for entry in Archive(model_of, project.archive).entries("reckoning")] == ids
    assert before.items() <= stored(project.archive).items()


@pytest.mark.covers("REQ-005")
@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: b"[]", "damaged"),
        (lambda data: data.replace(b'"rows": [', b'"rows": [7, '), "damaged"),
        (lambda data: data.replace(b'"cases": [\n    "', b'"cases": [\n    "x'), "do not fit"),
        (lambda data: data.replace(b'"format": 1', b'"format": 2', 1), "has format 2"),
    ],
)
def test_a_bad_record_is_named_skipped_and_kept(project, damage, words):
    bad, good = reckon(project), reckon(project, on="2026-05-11")
    path = project.archive / "reckonings" / bad / "ledger.json"
    damaged = damage(path.read_bytes())
    for place in path, project.path / ".git" / "tallymark" / path.relative_to(project.archive):
        place.write_bytes(damaged)

    done = project.run("build", on="2026-05-12")

    assert done.code == 0
    assert bad in done.err
    site = project.path / ".tallymark" / "site"
    for page in "", "reckonings", f"reckonings/{bad}":
        html = (site / page / "index.html").read_text("utf-8")
        assert f"{bad}/ledger.json" in html
        assert words in html
    assert (site / "reckonings" / good / "reckoning.html").exists()
    assert path.read_bytes() == damaged


@pytest.mark.covers("REQ-005")
def test_a_damaged_record_keeps_its_address(project):
    first = reckon(project)
    for place in project.archive, project.path / ".git" / "tallymark":
        (place / "reckonings" / first / "ledger.json").write_bytes(b"{")
    assert reckon(project) != first


@pytest.mark.covers("REQ-006")
def test_a_moved_archive_knows_its_project(project, tmp_path):
    first = reckon(project)
    moved = shutil.move(project.archive, tmp_path / "moved")
    project.git("remote", "add", "origin", "https://github.com/acme/shop")
    assert project.run("reflect", "--archive", moved).code == 0

    other = Repo.create(tmp_path / "other")
    other.commit("Another beginning")
    refused = other.run("reflect", "--archive", moved)
    owner = json.loads(stored(moved)[f"reckonings/{first}/ledger.json"])["project"]
    assert refused.code == 65
    assert f"project: {owner}" in refused.err
    assert other.run("reflect", "--archive", moved, "--project", owner).code == 0


def test_track_lets_reports_be_committed_but_no_index(project):
    project.commit("Site", {"mkdocs.yml": "site_name: a\nplugins: [tallymark]\n"})
    report = reckon(project)
    assert project.git("status", "--porcelain") == ""
    project.commit("Track", {"mkdocs.yml": "site_name: a\nplugins: [tallymark: {track: true}]\n"})
    project.run("reckon", on=DAY)
    untracked = project.git("ls-files", "--others", "--exclude-standard").splitlines()
    assert f"docs/health/reckonings/{report}/ledger.json" in untracked
    assert all(f"reckonings/{DAY}" in name for name in untracked)


def test_the_clock_is_source_date_epoch(project):
    env = {"SOURCE_DATE_EPOCH": epoch("2026-05-10T23:59:59")}
    assert project.run("reflect", "--json", env=env).json["created"] == "2026-05-10T23:59:59Z"
    assert project.run("reflect", env={"SOURCE_DATE_EPOCH": "soon"}).code == 64
