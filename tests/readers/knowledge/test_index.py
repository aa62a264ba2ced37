import pytest

from support.plans import plan_of
from tallymark.project.settings import Settings
from tallymark.readers.knowledge.index import related_logs, surface

INDEX = """# Index

## Tag Index

### Auth
- notes/a.md — Tokens expire
- [B](notes/b.md) - Sessions

### rate-limit
- `notes/a.md` — Tokens expire
{more}
## Other Tags

### export
- notes/z.md — Ignored
"""


def surfaced(folder, title, more="", name="plan.md"):
    (folder / "notes").mkdir(parents=True)
    for letter in "abcdefz":
        (folder / "notes" / f"{letter}.md").write_text(f"Note {letter}", encoding="utf-8")
    (folder / "index.md").write_text(INDEX.format(more=more), encoding="utf-8")
    return surface(folder, plan_of(f"# {title}\n", name), "", Settings())


def test_two_tags_load_their_files_once_each(tmp_path):
    found = surfaced(tmp_path, "A rate-limit", name="docs/auth_work.md")
    assert found.tags == ("rate-limit", "auth")
    assert [(file.path, file.description, file.tags, file.text) for file in found.files] == [
        ("notes/a.md", "Tokens expire", ("rate-limit", "auth"), "Note a"),
        ("notes/b.md", "Sessions", ("auth",), "Note b"),
    ]


def test_one_tag_is_below_the_threshold(tmp_path):
    found = surfaced(tmp_path, "Auth export with rate-limits")
    assert (found.tags, found.below_threshold, found.files) == (("auth",), True, ())


def test_only_five_files_are_loaded(tmp_path):
    more = "".join(f"- notes/{letter}.md — More\n" for letter in "cdef")
    found = surfaced(tmp_path, "Auth rate-limit", more)
    assert [file.text[-1] for file in found.files] == list("abcde")


@pytest.mark.covers("REQ-063")
def test_what_is_outside_or_no_note_is_named_and_not_read(tmp_path):
    folder = tmp_path / "knowledge"
    folder.mkdir()
    for path in (tmp_path / "outside.md", folder / ".env"):
        path.write_text("SECRET", encoding="utf-8")
    (folder / "link.md").symlink_to(folder / ".env")
    more = "- ../outside.md — x\n- .env — x\n- link.md — x\n- gone.md — x\n"
    found = surfaced(folder, "Auth rate-limit", more)
    assert (len(found.files), len(found.faults)) == (2, 4)
    assert "SECRET" not in repr(found)


def test_a_missing_index_is_said(tmp_path):
    (fault,) = surface(tmp_path, plan_of("# Auth\n"), "", Settings()).faults
    assert fault.startswith("index.md: cannot be read")


def test_related_logs_share_a_ticket(tmp_path):
    logs = {"prospect/1.md": "ENG-12", "retrospect/2.md": "ENG-12", "prospect/3.md": "ENG-123"}
    for name, text in logs.items():
        (tmp_path / "logs" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "logs" / name).write_text(text, encoding="utf-8")
    found = related_logs(tmp_path, ["ENG-12"], Settings())
    assert found == ["logs/retrospect/2.md", "logs/prospect/1.md"]
