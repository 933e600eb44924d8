"""One download: redirects, retries and limits, and never from a public address to a private one."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import partial
from importlib.metadata import version
from typing import Any

import httpx2
from httpx2 import URL
from tenacity import RetryCallState, Retrying, retry_if_exception_type, retry_if_result, stop_after_attempt

from unstencil.errors import DownloadError, ForbiddenError
from unstencil.page.page import check_size
from unstencil.sources import addresses
from unstencil.sources.addresses import shown

AGENT = "unstencil"
ATTEMPTS = 3
MOST_REDIRECTS = 10
LONGEST_WAIT = 120  # seconds; a server that asks for more is not tried again
PATIENCE = 4  # timeouts, for a whole body

_PASSING = {408, 429, 500, 502, 503, 504}
_PASSING_ERRORS = (httpx2.TimeoutException, httpx2.NetworkError, httpx2.RemoteProtocolError)


@dataclass(frozen=True)
class Request:
    url: URL
    may_be_private: bool
    check: Callable[[URL], object] = lambda _: None  # raises for a hop that is not allowed
    wanted: Callable[[httpx2.Response], bool] = lambda _: True  # whether to read the body
    method: str = "GET"
    body: bytes | None = None
    headers: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Reply:
    url: URL
    response: httpx2.Response
    body: bytes
    is_private: bool


class Client:
    def __init__(self, timeout: float, transport: httpx2.BaseTransport | None = None) -> None:
        agent = {"User-Agent": f"{AGENT}/{version('unstencil')}", "Accept": "text/html,*/*;q=0.8"}
        self._client = httpx2.Client(headers=agent, timeout=timeout, transport=transport)
        self._timeout = timeout
        self.secrets: dict[tuple[str, str, int | None], Mapping[str, str]] = {}  # headers, by scheme, host and port

    def close(self) -> None:
        self._client.close()

    def fetch(self, request: Request) -> Reply:
        url, may_be_private = request.url, request.may_be_private
        retrying = Retrying(
            retry=retry_if_exception_type(_PASSING_ERRORS) | retry_if_result(_is_passing),
            stop=stop_after_attempt(ATTEMPTS),
            wait=_wait,
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        for _ in range(MOST_REDIRECTS):
            if (is_private := addresses.leads_inside(url)) and not may_be_private:
                raise _private(url)
            request.check(url)
            try:
                response, body = retrying(self._send, request, url, is_private)
            except (httpx2.HTTPError, httpx2.InvalidURL) as error:
                raise DownloadError(f"{shown(url)}: {_cause(error, self._timeout)}.") from None
            if response.next_request is None:
                return Reply(url, response, body, is_private)
            url, may_be_private = addresses.parse(str(response.next_request.url)), is_private
        raise DownloadError(f"{shown(request.url)}: it redirects without end. It may need a cookie: see --header.")

    def _send(self, request: Request, url: URL, is_private: bool) -> tuple[httpx2.Response, bytes]:
        headers = httpx2.Headers(request.headers)
        headers.update(self.secrets.get((url.scheme, url.host, url.port), {}))
        extensions = {} if is_private else {"trace": partial(_refuse_private_peer, url, {})}
        method, content = (request.method, request.body) if url == request.url else ("GET", None)
        with self._client.stream(method, url, headers=headers, content=content, extensions=extensions) as response:
            chunks, size, deadline = [], 0, time.monotonic() + PATIENCE * self._timeout
            for chunk in response.iter_bytes() if response.next_request is None and request.wanted(response) else ():
                chunks.append(chunk)
                check_size(size := size + len(chunk), shown(url))
                if time.monotonic() > deadline:
                    raise DownloadError(f"{shown(url)}: the reply never ends. Try again later.")
            return response, b"".join(chunks)


def _refuse_private_peer(url: URL, seen: dict[str, bool], event: str, details: dict[str, Any]) -> None:
    """A name may resolve one way when checked and another when dialled. A proxy may be private."""
    if event == "connection.connect_tcp.started":
        seen["is_direct"] = details["host"] == url.raw_host.decode()
    elif event == "connection.connect_tcp.complete" and seen.get("is_direct"):
        stream = details["return_value"]
        if addresses.is_private(stream.get_extra_info("server_addr")[0]):
            stream.close()
            raise _private(url)


def _private(url: URL) -> ForbiddenError:
    return ForbiddenError(f"{shown(url)}: a public page leads to this private address. To read it, name it yourself.")


def _is_passing(result: tuple[httpx2.Response, bytes]) -> bool:
    return result[0].status_code in _PASSING and _asked_wait(result[0]) <= LONGEST_WAIT


def _wait(state: RetryCallState) -> float:
    asked = _asked_wait(state.outcome.result()[0]) if state.outcome and not state.outcome.failed else 0
    return max(asked, 0.5 * state.attempt_number**2)


def _asked_wait(response: httpx2.Response) -> float:
    asked = response.headers.get("Retry-After", "0")
    try:
        return int(asked) if asked.isdigit() else parsedate_to_datetime(asked).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0


def _cause(error: Exception, timeout: float) -> str:
    if isinstance(error, httpx2.TimeoutException):
        return f"no reply within {timeout:g} seconds, {ATTEMPTS} times. Try again later"
    if isinstance(error, httpx2.LocalProtocolError):  # its text would repeat the header
        return "a header holds characters that HTTP does not allow"
    return f"the download failed ({error or type(error).__name__}). Check the address and the network"
