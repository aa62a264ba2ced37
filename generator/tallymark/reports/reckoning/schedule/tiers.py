"""How large a job is, and how long one of that size takes."""

import math
import statistics
from collections.abc import Mapping, Sequence

from tallymark.core.wording import counted
from tallymark.reports.reckoning.model.schedule import TIER_NAMES, Tier, TierName

# Not our measurements: they were published with Fledgeling's reckon.
DEFAULT_TIERS: dict[TierName, Tier] = {
    "S": Tier(low=3, median=8, high=25),
    "M": Tier(low=7, median=15, high=56),
    "L": Tier(low=14, median=25, high=68),
    "XL": Tier(low=25, median=45, high=155),
}
LEAST_CARDS = 20
_LEAST_CARDS_A_TIER = 3

_SIZE_WORDS: dict[str, TierName] = {
    **{name.lower(): name for name in TIER_NAMES},
    "xs": "S",
    "tiny": "S",
    "small": "S",
    "medium": "M",
    "large": "L",
    "xxl": "XL",
    "xlarge": "XL",
    "extra": "XL",
    "huge": "XL",
}


def tier_of_points(points: float) -> TierName:
    return "S" if points <= 1 else "M" if points <= 3 else "L" if points <= 5 else "XL"


def declared_tier(size: str) -> TierName | None:
    """The tier of `L`, `small` or `5 points`. A size in any other unit gives none."""
    word, _, unit = size.strip().lower().replace("x-", "x").partition(" ")
    if word in _SIZE_WORDS:
        return _SIZE_WORDS[word]
    is_points = word.replace(".", "", 1).isdecimal() and unit in ("", "point", "points", "pts")
    return tier_of_points(float(word)) if is_points else None


def size_job(size: str, reach: int, *, is_cause: bool) -> tuple[TierName, str]:
    """A job's tier and why it has it. `reach` is how many other rows it settles."""
    if declared := declared_tier(size):
        return declared, f"It declares the size {size}."
    start, steps, what = (0, (10, 100), "A cause") if is_cause else (1, (5, 20), "A job")
    passed = [step for step in steps if reach >= step]
    tier = TIER_NAMES[start + len(passed)]
    if not passed:
        return tier, f"{what} starts at {tier}."
    reaches = counted(reach, "row")
    return (
        tier,
        f"{what} starts at {TIER_NAMES[start]}; it reaches {reaches} ({passed[-1]} or more).",
    )


def choose_tiers(
    own: Mapping[TierName, Tier], cards: Sequence[tuple[float, float]]
) -> dict[TierName, Tier]:
    """The team's own, else the times of its finished cards (points, minutes), else the defaults."""
    return DEFAULT_TIERS | (_calibrated(cards) if len(cards) >= LEAST_CARDS else {}) | dict(own)


def _calibrated(cards: Sequence[tuple[float, float]]) -> dict[TierName, Tier]:
    tiers = {}
    for name in TIER_NAMES:
        minutes = [taken for points, taken in cards if tier_of_points(points) == name]
        if len(minutes) >= _LEAST_CARDS_A_TIER:
            deciles = statistics.quantiles(minutes, n=10, method="inclusive")
            low, median, high = (max(1, math.ceil(round(deciles[at], 6))) for at in (0, 4, 8))
            tiers[name] = Tier(
                low=low, median=median, high=high, source="boards", cards=len(minutes)
            )
    return tiers
