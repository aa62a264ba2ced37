"""Tells a value that may be a secret from one that only stands for a secret."""

import re

MARK = "redacted_"

_STAND_IN_WORDS = """
    a access admin api auth bad bar basic bearer change changeme client correct db default dev dummy
    empty env example expired fake false foo here hidden invalid key local masked me minioadmin
    missing mock my mysql new nil no none not null old pass passwd password placeholder postgres
    pwd redacted required root sample secret set some str string test testing the token true
    undefined user valid value wrong yes your
"""
_STAND_IN = re.compile(
    rf"(?:(?:{'|'.join(_STAND_IN_WORDS.split())})[ _.-]?){{1,6}}|[x*.…_#?-]*|{MARK}[0-9a-f]*"
    # A variable, a template's slot, a file, or what is masked already.
    r"|\$[a-z_]+|\$[{(].*|\{\w*\}|[<\[].*[]>]|<[a-z]+|\{\{.*|%[(\w]+[)%]?s?|[~.]*/[a-z_.-]+(?:/[\w.-]*)*"
    r"|.{0,4}\*{3,}.{0,4}",
    re.IGNORECASE,
)
_WORDS = re.compile(
    r"_?(?:(?:[A-Z]?[a-z]{2,20}+|[A-Z]{2,20}+|a_|[0-9]{1,3}+(?![0-9]))[ _./:-]*+)++…?"
)


def is_stand_in(value: str) -> bool:
    """Such as `$TOKEN`, `<password>`, `****` or `test-secret`."""
    return _STAND_IN.fullmatch(value) is not None


def is_opaque(value: str) -> bool:
    """Long enough for a key, and no phrase or name such as `END_OF_FILE` or `user.token`."""
    is_phrase = _WORDS.fullmatch(value) and (value.isalpha() or not value.isalnum())
    return len(value) >= 8 and not is_phrase and not value.isdigit()
