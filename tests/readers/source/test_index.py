"""The index of a commit or of the working tree, and its cache."""

import pytest

from support.languages import LANGUAGES
from tallymark.archive.cache import Cache
from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.readers.source import index
from tallymark.readers.source.blobs import LARGEST_FILE

TEST = "# Validates: FR-1\ndef test_total():\n    assert total() == 'é'\n"


def tree(repo, commit=None):
    return Tree(Git(repo.path), commit)


def ids(found):
    return [test.id for test in found.tests()]


def test_a_commit_and_the_working_tree_each_have_their_own_tests(repo):
    commit = repo.commit("Start", {"tests/test_a.py": TEST})
    repo.write({"tests/test_a.py": None, "tests/test_b.py": TEST})
    assert ids(index.read_tests(tree(repo, commit))) == ["tests/test_a.py::test_total"]
    assert ids(index.read_tests(tree(repo))) == ["tests/test_b.py::test_total"]


@pytest.mark.parametrize("committed", [False, True])
def test_files_that_are_not_read_are_counted(repo, tmp_path, committed):
    (tmp_path / "outside.py").write_text(TEST)
    (repo.path / "test_link.py").symlink_to(tmp_path / "outside.py")
    repo.git("add", "test_link.py")
    unread = {
        "test_broken.py": "def (:",
        "test_huge.py": "x = 1\n" * (LARGEST_FILE // 5),
        "test_binary.py": b"\x00\x01\x02\x00\x00\xff",
        "tests/CartTest.php": "<?php",
    }
    left_out = {"vendor/test_a.py": TEST, "docs/test_a.py": TEST, "cart.py": TEST}
    commit = repo.commit("Start", unread | left_out)
    found = index.read_tests(tree(repo, commit if committed else None), exclude=["docs"])
    assert (ids(found), set(found.unread)) == ([], set(unread))


@pytest.mark.parametrize(
    "data",
    [TEST.replace("\n", "\r\n").encode("utf-8-sig"), TEST.encode("utf-16"), TEST.encode("cp1252")],
)
def test_a_file_as_people_save_it_gives_the_same_tests(repo, data):
    repo.write({"test_a.py": TEST})
    clean = index.read_tests(tree(repo))
    repo.write({"test_a.py": data})
    assert index.read_tests(tree(repo)) == clean


def test_a_blob_is_parsed_once(repo, tmp_path, monkeypatch):
    commit = repo.commit("Start", {"test_a.py": TEST, "test_b.py": TEST, "test_c.py": "def (:"})
    cache = Cache(tmp_path / "cache")
    first = index.read_tests(tree(repo), cache)
    parsed, parse = [], index.parse_tests
    monkeypatch.setattr(
        index, "parse_tests", lambda path, text: parsed.append(path) or parse(path, text)
    )

    repo.write({"test_b.py": TEST.replace("test_total", "test_sum")})
    assert ids(index.read_tests(tree(repo), cache))[1] == "test_b.py::test_sum"
    assert index.read_tests(tree(repo, commit), cache) == first
    assert parsed == ["test_b.py"]


def test_definitions_uses_and_bodies(repo):
    repo.write({"cart.py": "def total(): ...\n", "test_a.py": TEST, "cart.c": "int total;"})
    definitions = index.read_definitions(tree(repo))
    assert [it.name for it in definitions.files["cart.py"]] == ["total"]
    assert list(definitions.unread) == ["cart.c"]

    uses = index.read_uses(tree(repo), ["total", "absent"])
    assert ([(it.path, it.line) for it in uses["total"]], uses["absent"]) == (
        [("test_a.py", 3)],
        (),
    )

    tests = index.read_tests(tree(repo)).tests()
    assert list(index.read_bodies(tree(repo), tests).values()) == [TEST.partition("\n")[2].rstrip()]


def test_a_secret_in_a_test_reaches_no_cache(repo, tmp_path):
    token = "ghp_" + "aB3dE5fG7h" * 3 + "J9kL1m"
    repo.commit("Start", {"a.test.js": f"it('signs in with {token}', go)"})
    assert token not in ids(index.read_tests(tree(repo), Cache(tmp_path / "cache")))[0]
    stored = [path.read_bytes() for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert any(b"signs in" in data for data in stored)
    assert not any(token.encode() in data for data in stored)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_each_language_gives_its_tests_definitions_and_uses(repo, language):
    first, second, _ = language.tests()
    note = "#" if language.path.endswith((".py", ".rb")) else "//"
    text = language.holding([first, f"{note} Of refunds\n{second.replace(*language.skipped, 1)}"])
    repo.commit("Start", {language.path: text, language.code_path: language.code(["total"])})

    adds, refunds = index.read_tests(tree(repo)).tests()
    lines = text.split("\n")
    assert "adds" in adds.name
    assert "adds" in lines[adds.line - 1]
    assert (adds.skip, adds.hollow, refunds.skip.condition) == (None, False, "")
    assert [it.text for it in refunds.annotations if it.kind == "comment"] == ["Of refunds"]

    defined = index.read_definitions(tree(repo)).files[language.code_path]
    assert ("total", "function") in [(it.name, it.kind) for it in defined]
    uses = index.read_uses(tree(repo), ["total"])["total"]
    assert {(it.path, "total" in lines[it.line - 1]) for it in uses} == {(language.path, True)}
