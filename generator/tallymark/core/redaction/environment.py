"""The values of environment variables whose names say that they are secret."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote, quote_plus

from tallymark.core.redaction.values import is_stand_in

_SECRET_NAME = re.compile(
    r"SECRET|PASSW(?:OR)?D|PASSPHRASE|CREDENTIAL|(?:TOKEN|APIKEY)S?(?![A-Z])|_(?:PWD|PW|DSN)$"
    r"|(?<![A-Z])(?:PASS|PAT|AUTH|WEBHOOK(?:_URL)?|CONNECTION_?STRING)$|_KEYS?(?:_BASE|_?[0-9]+)?$"
    r"|(?:API|PRIVATE|ACCESS)_KEY"
)
_ABOUT_A_SECRET = re.compile(
    r"_(?:FILE|PATH|DIR|NAME|USER|USERNAME|TYPE|HEADER|REGION|TTL|ENDPOINT)$|(?<!WEBHOOK)_UR[IL]$"
    r"|(?:PUBLIC|PUBLISHABLE|CACHE|PROJECT|ISSUE|SORT|PARTITION)_KEY$|^GIT_CONFIG_KEY_"
)
# `DB_PASSWORD=shop` must not rename the tests under `shop/`, in CI and nowhere else.
_ORDINARY = re.compile(r".{0,7}|[A-Za-z][a-z]{0,10}")
_CUT = re.compile(r"\.\.\.|…")
_SHORTEST_PIECE = 8


class EnvironmentSecrets:
    def __init__(self, environment: Mapping[str, str]) -> None:
        values = {
            line.strip()
            for name, value in environment.items()
            if _SECRET_NAME.search(name.upper()) and not _ABOUT_A_SECRET.search(name.upper())
            # Of a key or a JSON file, a message may quote one line.
            for line in [value, *(line for line in value.splitlines() if len(line) >= 40)]
        }
        self._values = {
            spelling
            for value in values
            if value.isprintable() and not _ORDINARY.fullmatch(value) and not is_stand_in(value)
            for spelling in (value, quote(value, safe=""), quote_plus(value), repr(value)[1:-1])
        }

    def __call__(self, text: str) -> Iterator[tuple[int, int]]:
        """The span of each value, and of each end of one that was left where text was cut."""
        for value in self._values:
            start = -1
            while (start := text.find(value, start + 1)) >= 0:
                yield start, start + len(value)
        if self._values and ("..." in text or "…" in text):
            for cut in _CUT.finditer(text):
                yield from self._pieces(text, *cut.span())

    def _pieces(self, text: str, before: int, after: int) -> Iterator[tuple[int, int]]:
        """pytest writes a long value as `'its beginning...its end'`."""
        for value in self._values:
            if len(value) > _SHORTEST_PIECE:
                head, tail = value[:_SHORTEST_PIECE], value[-_SHORTEST_PIECE:]
                start = text.rfind(head, max(before - len(value), 0), before)
                if start >= 0 and value.startswith(text[start:before]):
                    yield start, before
                last = text.find(tail, after, after + len(value))
                if last >= 0 and value.endswith(text[after : last + len(tail)]):
                    yield after, last + len(tail)
