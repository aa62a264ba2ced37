import html
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tallymark.core.escaping import terminal
from tallymark.trackers.comment import (
    Comment,
    Link,
    as_adf,
    as_markdown,
    as_wiki,
    markdown_text,
    wiki_text,
)

pytestmark = pytest.mark.covers("REQ-009")

PIECES = [
    *"@#*_`~[]()<>!|\\&{}$:-+=. \n\u202e",
    *["@ada", "#12", "GH-12", "o/r#1", ":tada:", "https://example.org", "www.example.org", "1."],
    *["[~ada]", "{code}", "h1. ", "<b>", "&#64;", "```", "deadbeef", "word", "(y)", "<!--"],
]
hostile = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


def test_ordinary_words_stay_as_they_are():
    text = "HOLD: 2 of 1,200 steps (4.5%) don't have a well-known check."
    assert markdown_text(text) == text
    text = "Resolver + wiring - the cause is “no reason given” & more"
    assert markdown_text(text) == text
    assert markdown_text("Ask @ada about a.py") == "Ask `@ada` about `a.py`"


@given(hostile)
@example("1. @ada `#12` deadbeef")
@example("- - -")
@example("+ a")
def test_in_markdown_text_is_plain_words_or_code(text):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown_text(text))
    assert [token.type for token in tokens] in ([], ["paragraph_open", "inline", "paragraph_close"])
    spans = tokens[1].children if tokens else []
    assert "".join(span.content for span in spans) == " ".join(terminal(text).split())
    for span in spans:
        assert span.type in ("text", "code_inline")
        if span.type == "text":
            assert not re.search(r"[@#/$]|:\w|www\.\w|[A-Z]-\d|deadbeef", span.content)


@given(hostile)
def test_in_wiki_markup_no_sign_is_left(text):
    escaped = wiki_text(text)
    assert not re.search(r"[][{}*_~^+|!?@#\\<>():-]|^h\d\.", re.sub(r"&#\d+;", "", escaped))
    assert html.unescape(escaped) == terminal(text).strip()


@given(hostile)
def test_a_document_holds_no_empty_text_and_only_our_own_marks(text):
    def nodes(node):
        yield node
        for child in node.get("content", []):
            yield from nodes(child)

    found = list(nodes(as_adf(Comment("prospect", text, (text,), (text,)))))
    assert all(node["text"] for node in found if node["type"] == "text")
    assert [mark["type"] for node in found for mark in node.get("marks", [])] == ["strong", "em"]


def test_an_address_cannot_end_its_link():
    comment = Comment("prospect", "Plan", (), links=(Link("Report", "https://a.test/x) y]|"),))
    assert "[Report](https://a.test/x%29%20y%5D%7C)" in as_markdown(comment)
    assert "[Report|https://a.test/x%29%20y%5D%7C]" in as_wiki(comment)
