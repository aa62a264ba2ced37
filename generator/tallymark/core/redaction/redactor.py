"""Puts a mark in the place of each secret, in a text or in a JSON document."""

import hashlib
import json
import os
import re
from bisect import bisect
from functools import lru_cache
from itertools import accumulate

from tallymark.core.redaction.environment import EnvironmentSecrets
from tallymark.core.redaction.labels import labelled_secrets
from tallymark.core.redaction.shapes import shaped_secrets
from tallymark.core.redaction.values import MARK

_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')


class Redactor:
    """Redacting twice changes nothing. Make one and use it for a whole file."""

    def __init__(self) -> None:
        self._in_environment = _environment_secrets(tuple(os.environ.items()))

    def __call__(self, text: str) -> str:
        pieces, done = [], 0
        for start, end in sorted(self._spans(text), key=lambda span: (span[0], -span[1])):
            if start >= done:
                pieces += [text[done:start], _mark(text[start:end])]
            done = max(done, end)
        return "".join([*pieces, text[done:]])

    def json(self, document: str) -> str:
        """Redacts every string of an indented JSON document."""
        # A ledger repeats most of its lines, and one search of all the rest is quicker than many.
        literals = list(set(_JSON_STRING.findall("\n".join(set(document.split("\n"))))))
        texts = [json.loads(each) if "\\" in each else each[1:-1] for each in literals]
        spans = self._spans("\0".join(texts))
        ends = list(accumulate(len(text) + 1 for text in texts)) if spans else []
        suspects = {bisect(ends, start) for start, _ in spans}
        changes = {
            literals[at]: json.dumps(clean, ensure_ascii=False)
            for at in suspects
            if (clean := self(texts[at])) != texts[at]
        }
        if not changes:
            return document
        return _JSON_STRING.sub(lambda found: changes.get(found[0], found[0]), document)

    def _spans(self, text: str) -> list[tuple[int, int]]:
        return [*shaped_secrets(text), *labelled_secrets(text), *self._in_environment(text)]


def redact(text: str) -> str:
    """Redacts one text."""
    return Redactor()(text)


@lru_cache(maxsize=1)
def _environment_secrets(environment: tuple[tuple[str, str], ...]) -> EnvironmentSecrets:
    return EnvironmentSecrets(dict(environment))


def _mark(secret: str) -> str:
    """Two tests that differ only by a secret stay two tests, and each keeps its id.

    A short password could be guessed from its hash, so it gets only a digit or two of it.
    """
    digits = hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()[
        : min(len(secret) // 4, 6)
    ]
    return MARK + digits + "\n" * secret.count("\n")  # The lines after it keep their numbers.
