"""The failures of a tracker that a caller can do something about."""

from tallymark.core.errors import ServiceError


class NotFoundError(ServiceError):
    """There is no such thing, or the token may not see it."""


class DeniedError(ServiceError):
    """The token is good, but may not do this."""


class NoAnswerError(ServiceError):
    """A time-out or a server's fault. A write may or may not have gone through."""


def cut_short(service: str, why: str) -> ServiceError:
    return ServiceError(
        f"{service} gave only part of a list: {why}",
        remedy="None of it was used, since a part would mislead. Try again.",
    )


def unexpected(service: str, what: str) -> ServiceError:
    return ServiceError(
        f"{service} answered with {what}", remedy="Check that its address is that of its API."
    )
