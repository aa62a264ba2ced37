import pytest

from tallymark.readers.issues.jira_markup import markdown_of

pytestmark = pytest.mark.covers("REQ-041")


def node(kind, *content, **attrs):
    parts = [{"type": "text", "text": part} if isinstance(part, str) else part for part in content]
    return {"type": kind, "content": parts, "attrs": attrs}


def test_wiki_markup():
    wiki = (
        "h2. Technical Intake\r\n# Change {{app.py}}\r\n#* see [the docs|https://a.test]\r\n"
        "*Goal:* -not this-\r\n{code:python}\r\n# a remark\r\n{code}"
    )
    assert markdown_of(wiki) == (
        "## Technical Intake\n1. Change `app.py`\n    - see [the docs](https://a.test)\n"
        "**Goal:** ~~not this~~\n```\n# a remark\n```"
    )


def test_a_document():
    code = {"type": "text", "text": "app.py ", "marks": [{"type": "code"}]}
    inner = node("bulletList", node("listItem", node("paragraph", node("mention", text="@Ada"))))
    document = node(
        "doc",
        node("heading", "Steps", level=3),
        node("orderedList", node("listItem", node("paragraph", "Change ", code, "now"), inner)),
        node("taskList", node("taskItem", "Tested", state="DONE")),
        node("panel", node("codeBlock", "```", language="md")),
    )
    assert markdown_of(document) == (
        "### Steps\n\n1. Change `app.py` now\n   \n   - @Ada\n\n- [x] Tested\n\n````md\n```\n````"
    )


def test_no_body_is_no_text():
    assert markdown_of(None) == ""
