import json
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from support.hostile import hostile_text
from tallymark.core import escaping

pytestmark = pytest.mark.covers("REQ-009")

EXTENSIONS = [
    *("abbr", "admonition", "attr_list", "def_list", "footnotes", "md_in_html", "tables"),
    *(f"pymdownx.{name}" for name in ("arithmatex", "betterem", "caret", "critic", "details")),
    *(f"pymdownx.{name}" for name in ("emoji", "inlinehilite", "keys", "magiclink", "mark")),
    *(f"pymdownx.{name}" for name in ("snippets", "superfences", "tasklist", "tilde")),
]
PARSERS = {
    "Python-Markdown": markdown.Markdown(extensions=EXTENSIONS),
    "CommonMark": MarkdownIt("commonmark").enable(["table", "strikethrough"]),
}
PLACES = [
    "{}",
    "- {}",
    "## {}",
    "**a {} b**",
    "[{}](page.md)",
    "<code>{}</code>",
    "| a |\n|---|\n| {} |",
    '<span title="{}">{}</span>',
]


class Outline(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.text += data


def outline(parser, place, text):
    source = place.replace("{}", text)
    convert = parser.render if isinstance(parser, MarkdownIt) else parser.reset().convert
    return Outline(convert(source))


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=400)
@given(text=hostile_text(), place=st.sampled_from(PLACES))
def test_text_adds_no_markup_and_loses_no_character(name, text, place):
    visible = escaping.terminal(text).strip() or "x"
    got = outline(PARSERS[name], place, escaping.markdown(visible))
    plain = outline(PARSERS[name], place, "PLAIN")
    assert got.tags == plain.tags
    assert got.text.split() == plain.text.replace("PLAIN", visible).split()


@pytest.mark.parametrize("name", PARSERS)
@given(hostile_text())
def test_a_raw_block_holds_only_text(name, text):
    got = outline(PARSERS[name], "<pre><code>{}</code></pre>", escaping.raw_block(text))
    assert got.tags == [("pre", []), ("code", [])]
    assert got.text.split() == escaping.terminal(text).split()


@pytest.mark.parametrize("text", ["1. one", "2024) two", "123456789. three", "- a", "www.a.com"])
def test_text_opens_no_list_and_no_link(text):
    for parser in PARSERS.values():
        assert outline(parser, "{}", escaping.markdown(text)).tags == [("p", [])]


def test_ordinary_text_stays_readable():
    text = "tests/test_a.py::test_b failed in 1.5 s (50%), of 12. Why? It's a-b = c; see: x"
    assert escaping.markdown(text) == text


@given(hostile_text())
def test_markup_is_one_text_node(text):
    escaped = escaping.markup(text)
    element = ElementTree.fromstring(f'<a b="{escaped}">{escaped}</a>')
    assert (element.text or "") == element.get("b") == escaping.terminal(text)
    assert len(element) == 0


@given(hostile_text())
def test_the_terminal_gets_no_control_character(text):
    assert not set(escaping.terminal(text)) & set("\x1b\x07\r\n\x9b\u202e")
    document = escaping.json_for_terminal(json.dumps([text], ensure_ascii=False, indent=1))
    assert json.loads(document) == [text]
    assert not set(document) & set("\x1b\x9b\u202e")


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
@given(hostile_text().map(lambda text: text.replace("\0", "").rstrip("\n")))
def test_a_shell_sees_one_word(tmp_path, text):
    command = f"printf '[%s]' {escaping.shell(text)}"
    done = subprocess.run(["sh", "-c", command.encode()], capture_output=True, cwd=tmp_path)
    assert done.stdout.decode() == f"[{text}]"
    assert "\n" not in command
