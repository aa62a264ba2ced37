"""Tokens and keys that their own form gives away."""

import re
from collections.abc import Iterator
from functools import cache

# How a token begins, and what follows. These are the kinds that detect-secrets lacks, and those
# that are known even when a test runner has cut them short.
_PREFIXED = {
    "ghp_ gho_ ghu_ ghs_ ghr_": r"[A-Za-z0-9]{8}",
    "github_pat_": r"[0-9]{2}[A-Za-z0-9]{6}",
    "sk_live_ rk_live_ sk_test_ whsec_": r"(?=[a-z]*+[A-Z0-9])[A-Za-z0-9]{10}",
    "xox": r"[abeoprs]-[0-9]+-\w",
    "xapp-": r"[0-9]+-\w",
    "sk-": r"ant-[a-z]+[0-9]{2}-[\w-]|(?:proj|svcacct|admin|or-v1)-[\w-]{32}|[A-Za-z0-9]{32}",
    "lin_api_ lin_oauth_": r"[A-Za-z0-9]{16}",
    "ATATT3": r"[\w=-]{20,}",
    "AIza GOCSPX- dckr_pat_ AGE-SECRET-KEY-1": r"[\w-]{20}",
    "ya29.": r"[\w.-]{20,}\w",
    "npm_ hf_ gsk_ dop_v1_ shpat_": r"[A-Za-z0-9]{32}",
    "hooks.slack.com/services/": r"T\w+/B\w+/\w",
    "discord.com/api/webhooks/": r"[0-9]+/[\w-]{30}",
}
_AFTER = {prefix: rest for prefixes, rest in _PREFIXED.items() for prefix in prefixes.split()}
# A rule may know only how a token begins, so a match runs on to the end of the word.
_REST = r"[\w-]*"
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s>]|\\[nr]|[\w-]+: [\w,-]+)*+"
    r"([A-Za-z0-9+/=]{16,}+(?:(?:[\s>]|\\[nr])++[A-Za-z0-9+/=]{16,}+)*+"
    r"(?:(?:[\s>]|\\[nr]|[A-Za-z0-9+/=]){1,40}(?=-----END))?)"
)
# Every token that is left to detect-secrets is a long word with a capital in it.
# Its rule for JSON Web Tokens is quadratic, hence the upper bound.
_LONG_WORD = re.compile(r"[\w.:=-]{20,16000}", re.ASCII)
# Each of those holds one of these, so most texts are spared the search and the library's import.
_LIBRARY_SIGNS = "A3T ABIA ACCA AKIA ASIA GR1348941 SG. eyJ pypi-Ag sq0csp- T3BlbkFJ".split()  # noqa: SIM905
_LIBRARY_SHAPES = re.compile(r"gl[a-z]{2,5}-[\w-]{20}"), re.compile(r":(?<=\d{8}:)[\w-]{35}")


def shaped_secrets(text: str) -> Iterator[tuple[int, int]]:
    """The span of each token and private key."""
    yield from (found.span(1) for found in _PRIVATE_KEY.finditer(text))
    for prefix in [prefix for prefix in _AFTER if prefix in text]:
        yield from (found.span() for found in _prefixed(prefix).finditer(text))
    signs = [sign for sign in _LIBRARY_SIGNS if sign in text]
    shapes = [shape for shape in _LIBRARY_SHAPES if shape.search(text)]
    for long in _LONG_WORD.finditer(text) if signs or shapes else ():
        if (word := long[0]) != word.lower() and (
            any(sign in word for sign in signs) or any(shape.search(word) for shape in shapes)
        ):
            yield from (found.span() for found in _library_rules().finditer(text, *long.span()))


@cache
def _library_rules() -> re.Pattern[str]:
    """Its rules that go by entropy or by a capital or two are left out: they take test names."""
    # Imported late, since it costs a tenth of a second.
    from detect_secrets.plugins.aws import AWSKeyDetector
    from detect_secrets.plugins.gitlab_token import GitLabTokenDetector
    from detect_secrets.plugins.jwt import JwtTokenDetector
    from detect_secrets.plugins.openai import OpenAIDetector
    from detect_secrets.plugins.pypi_token import PypiTokenDetector
    from detect_secrets.plugins.sendgrid import SendGridDetector
    from detect_secrets.plugins.square_oauth import SquareOAuthDetector
    from detect_secrets.plugins.telegram_token import TelegramBotTokenDetector

    rules = (
        AWSKeyDetector.denylist[0],  # The other is for a labelled key, and takes the label too.
        *GitLabTokenDetector.denylist,
        *JwtTokenDetector.denylist,
        *OpenAIDetector.denylist,
        *PypiTokenDetector.denylist,
        *SendGridDetector.denylist,
        *SquareOAuthDetector.denylist,
        *TelegramBotTokenDetector.denylist,
    )
    either = "|".join(rule.pattern for rule in rules)
    return re.compile(rf"(?<![A-Za-z0-9])(?:{either}){_REST}", re.ASCII)


@cache
def _prefixed(prefix: str) -> re.Pattern[str]:
    """Looking behind only once the prefix is found is many times quicker."""
    start = re.escape(prefix)
    return re.compile(rf"{start}(?<![A-Za-z0-9]{start})(?:{_AFTER[prefix]}){_REST}", re.ASCII)
