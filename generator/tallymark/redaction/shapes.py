"""Tokens and keys that their own form gives away."""

import re
from collections.abc import Iterator
from functools import cache

# What detect-secrets lacks, and the prefixes that give away even a token that was cut short.
_OWN = (
    r"gh[pousr]_[A-Za-z0-9]{8}",
    r"github_pat_[0-9]{2}[A-Za-z0-9]{6}",
    r"[rs]k_(?:live|test)_(?=[a-z]*+[A-Z0-9])[A-Za-z0-9]{10}|whsec_[A-Za-z0-9]{20}",
    r"(?:xox[abeoprs]|xapp)-[0-9]+-[A-Za-z0-9]",
    r"sk-(?:ant-[a-z]+[0-9]{2}-|(?:proj|svcacct|admin|or-v1)-(?=[\w-]{32})|[A-Za-z0-9]{32})",
    r"lin_(?:api|oauth)_[A-Za-z0-9]{16}|AT[AC]TT3[\w=-]{20,}",
    r"AIza[\w-]{30}|GOCSPX-[\w-]{20}|ya29\.[\w.-]{20,}[\w-]",
    r"(?:npm|hf|gsk|dop_v1|shpat|shpss|ntn|glsa)_[A-Za-z0-9]{32}",
    r"(?:dckr_pat_|hvs\.|sntrys_|AGE-SECRET-KEY-1)[\w-]{20}",
    r"(?<=hooks\.slack\.com/services/)T\w+/B\w+/\w",
    r"(?<=/api/webhooks/)[0-9]{17,20}/[\w-]{30}",
)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s>]|\\[nr]|[\w-]+: [\w,-]+)*+"
    r"([A-Za-z0-9+/=]{16,}+(?:(?:[\s>]|\\[nr])++[A-Za-z0-9+/=]{16,}+)*+"
    r"(?:(?:[\s>]|\\[nr]|[A-Za-z0-9+/=]){1,40}(?=-----END))?)"
)
# Every token that is left to detect-secrets has a capital in a long word.
_LONG_WORD = re.compile(r"[A-Z](?:[\w.-]{15}|(?<=[\w-]{16}))", re.ASCII)


def shaped_secrets(text: str) -> Iterator[tuple[int, int]]:
    """The span of each token and private key."""
    yield from (found.span(1) for found in _PRIVATE_KEY.finditer(text))
    yield from (found.span() for found in _own_rules().finditer(text))
    if _LONG_WORD.search(text):
        yield from (found.span() for found in _library_rules().finditer(text))


@cache
def _own_rules() -> re.Pattern[str]:
    return _whole_words(*_OWN)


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
    return _whole_words(*(rule.pattern for rule in rules))


def _whole_words(*rules: str) -> re.Pattern[str]:
    """A rule may know only how a token begins, so a match runs on to the end of the word."""
    return re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(rules)})[\w-]*", re.ASCII)
