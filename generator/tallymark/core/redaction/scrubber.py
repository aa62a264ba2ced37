"""Keeps e-mail addresses, secrets and home folders out of records, pages and messages."""

import hashlib
import json
import re
from collections.abc import Callable
from functools import partial

from tallymark.core.paths import expanded
from tallymark.core.redaction.redactor import Redactor

_CREDENTIAL = re.compile(r"(?<=://)[^\s/]{1,2000}@")
# `icon@2x.png` is a file, not an address.
_EMAIL = re.compile(
    r"(?<![\w.+-])[\w.+-]{1,64}(?:\[bot\])?@(?!\dx\.)(?:[\w-]{1,63}\.){1,8}[A-Za-z]{2,24}\b"
)
_HOME = re.compile(
    r"(?<![\w.~-])(?:/home/|/Users/|[A-Za-z]:[\\/]{1,2}Users[\\/]{1,2})[^\s\\/]+(?=[\\/])"
)
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_SURROGATE = re.compile("[\ud800-\udfff]")


class Scrubber:
    """Removes private text. Scrubbing twice changes nothing, so ids that are scrubbed when they
    are read still match those of a stored record. Make one and use it for a whole file."""

    def __init__(self) -> None:
        self._redact = Redactor()
        home = expanded("~")
        own = re.escape(str(home)) if home.name else "(?!)"
        self._own_home = re.compile(rf"(?<![\w.~-]){own}(?![\w.-])")
        signs = ["@", "/home/", "Users"]
        self._signs = [*signs, str(home)] if home.name else signs
        self._suspect = re.compile("|".join(map(re.escape, self._signs)))

    def __call__(self, text: str) -> str:
        if not text.isascii():
            text = _SURROGATE.sub("\ufffd", text)
        text = self._redact(text)
        return self._with_lines(text, self._impersonal) if self._suspect.search(text) else text

    def json(self, document: str) -> str:
        """Scrubs every string of an indented JSON document."""
        document = self._redact.json(document)
        return self._with_lines(document, partial(_JSON_STRING.sub, self._literal))

    def _impersonal(self, line: str) -> str:
        line = _EMAIL.sub(_pseudonym, _CREDENTIAL.sub("", line))
        return _HOME.sub("~", self._own_home.sub("~", line))

    def _with_lines(self, text: str, cleaned: Callable[[str], str]) -> str:
        """The text with each suspect line cleaned."""
        pieces, done = [], 0
        for start, end in sorted(self._suspect_lines(text)):
            pieces += [text[done:start], cleaned(text[start:end])]
            done = end
        return "".join([*pieces, text[done:]])

    def _suspect_lines(self, document: str) -> set[tuple[int, int]]:
        # A plain search is many times quicker than a pattern on a ledger of many megabytes.
        lines = set()
        for sign in self._signs:
            end = 0
            while (at := document.find(sign, end)) >= 0:
                end = document.find("\n", at) + 1 or len(document)
                lines.add((document.rfind("\n", 0, at) + 1, end))
        return lines

    def _literal(self, found: re.Match[str]) -> str:
        text = json.loads(found[0])
        clean = self(text)
        return found[0] if clean == text else json.dumps(clean, ensure_ascii=False)


def scrub(text: str) -> str:
    """Scrubs one text."""
    return Scrubber()(text)


def redacted_record(data: bytes) -> bytes:
    """A stored record's file without its secrets: the same bytes where it holds none."""
    try:
        text = data.decode()
        clean = Redactor().json(text)
    except ValueError:  # A damaged record is only text.
        text = data.decode(errors="replace")
        clean = Redactor()(text)
    return data if clean == text else clean.encode(errors="replace")


def holds_secret(data: bytes) -> bool:
    """Whether a stored record's file has a secret in it, as one of an older release may."""
    return redacted_record(data) != data


def _pseudonym(found: re.Match[str]) -> str:
    # Two tests that differ only by an address must stay two tests.
    return f"e-mail-{hashlib.sha256(found[0].encode()).hexdigest()[:6]}"
