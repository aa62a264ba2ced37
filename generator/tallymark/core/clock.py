"""The one place that reads the time."""

import os
from datetime import UTC, datetime

from tallymark.core.errors import UsageError


def now() -> datetime:
    """The present in UTC, to the second, or the moment that `SOURCE_DATE_EPOCH` sets."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return datetime.now(UTC).replace(microsecond=0)
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError):
        raise UsageError(
            f"SOURCE_DATE_EPOCH is {epoch!r}", remedy="Set it to whole seconds since 1970."
        ) from None
