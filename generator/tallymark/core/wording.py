"""Small pieces of English that every report needs."""

import unicodedata
from collections.abc import Iterable, Sequence

_WORDS_ONLY = bytes(n if bytes([n]).isalnum() else ord(" ") for n in range(256)).lower()


def counted(number: float, noun: str, plural: str | None = None) -> str:
    """`1 case`, `1,200 cases`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], most: int | None = None) -> str:
    """`a, b and c`, or `a, b and 5 more` past `most`."""
    shown = list(words)
    if most is not None and len(shown) > most:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def shortened(text: str, most: int) -> str:
    """The text on one line of at most `most` characters."""
    line = " ".join(text.split(maxsplit=most)[:most])
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def slug(text: str, most: int = 40) -> str:
    """Lower-case ASCII words joined by hyphens; empty where the text has none."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore")
    joined = b"-".join(plain.translate(_WORDS_ONLY).split()).decode()
    return joined if len(joined) <= most else joined[: most + 1].rsplit("-", 1)[0][:most]


def runs_of(numbers: Iterable[int]) -> list[list[int]]:
    """Cut wherever a number does not follow the one before, so that each run can be a range."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs
