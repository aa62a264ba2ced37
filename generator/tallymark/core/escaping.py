"""One function for each place that other people's text can reach, so that it stays text."""

import html
import re
import shlex

# Control, bidi and line-separating characters, lone surrogates, and what XML forbids.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)

# Backslashes do not stop Python-Markdown's extensions, and character references do. Punctuation
# is spared only where tests/test_escaping.py shows it harmless, to keep the Markdown readable.
_MARKDOWN_SYNTAX = re.compile(
    r"""
      [!"\#$&*<>@\[\\\]^`{|}~]
    | ^[%'()+,\-./:;=?]             # would open a block
    | [.)](?=\ |$)(?<=\d.)(?<!\D\d.)(?<!\D\d\d.)  # may be a list number
    | _(?:(?<![^\W_]_)|(?![^\W_]))  # emphasis, unless inside a word
    | :(?=//|[\w+-]{1,64}:)         # an address or an emoji
    | \.(?<=[wW]{3}\.)              # an address
    | =(?==) | \+(?=\+)             # marks and keys
    """,
    re.VERBOSE,
)


def terminal(text: str) -> str:
    """One line with no escape code, and nothing that reorders it."""
    return _INVISIBLE.sub(" ", text)


def markdown(text: str) -> str:
    """Text for any place in a Markdown page, a quoted HTML attribute included."""
    return _MARKDOWN_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", terminal(text).strip())


def markup(text: str) -> str:
    """Text for HTML, SVG and Atom."""
    return html.escape(terminal(text))


def raw_block(text: str) -> str:
    """Text between the tags of a block of raw HTML in Markdown. Some plugins expand `{{`."""
    return html.escape(terminal(text), quote=False).replace("{", "&#123;")


def shell(text: str) -> str:
    """One word for a POSIX shell. After `--`, or in full as `refs/…`, it is no option either."""
    # A page shows a command on one line, so invisible characters are spelt as octal.
    if not _INVISIBLE.search(text):
        return shlex.quote(text)
    octal = "".join(f"\\{byte:03o}" for byte in text.encode("utf-8", "surrogateescape"))
    return f"\"$(printf '{octal}')\""


def json_for_terminal(document: str) -> str:
    """The same JSON, with the characters that a terminal would obey written as escapes."""
    if document.isascii():
        return document
    return _INVISIBLE.sub(lambda m: m[0] if m[0] == "\n" else f"\\u{ord(m[0]):04x}", document)
