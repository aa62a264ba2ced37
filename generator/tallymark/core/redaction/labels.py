"""Secrets that the words before them give away: in URLs, connection strings, headers and flags."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tallymark.core.redaction.values import is_opaque, is_stand_in

_QUOTE = r"""\\?["']"""
_QUOTED = rf"""b?{_QUOTE}(?P<quoted>[^"'\\\n\0]{{1,4000}}+)"""
_BARE = r"""(?P<bare>[^\s"'`\\&;,\0]{1,4000}+)"""
_VALUE = rf"(?:{_QUOTED}|{_BARE})"
_IS = rf"(?:{_QUOTE})?\]?[ \t]{{0,3}}(?:=>|[:=](?![:=])|%3d)[ \t]{{0,3}}\[?"
_PASSWORD = "p(?:ass(?:word|wd|phrase)|wd)"
_KEY = "(?:api|access|account|secret|private|signing|subscription|encryption|master|license)"
_SCHEME = "(?:bearer|basic|token|bot|apikey|negotiate)"
_COOKIE = r"""[\w.-]{1,100}=[^\s"'\\;\0]*+"""
_CODE = re.compile(r"[A-Za-z_][\w.]*[(\[].*|[a-z_]+(?:\.[A-Za-z_]+)+|https?://.*")
_OPENER = {")": "(", "]": "[", "}": "{", ">": "<"}


def _is_no_code(value: str) -> bool:
    return not _CODE.fullmatch(value)


def _is_no_word(value: str) -> bool:
    return len(value) >= 6 and _is_no_code(value) and (is_opaque(value) or _has_digit(value))


def _is_key(value: str) -> bool:
    return _is_no_code(value) and (is_opaque(value) or (len(value) >= 12 and _has_digit(value)))


def _is_long(value: str) -> bool:
    return len(value) >= 8


def _has_digit(value: str) -> bool:
    return any(map(str.isdigit, value))


@dataclass(frozen=True)
class _Rule:
    signs: tuple[str, ...]
    """A match holds one of these, which are much quicker to look for than the pattern."""
    pattern: str
    """For text in lower case. Its group `quoted` or `bare` is the value."""
    bare: Callable[[str], bool]
    quoted: Callable[[str], bool] = _is_long


_RULES = (
    # With `=` and no space it is a connection string, where even a plain word is the password.
    _Rule(("pass", "pwd"), rf"{_PASSWORD}=(?!=){_VALUE}", _is_no_code, bool),
    _Rule(
        ("pass", "pwd"),
        rf"; ?{_PASSWORD}=(?P<bare>\{{[^}}\n\0]{{1,200}}\}}|[^;=\n\0]{{1,60}});",
        _is_no_code,
    ),
    _Rule(
        ("pass", "pwd"), rf"{_PASSWORD}{_IS}{_VALUE}", _is_no_word, lambda value: " " not in value
    ),
    # `PublicKeyToken` is a part of the name of every .NET assembly.
    _Rule(("token",), rf"token(?<!publickeytoken){_IS}{_VALUE}", _is_key, _is_key),
    _Rule(("secret",), rf"secret(?:_key_base)?{_IS}{_VALUE}", _is_key, _is_key),
    _Rule(("key",), rf"{_KEY}[_ -]?key{_IS}{_VALUE}", _is_key, _is_key),
    _Rule(
        ("=",),
        rf"[?&](?:amp;)?(?:[\w-]{{0,30}}(?:token|secret|api[_-]?key|signature)|pass|auth)={_BARE}",
        _is_long,
    ),
    _Rule(("=",), rf"[?&](?:amp;)?(?:key|sig|code|jwt|session(?:_?id)?)={_BARE}", is_opaque),
    _Rule(("--",), rf"--(?:password|token|secret|api-key) {_VALUE}", _is_no_word),
    _Rule(
        ("curl ",), rf"curl [^\n\0]{{0,200}}?(?:-u|--user) ['\"]?[^\s:\0]{{1,100}}:{_BARE}", bool
    ),
    _Rule(
        ("authorization",),
        rf"authorization{_IS}(?:b?{_QUOTE})?(?:{_SCHEME} +)?{_BARE}",
        _is_key,
    ),
    _Rule(("bearer",), r"bearer(?: |%20)(?P<bare>[\w.~+/-]++=*+)(?![*<\w])", _is_key),
    _Rule(
        ("cookie",),
        rf"cookie{_IS}(?:b?{_QUOTE})?(?P<bare>{_COOKIE}(?:; ?{_COOKIE})*)",
        lambda cookies: any(_is_key(part.partition("=")[2]) for part in cookies.split(";")),
    ),
    # The forms of Go's MySQL driver and of Oracle's, which have no `://`.
    _Rule(("@tcp(", "@unix("), r":(?P<bare>[^\s:\0]{1,200})@(?:tcp|unix)\(", bool),
    _Rule(("jdbc:oracle",), r"jdbc:oracle:\w+:\w+/(?P<bare>[^\s@\0]{1,200})@", bool),
    # A password may hold a slash, but `host:8080/a@b` and `C:/a/@b` hold no password.
    _Rule(
        ("@",),
        r"://[^\s:/@\"'\0]{0,200}:(?![0-9]*[/?#]|[]$<{])(?P<bare>[^\s@\"'\0]{1,200}+)(?<!/)@",
        bool,
    ),
)
_SIGNS = {sign for rule in _RULES for sign in rule.signs}


def labelled_secrets(text: str) -> Iterator[tuple[int, int]]:
    """The span of each value whose label says that it is secret."""
    lower = text.replace("İ", "i").lower()  # That one letter would grow, and move every span.
    if not (signs := {sign for sign in _SIGNS if sign in lower}):
        return
    for rule in _RULES:
        if not signs.isdisjoint(rule.signs):
            for found in re.finditer(rule.pattern, lower):
                is_quoted = found.lastgroup == "quoted"
                start, end = found.span(found.lastgroup or 0)
                value = text[start:end] if is_quoted else _without_closers(text[start:end])
                if not is_stand_in(value) and (rule.quoted if is_quoted else rule.bare)(value):
                    yield start, start + len(value)


def _without_closers(value: str) -> str:
    """Leaves the sentence its full stop, and `test[password=x]` its bracket."""
    while value and (
        value[-1] in ".:" or value.count(_OPENER.get(value[-1], value[-1])) < value.count(value[-1])
    ):
        value = value[:-1]
    return value
