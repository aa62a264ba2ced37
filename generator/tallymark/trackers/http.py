"""The one way to a tracker. It waits when told to, and talks to no address but the tracker's."""

import ipaddress
import re
import weakref
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from time import sleep, time
from typing import Any
from urllib.parse import quote

import httpx

from tallymark import __version__
from tallymark.core.errors import ServiceError, UsageError
from tallymark.core.loose_json import object_of, texts_of
from tallymark.core.redaction.scrubber import scrub
from tallymark.core.wording import shortened
from tallymark.trackers.failures import DeniedError, NoAnswerError, NotFoundError, unexpected

_PAUSES_BEFORE_RETRY = (1, 4)
_WAIT_WHEN_NOT_TOLD = 60
_MOST_REDIRECTS = 5


@dataclass(frozen=True)
class Access:
    url: str
    token: str = field(repr=False)
    timeout: float
    patience: float
    """The most seconds that one request may spend waiting to be tried again."""


class Http:
    """A subclass tells how its service says that it throttles, and that it refuses."""

    service: str
    token_variable: str

    def __init__(self, access: Access, authorization: str, **headers: str) -> None:
        if not re.fullmatch(r"[ -~]+", authorization):
            raise ServiceError(f"{self.token_variable} holds characters that no token has")
        self.base = self._checked(access.url)
        self._patience = access.patience
        self._secrets = (authorization.rpartition(" ")[2], access.token)
        self._client = httpx.Client(
            headers={
                "Accept": "application/json",
                "Authorization": authorization,
                "User-Agent": f"tallymark/{__version__}",
            }
            | headers,
            timeout=access.timeout,
            verify=self.base.scheme == "https",  # Certificates are slow to load, and http has none.
            trust_env=not _is_loopback(self.base.host),  # A proxy cannot reach this machine.
        )
        weakref.finalize(self, self._client.close)

    def address(self, path: str, **query: str | int) -> httpx.URL:
        place = quote(self.base.path.rstrip("/") + path, errors="replace")
        return self.base.copy_with(path=place, params=query)

    def send(
        self, method: str, url: httpx.URL, body: Any = None, *, repeatable: bool = True
    ) -> httpx.Response:
        """A request that is not `repeatable` is sent again only when it is known to be refused."""
        pauses = iter(_PAUSES_BEFORE_RETRY if repeatable else ())
        patience = self._patience
        while True:
            try:
                response = self._exchange(method, url, body)
            except NoAnswerError:
                wait: float | None = next(pauses, None)
                if wait is None or wait > patience:
                    raise
            else:
                if not self.is_throttled(response):
                    self.check(response)
                    return response
                wait = max(1, self._wait_asked(response))
                if wait > patience:
                    raise ServiceError(
                        f"{self.service} is throttling requests, for {wait:,.0f} more seconds",
                        remedy="Try again then, or raise the setting `tracker_patience`.",
                    )
            patience -= wait
            sleep(wait)

    def json(self, response: httpx.Response) -> Any:
        if (value := body_of(response)) is None:
            raise unexpected(self.service, "something that is not whole JSON")
        return value

    def follow(self, response: httpx.Response, link: str) -> httpx.URL:
        """Where a redirect or a next-page link leads, if that is still the tracker."""
        try:
            url = response.url.join(link)
        except (httpx.InvalidURL, ValueError):
            raise unexpected(self.service, "a link that is no address") from None
        if (url.scheme, url.netloc) != (self.base.scheme, self.base.netloc):
            place = self.quoted(f"{url.scheme}://{url.netloc.decode()}")
            raise ServiceError(
                f"{self.service} pointed to {place}, which is not its address and was sent nothing",
                remedy="If the service has moved there, change its address in the settings.",
            )
        return url.copy_with(userinfo=b"")

    def is_throttled(self, response: httpx.Response) -> bool:
        return response.status_code == 429

    def quota_returns(self, response: httpx.Response) -> float | None:
        """When a quota that is used up is filled again, in seconds since 1970."""
        return None

    def check(self, response: httpx.Response) -> None:
        """Raises what the answer amounts to, unless it is a success."""
        if response.is_success:
            return
        if response.status_code == 401:
            raise self.bad_token()
        failure = {403: DeniedError, 404: NotFoundError, 410: NotFoundError}
        raise failure.get(response.status_code, ServiceError)(
            self.told(response), remedy=f"Check the name, and what {self.token_variable} may do."
        )

    def bad_token(self) -> ServiceError:
        return ServiceError(
            f"{self.service} refused the token, which may have expired",
            remedy=f"Set {self.token_variable} to a new one.",
        )

    def told(self, response: httpx.Response) -> str:
        body = object_of(body_of(response))
        words = texts_of(body.get("message") or body.get("errorMessages") or body.get("errors"))
        said = f": {self.quoted(' '.join(words))}" if words else ""
        path = self.quoted(response.url.path)
        return f"{self.service} answered {response.status_code} for {path}{said}"

    def quoted(self, words: str) -> str:
        """The service's own words, fit for a message: a server may echo the token."""
        for secret in self._secrets:
            words = words.replace(secret, "[token]")
        return shortened(scrub(words), 200)

    def _exchange(self, method: str, url: httpx.URL, body: Any) -> httpx.Response:
        for _ in range(_MOST_REDIRECTS):
            try:
                response = self._client.request(method, url, json=body)
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                why = self.quoted(str(error)) or type(error).__name__
                raise NoAnswerError(
                    f"{self.service} did not answer at {self.base.netloc.decode()}: {why}",
                    remedy="Check the network and the address, and try again.",
                ) from None
            if response.is_server_error:
                raise NoAnswerError(self.told(response), remedy="Try again later.")
            if not response.has_redirect_location:
                return response
            url = self.follow(response, response.headers["location"])
            if response.status_code == 303:  # The write was done, and this is its result.
                method, body = "GET", None
        raise unexpected(self.service, "redirects that do not end")

    def _wait_asked(self, response: httpx.Response) -> float:
        after = response.headers.get("retry-after", "")
        if (seconds := number_in(response, "retry-after")) is not None:
            return seconds
        with suppress(ValueError, OverflowError):
            return parsedate_to_datetime(after).timestamp() - time()
        moment = self.quota_returns(response)
        return _WAIT_WHEN_NOT_TOLD if moment is None else moment - time() + 1

    def _checked(self, address: str) -> httpx.URL:
        with suppress(httpx.InvalidURL, ValueError):
            url = httpx.URL(address)
            private = url.scheme == "https" or (url.scheme == "http" and _is_loopback(url.host))
            if private and url.host and not url.userinfo:
                return url
        raise UsageError(
            f"the address of {self.service} must begin with https:// and hold no password",
            remedy=f"Mend the address. The token belongs in {self.token_variable}.",
        )


def body_of(response: httpx.Response) -> Any:
    """The parsed JSON, or None."""
    try:
        return response.json()
    except (ValueError, RecursionError):
        return None


def number_in(response: httpx.Response, header: str) -> float | None:
    found = re.fullmatch(r"[0-9]{1,15}(?:\.[0-9]+)?", response.headers.get(header, ""))
    return float(found[0]) if found else None


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
