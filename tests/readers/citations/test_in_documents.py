import pytest

from support.inputs import case, gathered, junit

pytestmark = pytest.mark.covers("REQ-044")

FOLDER = "docs/features-to-triage"
PROJECT = {
    "requirements.md": "- REQ-1 a\n- REQ-2 b\n",
    f"{FOLDER}/03-menu.md": "# Menu\n",
    "specs/001-a/spec.md": "- FR-1 a\n- FR-2 builds on FR-1\n",
    "specs/002-b/spec.md": "- FR-1 b\n",
    "junit.xml": junit(
        case("test_b[1]", classname="tests.test_a"),
        case("test_b[2]", classname="tests.test_a"),
        case("test_bc", classname="tests.test_a.TestC"),
        case("test_x", classname="one.test_twin"),
        case("test_x", classname="two.test_twin"),
        case("tests.test_db", "<skipped/>", classname=""),
        suite="pytest",
    ),
}


def brief(folder, text):
    briefs = gathered(folder, PROJECT | {f"{FOLDER}/new.md": text}).briefs
    return next(each for each in briefs if each.id == "BRIEF-new")


@pytest.mark.parametrize(
    "text",
    [
        "```\nREQ-1\n```",
        "- a\n\n  ~~~ text\n  REQ-1\n  ~~~",
        "Example:\n\n    REQ-1\n",
        "<!-- REQ-1\n\nREQ-2 -->",
        "a <!-- REQ-1 --> b",
        "<!-- REQ-1 --> ~~REQ-2~~",
        "~~REQ-1~~ ~REQ-2~ <del>REQ-1</del> <s>**REQ-2**</s>",
        "<del>\n\nREQ-1\n\n</del>",
        "See 03-menu.md, step 03, and docs/04-cart.md",
        "UTF-8, SHA-256, ISO-8601, CVE-2024-1234, REQ-NNN, REQ-1X",
        "color: #333, step #2, other/repo#5, &#35;0, C#7",
        "std::vector and src/lib.rs::parse",
    ],
)
def test_what_is_no_citation(tmp_path, text):
    assert brief(tmp_path, text).cites == ()


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("`REQ-1`, **req-2**. REQ-9/ENG-3 (#4)", ["REQ-1", "REQ-2", "REQ-9", "ENG-3", "GH-4"]),
        ("---\nreckon-sources: REQ-1, REQ-2\nsources: [notes.txt]\n---\n", ["REQ-1", "REQ-2"]),
        ("FR-1 and specs/002-b/spec.md#FR-1", ["FR-1", "specs/002-b/spec.md#FR-1"]),
        ("tests/test_a.py::test_b.", ["tests/test_a.py::test_b[1]", "tests/test_a.py::test_b[2]"]),
        ("`test_a.py::test_b[2]`", ["tests/test_a.py::test_b[2]"]),
        ("tests/test_a.py::TestC", ["tests/test_a.py::TestC::test_bc"]),
        ("tests/test_db.py::test_saves", ["tests/test_db.py"]),
        ("test_twin.py::test_x", ["one/test_twin.py::test_x", "two/test_twin.py::test_x"]),
        ("tests/test_a.py::test_gone", ["tests/test_a.py::test_gone"]),
        (
            "---\nsources: ['Shop::t', 'one/test_twin.py::test_x']\n---\n",
            ["one/test_twin.py::test_x"],
        ),
    ],
)
def test_citations(tmp_path, text, cited):
    assert list(brief(tmp_path, text).cites) == cited


@pytest.mark.parametrize(
    ("text", "cited", "needed"),
    [
        ("Depends on REQ-1 and ENG-2. Meets REQ-2.", ["REQ-2"], ["REQ-1", "ENG-2"]),
        ("**Blocked by:** #3\nREQ-2", ["REQ-2"], ["GH-3"]),
        (
            "## Depends on\n\n- REQ-1\n- BRIEF-03-menu\n\nREQ-2",
            ["REQ-2"],
            ["REQ-1", "BRIEF-03-menu"],
        ),
        ("It depends on [the menu](03-menu.md).", [], ["BRIEF-03-menu"]),
        ("---\ndepends_on: [03-menu, REQ-1]\n---\n", [], ["BRIEF-03-menu", "REQ-1"]),
        ("No longer blocked by REQ-1.", [], []),
    ],
)
def test_dependencies_are_kept_apart_from_citations(tmp_path, text, cited, needed):
    found = brief(tmp_path, text)
    assert (list(found.cites), list(found.depends_on)) == (cited, needed)


def test_a_bare_id_in_a_file_that_has_it_is_that_files_own(tmp_path):
    found = {each.id: each.cites for each in gathered(tmp_path, PROJECT).requirements}
    assert found["FR-2"] == ("specs/001-a/spec.md#FR-1",)
    assert found["specs/002-b/spec.md#FR-1"] == ()
