"""The table of languages."""

from tallymark.readers.source.languages import (
    csharp,
    go,
    java,
    javascript,
    kotlin,
    python,
    ruby,
    rust,
)
from tallymark.readers.source.rules import Rules

LANGUAGES = (
    python.RULES,
    javascript.RULES,
    go.RULES,
    java.RULES,
    kotlin.RULES,
    csharp.RULES,
    rust.RULES,
    ruby.RULES,
)
_BY_SUFFIX = {suffix: rules for rules in LANGUAGES for suffix in rules.grammars}


def rules_for(path: str) -> Rules | None:
    return _BY_SUFFIX.get(path[path.rfind(".") :])
