"""A client for GitHub's REST API that waits within bounds and keeps its token to one host.

It rests on `requests` and `tenacity`. The GitHub libraries wait for a rate limit without bound,
and resend a POST after a server error, which can post a comment twice.
"""

import ipaddress
import re
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

import requests
import tenacity
from pydantic import TypeAdapter, ValidationError

from autotest.errors import CheckError
from autotest.wording import printable
from reports.github_token import redacted

TIMEOUT_SECONDS = 30
_ATTEMPTS = 6
_MOST_REDIRECTS = 5
_MOST_PAGES = 100
_UNSTATED_LIMIT_SECONDS = 60
_MESSAGE_SHOWN = 300
_HEADERS = {
    "Accept": "application/vnd.github+json",
    "User-Agent": "flowcheck",
    "X-GitHub-Api-Version": "2022-11-28",
}
_backoff = tenacity.wait_exponential()

T = TypeVar("T")


class Refused(CheckError):
    """GitHub said no, and would say so again."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Transient(Exception):
    """A failure that may pass. The request may have taken effect all the same."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class GitHub:
    """One token's requests to one API. All their waits together last at most `patience` seconds."""

    def __init__(self, api: str, token: str, patience: float, say: Callable[[str], None]) -> None:
        if not re.fullmatch(r"[!-~]+", token):
            raise CheckError("the GitHub token holds a space, or a character that no token has")
        _require_safe(api)
        self._api = api.rstrip("/")
        self._token = token
        self._patience = patience
        self._say = say

    def redacted(self, text: str) -> str:
        return redacted(text, self._token)

    def get(self, path: str, shape: type[T]) -> T:
        return parsed(self.request("GET", path), shape)

    def listed(self, path: str, shape: type[list[T]], **query: str) -> Iterator[T]:
        """The items of every page."""
        response = self.request("GET", path, params={**query, "per_page": 100})
        for _ in range(_MOST_PAGES):
            yield from parsed(response, shape)
            if "next" not in response.links:
                return
            response = self.request("GET", urljoin(response.url, response.links["next"]["url"]))
        raise CheckError(f"{path} has more than the limit of {_MOST_PAGES} pages")

    def request(self, method: str, path: str, **content: Any) -> requests.Response:
        """Send a request that is safe to repeat, until it is answered."""
        return self.persist(lambda: self.send(method, path, **content))

    def persist(self, action: Callable[[], T]) -> T:
        """Repeat an action for as long as it fails in a way that may pass."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Transient),
            wait=_wait,
            stop=self._is_hopeless,
            before_sleep=self._announce,
            sleep=time.sleep,
            retry_error_callback=_give_up,
        )
        return retrying(action)

    def send(self, method: str, path: str, **content: Any) -> requests.Response:
        """Send a request once. A renamed repository redirects, and the method must survive that."""
        url = self._api + path if path.startswith("/") else path
        for _ in range(_MOST_REDIRECTS):
            response = self._exchange(method, url, content)
            if not response.is_redirect:
                self._raise_for_status(response)
                return response
            url = urljoin(url, response.headers["location"])
            content.pop("params", None)
        raise CheckError(f"GitHub redirected {method} {self._shown(path)} too many times")

    def _exchange(self, method: str, url: str, content: dict[str, Any]) -> requests.Response:
        if _origin(url) != _origin(self._api):
            raise CheckError(
                f"GitHub's answer points to {self._shown(url)}, which is not on {self._api}; "
                "the token was not sent there"
            )
        try:
            return requests.request(
                method,
                url,
                headers=_HEADERS,
                auth=self._authorize,  # as a plain header, an entry in .netrc would replace it
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
                **content,
            )
        except requests.RequestException as error:
            raise Transient(f"no answer from {self._api} ({type(error).__name__})") from None

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _raise_for_status(self, response: requests.Response) -> None:
        status = response.status_code
        if status < HTTPStatus.MULTIPLE_CHOICES:
            return
        request = self._shown(f"{response.request.method} {urlsplit(response.url).path}")
        message = f"GitHub answered {status} to {request}: {self._shown(_reason(response))}"
        if (wait := _rate_limit_wait(response)) is not None:
            raise Transient(message, wait)
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise Transient(message)
        raise Refused(message, status)

    def _shown(self, text: str) -> str:
        return printable(" ".join(self.redacted(text).split()))[:_MESSAGE_SHOWN]

    def _is_hopeless(self, state: tenacity.RetryCallState) -> bool:
        return state.attempt_number >= _ATTEMPTS or state.upcoming_sleep > self._patience

    def _announce(self, state: tenacity.RetryCallState) -> None:
        self._patience -= state.upcoming_sleep
        self._say(f"{_failure(state)}; trying again in {state.upcoming_sleep:.0f} s")


def parsed(response: requests.Response, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_json(response.content)
    except ValidationError:
        raise CheckError("the answer is not one of GitHub's; check the API's address") from None


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower()


def _require_safe(api: str) -> None:
    """A token travels encrypted, unless it stays on this machine."""
    try:
        parts = urlsplit(api)
        host = parts.hostname or ""
        is_safe = bool(host) and parts.scheme == "https"
        if parts.scheme == "http":
            is_safe = host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_safe = False
    if not is_safe or "@" in api:
        raise CheckError("the API's address must start with https://, and name only a host")


def _reason(response: requests.Response) -> str:
    try:
        return str(response.json()["message"])
    except (ValueError, KeyError, TypeError):
        return response.reason or ""


def _rate_limit_wait(response: requests.Response) -> float | None:
    """The wait that GitHub asks for, in its order of precedence, or None if this is no limit."""
    status, headers = response.status_code, response.headers
    if status not in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS):
        return None
    if (seconds := headers.get("retry-after", "")).isdecimal():
        return float(seconds)
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(float(reset) - time.time(), 0) + 1
    # Only its message tells this kind of 403 from a missing permission.
    if status == HTTPStatus.TOO_MANY_REQUESTS or "rate limit" in _reason(response).lower():
        return _UNSTATED_LIMIT_SECONDS
    return None


def _failure(state: tenacity.RetryCallState) -> Transient:
    failure = state.outcome and state.outcome.exception()
    assert isinstance(failure, Transient)
    return failure


def _wait(state: tenacity.RetryCallState) -> float:
    asked = _failure(state).wait
    return _backoff(state) if asked is None else asked


def _give_up(state: tenacity.RetryCallState) -> None:
    if state.attempt_number >= _ATTEMPTS:
        raise CheckError(f"{_failure(state)}; gave up after {_ATTEMPTS} tries")
    raise CheckError(
        f"{_failure(state)}; a wait of {state.upcoming_sleep:.0f} s more would pass --max-wait"
    )
