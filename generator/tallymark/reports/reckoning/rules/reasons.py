"""What a reason for giving no verdict says, once the boilerplate is set aside."""

import re
from dataclasses import dataclass

from tallymark.reports.reckoning.rules.similarity import Words, jaccard, stem

LEAST_OVERLAP = 0.30

_MISSING_MODULE = re.compile(r"(?:No module named|[Cc]ould not import) ['\"]([\w.]+)['\"]")
_PATH = re.compile(r"[/\\]|\.(?:py|go|js|ts|java|rb|rs|cs|php|c|cc|cpp)\b")
_ABSOLUTE = re.compile(r"[/~]|[A-Za-z]:")
_PLACE = re.compile(r":\d+:?$")
_TOKEN = re.compile(r"\b[A-Z]{2,12}-\d+\b|\w+")
_QUOTED = re.compile(r"(?<!\w)(['\"`])([^'\"`]{1,80})\1(?!\w)")
_PLATFORM = re.compile(
    r"\b(?:windows|win32|linux|macos|osx|darwin|unix|posix|cpython|pypy)\b", re.I
)
_WANTS = re.compile(r"\b(?:only|specific|require[sd]?|needs?)\b", re.I)
_BOILERPLATE = frozenset(
    """
    a absent an and any are as at available be because been being but by can cannot collection
    condition could currently dependency disabled do does doesn don due error exception failed
    failure for found from has have here if ignored import importable imported in install installed
    is isn it its library missing module must named need needed needs no not now of on only optional
    or package present reason require required requires run running runs s see set setup since skip
    skipped skipping skips so t test tests that the these this to unable unavailable unless was were
    when with without yet
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Sense:
    words: Words
    names: Words
    """Those of its words that are quoted, or spelt like a name."""

    def likeness(self, other: "Sense") -> float:
        """The overlap of the two, or 0 where they seem to be about different things."""
        if not (self.names <= other.words and other.names <= self.words):
            return 0.0
        # One sentence with another word in the gap: "needs redis server", "needs mysql server".
        if len(self.words - other.words) == len(other.words - self.words) == 1:
            return 0.0
        overlap = jaccard(self.words, other.words)
        return overlap if overlap >= LEAST_OVERLAP else 0.0


def missing_module(reason: str) -> str | None:
    """The module whose absence a Python test gives as its reason."""
    found = _MISSING_MODULE.findall(reason)
    return found[-1] if found else None


def read_reason(reason: str) -> Sense:
    if module := missing_module(reason):
        name = frozenset([stem(module.lower())])
        return Sense(name, name)
    chunks = reason.split()
    text = " ".join(chunk for chunk in chunks if not _PATH.search(chunk))
    tokens = _TOKEN.findall(text)
    # A sentence's first capital does not make a name.
    capitals = [t for at, t in enumerate(tokens) if any(map(str.isupper, t if at else t[1:]))]
    names = _telling(capitals) | _quoted_names(reason)
    # "Windows only" and "fails on Windows" are opposite causes.
    if _PLATFORM.search(text) and _WANTS.search(text):
        names |= {"wanted"}
    # In "needs /dev/kvm", the path is all that there is.
    paths = frozenset(chunk for chunk in chunks if _PATH.search(chunk) and not _PLACE.search(chunk))
    return Sense(_telling(tokens) | names or paths, names)


def _quoted_names(reason: str) -> Words:
    """`'@shop/cart'` is a name, though it looks like a path. `'/tmp/x1'` differs in every run."""
    quoted = [inside for _, inside in _QUOTED.findall(reason) if not _ABSOLUTE.match(inside)]
    plain = " ".join(inside for inside in quoted if not _PATH.search(inside))
    return _telling(_TOKEN.findall(plain)).union(filter(_PATH.search, quoted))


def _telling(tokens: list[str]) -> Words:
    lowered = (token.lower().strip("_") for token in tokens)
    return frozenset(
        stem(word)
        for word in lowered
        if word and word not in _BOILERPLATE and not word[0].isdigit()
    )
