import pytest

from support.inputs import gathered
from tallymark.core.errors import InputError

pytestmark = pytest.mark.covers("REQ-041")

DOCUMENT = """# Shop

## 2.1 REQ-1: Pay by card

**Status:** done | **Size:** L

Depends on:

- REQ-2

### Notes

See ENG-4.

## Others

- [x] **REQ-2**: Refund
  - within ENG-5
  - [REQ-3] In part
- ~~REQ-8 Withdrawn~~
- REQ-1, REQ-2 and REQ-9 come first

```
- REQ-7 An example
```

| ID | Priority | Requirement | Status |
|---|---|---|---|
| `NFR-1` | Must have | Answer in a second | planned |
| REQ-2 | | ENG-6 | |
"""


def summary(inputs):
    return [(each.id, each.title, each.status, each.cites) for each in inputs.requirements]


@pytest.mark.parametrize(
    "content",
    [DOCUMENT, DOCUMENT.replace("\n", "\r\n").encode("utf-16"), DOCUMENT.replace("\n", "\r")],
    ids=["plain", "UTF-16", "CR"],
)
def test_headings_items_and_rows(tmp_path, content):
    inputs = gathered(tmp_path, {"docs/Requirements-v2.md": content})
    assert summary(inputs) == [
        ("REQ-1", "Pay by card", "done", ("ENG-4",)),
        ("REQ-2", "Refund", "done", ("ENG-5", "ENG-6")),
        ("REQ-3", "In part", "", ()),
        ("NFR-1", "Answer in a second", "planned", ()),
    ]
    first = inputs.requirements[0]
    assert (first.line, first.size, first.depends_on) == (3, "L", ("REQ-2",))


def test_ordinary_files_give_no_rows(tmp_path):
    files = {
        "requirements.md": "# Requirements\n- UTF-8 locale\n- REQUESTS-2\n- SC2086\n",
        "specs/001-a/checklists/requirements.md": "- [x] FR-001 is testable\n",
        "tests/fixtures/requirements.md": "- REQ-1 A fixture\n",
    }
    inputs = gathered(tmp_path, files)
    assert (inputs.requirements, inputs.files) == ((), ())


@pytest.mark.parametrize("name", ["FR-A7", "FR-V06", "REQ-AUTH-OIDC-2", "REQ-1.2", "SC-003b"])
def test_the_shapes_of_an_id(tmp_path, name):
    inputs = gathered(tmp_path, {"requirements.md": f"- **{name} (Short)**: x\n- FR-1 see {name}."})
    assert summary(inputs) == [(name, "(Short): x", "", ()), ("FR-1", f"see {name}.", "", (name,))]


def test_files_that_reuse_an_id_stay_apart(tmp_path):
    files = {f"specs/{name}/spec.md": "- **FR-001**: x" for name in "ab"}
    assert [file.ids for file in gathered(tmp_path, files).files] == [
        ("specs/a/spec.md#FR-001",),
        ("specs/b/spec.md#FR-001",),
    ]


def test_a_named_file_with_no_known_prefix_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"(?s)index\.md.*requirement_prefixes"):
        gathered(tmp_path, {"index.md": "- SYS-1 x"}, requirements=["index.md"])
    inputs = gathered(tmp_path, requirements=[str(tmp_path)], requirement_prefixes=["SYS"])
    assert summary(inputs) == [("SYS-1", "x", "", ())]


@pytest.mark.covers("REQ-010")
def test_a_document_over_the_limit_is_listed(tmp_path):
    inputs = gathered(tmp_path, {"requirements.md": DOCUMENT}, limits={"document_bytes": 10})
    assert "limits.document_bytes" in inputs.unreadable[0].cause
