import pytest

from support.inputs import gathered
from tallymark.core.errors import InputError

pytestmark = pytest.mark.covers("REQ-041")


def briefs(folder, files):
    inputs = gathered(
        folder, {f"docs/features-to-triage/{name}": text for name, text in files.items()}
    )
    return {brief.id: brief for brief in inputs.briefs}


def test_which_files_are_briefs_and_their_ids(tmp_path):
    wanted = {
        "03-Menu.md": "BRIEF-03-menu",
        "deep/er/search index.md": "BRIEF-search-index",
        "email-template.md": "BRIEF-email-template",
        "done/03-menu.md": "BRIEF-done-03-menu",
        "搜索.md": "BRIEF-搜索",
    }
    others = ["README.md", "a/index.md", "_template.md", "BRIEF-TEMPLATE.md", "LEDGER.md", "a.txt"]
    found = briefs(tmp_path, dict.fromkeys([*wanted, *others], "Text"))
    assert set(found) == set(wanted.values())
    assert all(brief.aliases == () for brief in found.values())


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("a.md", "---\nStatus: In progress\n---\n**Status:** done", "In progress"),
        ("a.md", "# A\n\n**Status:** partly built\n**Owner:** x", "partly built"),
        ("a.md", "- **Status**:\xa0done · Size: S", "done"),
        ("a.md", "## Status\n\nAccepted\n", "Accepted"),
        ("a.md", "| | |\n|---|---|\n| Status | draft |", "draft"),
        ("a.md", "```\nStatus: done\n```\nThe HTTP status: 200", ""),
        ("Archive/2025/a.md", "# A", "archive"),
        ("done/a.md", "Status: blocked", "blocked"),
    ],
)
def test_status(tmp_path, name, text, status):
    assert briefs(tmp_path, {name: text})["BRIEF-a"].status == status


def test_title_size_and_ticket(tmp_path):
    found = briefs(tmp_path, {"ENG-12_cart.md": "---\nsize: 3\n---\n# A *cart* for ENG-12"})
    (brief,) = found.values()
    assert (brief.title, brief.size, brief.aliases) == ("A cart for ENG-12", "3", ("ENG-12",))
    assert brief.cites == ()


@pytest.mark.parametrize("text", ["---\neffort: L\n---\n", "**Estimate:** L", "- Tier: L"])
def test_other_names_for_a_size(tmp_path, text):
    assert briefs(tmp_path, {"a.md": text})["BRIEF-a"].size == "L"


@pytest.mark.covers("REQ-008")
def test_faults_are_named(tmp_path):
    inputs = gathered(tmp_path, {"docs/features-to-triage/a.md": "---\nsources: [a\nb: : c\n---\n"})
    assert (inputs.unreadable[0].line, inputs.briefs) == (3, ())
    with pytest.raises(InputError, match=r"a\.md:3: not valid YAML"):
        gathered(tmp_path, briefs="docs/features-to-triage")
    with pytest.raises(InputError, match="gone: no such folder"):
        gathered(tmp_path, briefs="gone")
