"""An archive that any release stored opens whole in this one. The fixtures never change."""

import json
import shutil
from pathlib import Path

import pytest

from support.project import stored
from support.repo import Repo
from tallymark.archive import formats
from tallymark.archive.store import Archive
from tallymark.core.record import FORMAT, KINDS, Record
from tallymark.kinds import model_of

pytestmark = pytest.mark.covers("REQ-011")

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_each_released_format_opens_whole_and_builds(tmp_path, number):
    site = Repo(tmp_path)
    folder = shutil.copytree(RELEASED / f"format-{number}", tmp_path / "docs" / "health")
    site.write({"mkdocs.yml": "site_name: a\nplugins: [tallymark: {collect: false}]\n"})
    before = stored(folder)

    done = site.run("build")

    assert (done.code, done.err) == (0, "")
    assert stored(folder) == before
    archive = Archive(model_of, folder)
    entries = [entry for kind in KINDS for entry in archive.entries(kind)]
    assert {entry.file for entry in entries} == before.keys()
    assert {entry.kind for entry in entries} == set(KINDS)
    for entry in entries:
        assert (
            tmp_path / "site" / "health" / entry.page.removesuffix(".md") / "index.html"
        ).exists()
        if number == FORMAT:
            read = json.loads(formats.to_json(archive.load(entry, Record)))
            assert holds(read, json.loads(before[entry.file]))


def holds(read, written):
    """Whether all that was written is still there. Keys may have been added."""
    if isinstance(written, dict):
        return all(key in read and holds(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(read) == len(written) and all(map(holds, read, written))
    return read == written


def test_an_older_record_is_migrated_in_memory(monkeypatch):
    data = next(RELEASED.glob("format-1/reflections/*/record.json")).read_bytes()
    monkeypatch.setattr(formats, "FORMAT", FORMAT + 1)
    monkeypatch.setitem(formats.MIGRATIONS, FORMAT, lambda fields: fields | {"project": "lifted"})
    assert formats.from_json(data, model_of("reflection"), "record.json").project == "lifted"
