import shutil

from tallymark.archive.cache import Cache


def test_a_value_is_good_only_for_its_basis_and_in_the_folder_that_it_was_put_in(tmp_path):
    cache = Cache(tmp_path / "here")
    cache.put("html/a", "basis", b"value")
    assert (cache.get("html/a", "basis"), cache.get("html/a", "other")) == (b"value", None)
    checked_out = shutil.copytree(cache.folder, tmp_path / "there")
    assert Cache(checked_out).get("html/a", "basis") is None


def test_clearing_spares_other_files(tmp_path):
    cache = Cache(tmp_path)
    cache.put("html/a", "basis", b"value")
    (tmp_path / "html" / "own").write_bytes(b"kept\n")
    cache.clear()
    assert [path.name for path in (tmp_path / "html").iterdir()] == ["own"]
