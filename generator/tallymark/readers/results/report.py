"""What a reader makes of one file, before its records become cases."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime

from tallymark.evidence.cases import Status

CITING_PROPERTIES = frozenset({"req", "requirement", "requirements", "covers", "verifies", "issue"})

_WORDS: dict[Status, str] = {
    "pass": "pass passed success successful ok run completed passedbutrunaborted",
    "fail": "fail failed failure error errored broken panicked timeout timedout",
    "known-fail": "xfail xfailed expectedfailure",
    "blocked": "skip skipped disabled ignored suppressed blocked notrunnable",
    "flaky": "flaky",
    "unoracled": "pending todo undefined",
    "open": "notrun untested notexecuted",
}
_STATUSES = {word: status for status, words in _WORDS.items() for word in words.split()}


class NotResultsError(Exception):
    """The file is sound, but holds something other than test results."""


@dataclass(slots=True)
class Outcome:
    """One test in one file."""

    suite: str
    name: str
    """With the groups between the suite and the test: `TestB::test_c`. Empty for an outcome of the
    suite itself."""
    status: Status
    reason: str = ""
    declared: tuple[str, ...] = ()
    """The values of the properties that cite."""
    tags: tuple[str, ...] = ()
    context: str = ""
    """Orders tests of one name, so that each keeps its number when their statuses change."""
    seconds: float | None = None
    variant: str = ""
    """The browser, project or host, which the title gives where it tells namesakes apart."""
    errored: bool = False
    """It is blocked because its set-up, import or build failed, and was not skipped."""


@dataclass(frozen=True, slots=True)
class ParsedResults:
    format: str
    outcomes: list[Outcome]
    time: dt.datetime | None = None
    """Naive where the file gives no time zone."""
    commit: str | None = None
    notes: tuple[str, ...] = ()
    interrupted: str = ""
    """How the file shows that the run ended before its tests did."""

    def with_interruption(self) -> list[Outcome]:
        """The outcomes, and one for an interruption that none of them shows."""
        if not self.interrupted or any(
            outcome.status in ("open", "inconclusive") for outcome in self.outcomes
        ):
            return self.outcomes
        return [*self.outcomes, Outcome("", "", "inconclusive", self.interrupted)]


def status_of(word: str) -> Status:
    """What a runner means by a word. One that is not known is never a pass."""
    return _STATUSES.get("".join(filter(str.isalpha, word.lower())), "inconclusive")


def declared_by(properties: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """What names and values cite. A bare number under `issue` is one of GitHub's."""
    return tuple(
        f"#{part}" if name.lower() == "issue" and part.isdigit() else part
        for name, value in properties
        if name.lower() in CITING_PROPERTIES
        for part in filter(None, map(str.strip, value.split(",")))
    )


def last_attempt(attempts: Sequence[Outcome]) -> Outcome:
    """One outcome for the attempts at a test. Neither a later pass nor a skip undoes a failure."""
    last = attempts[-1]
    failure = next((attempt for attempt in attempts if attempt.status == "fail"), None)
    if failure is None or last.status == "fail":
        return last
    return (
        replace(last, status="flaky", reason=failure.reason) if last.status == "pass" else failure
    )


def seconds_of(value: object, per_second: int = 1) -> float | None:
    """A duration, or None for what is not one."""
    try:
        seconds = float(value) / per_second if isinstance(value, str | int | float) else -1
    except (ValueError, OverflowError):
        return None
    return seconds if 0 <= seconds < 1e9 else None


def total_seconds(values: Iterable[object], per_second: int = 1) -> float | None:
    known = [each for value in values if (each := seconds_of(value, per_second)) is not None]
    return sum(known) if known else None


def epoch_stamp(epoch: object) -> str:
    """Seconds or milliseconds since 1970, as a time for `latest_time`."""
    if not isinstance(epoch, int | float) or not 0 < epoch < 1e13:
        return ""
    return dt.datetime.fromtimestamp(epoch / 1000 if epoch > 1e10 else epoch, dt.UTC).isoformat()


def latest_time(stamps: Iterable[str]) -> dt.datetime | None:
    """The last of the times that can be read. Runners write year 1 or 1970 for "not known"."""
    times = (time for stamp in stamps if (time := _time(stamp)) and 1990 < time.year < 3000)
    return max(times, key=lambda time: time.replace(tzinfo=time.tzinfo or dt.UTC), default=None)


def _time(stamp: str) -> dt.datetime | None:
    for parse in (dt.datetime.fromisoformat, parsedate_to_datetime):
        try:
            return parse(stamp.strip()).replace(microsecond=0)
        except (ValueError, OverflowError, IndexError):
            continue
    return None
