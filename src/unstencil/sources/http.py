"""One download: redirects, retries and limits, and never from a public address to a private one."""

import socket
import ssl
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cached_property, partial
from importlib.metadata import version
from typing import Any

import httpx2
from httpx2 import URL
from socksio import SOCKSError
from tenacity import RetryCallState, Retrying, retry_if_exception, retry_if_result, stop_after_attempt

from unstencil.errors import DownloadError, ForbiddenError
from unstencil.page.links import Links
from unstencil.page.page import check_size
from unstencil.sources import addresses
from unstencil.sources.addresses import origin_of, shown
from unstencil.sources.cookies import Cookies
from unstencil.sources.packing import gunzip
from unstencil.sources.watchdog import Watchdog

AGENT = "unstencil"
ATTEMPTS = 3
MOST_REDIRECTS = 10
LONGEST_WAIT = 120  # seconds; a server that asks for more is not tried again
PATIENCE = 4  # timeouts, for a whole reply

_PASSING = {408, 429, 500, 502, 503, 504}
_PASSING_ERRORS = (httpx2.TimeoutException, httpx2.NetworkError, httpx2.RemoteProtocolError, EOFError)


@dataclass(frozen=True)
class Request:
    url: URL
    may_be_private: bool
    check: Callable[[URL], object] = lambda _: None  # raises for a hop that is not allowed
    wanted: Callable[[httpx2.Response], bool] = lambda _: True  # whether to read the body


@dataclass(frozen=True)
class Reply:
    url: URL
    response: httpx2.Response
    body: bytes
    is_private: bool
    fragment: str | None = None  # that a redirect gave

    @property
    def is_delimited(self) -> bool:
        """Whether HTTP itself would have shown that the body was cut off."""
        return any(
            name in self.response.headers for name in ("Content-Length", "Transfer-Encoding", "Content-Encoding")
        )


class Client:
    def __init__(
        self, timeout: float, transport: httpx2.BaseTransport | None = None, cancelled: threading.Event | None = None
    ) -> None:
        self.agent, self.timeout = f"{AGENT}/{version('unstencil')}", timeout
        self.headers: dict[str, Mapping[str, str]] = {}  # the user's, by the origin that they are for
        self.cookies, self.watchdog = Cookies(), Watchdog(cancelled)
        self._transport = transport

    @cached_property
    def _client(self) -> httpx2.Client:
        headers = {"User-Agent": self.agent, "Accept": "text/html,*/*;q=0.8"}
        try:
            return httpx2.Client(
                headers=headers, cookies=self.cookies.jar, timeout=self.timeout, transport=self._transport
            )
        except (ValueError, httpx2.InvalidURL):
            raise DownloadError(
                "A proxy in the environment cannot be used. Write it as http://host:port or socks5://host:port."
            ) from None
        except OSError:
            raise DownloadError("SSL_CERT_FILE or SSL_CERT_DIR names no certificates that can be read.") from None

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()

    def fetch(self, request: Request) -> Reply:
        url, may_be_private, fragment = request.url, request.may_be_private, None
        retrying = Retrying(
            retry=retry_if_exception(_may_pass) | retry_if_result(_is_passing),
            stop=stop_after_attempt(ATTEMPTS),
            wait=_wait,
            sleep=self.watchdog.sleep,
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        for _ in range(1 + MOST_REDIRECTS):
            if (is_private := addresses.leads_inside(url)) and not may_be_private:
                raise _private(url)
            request.check(url)
            try:
                response, body = retrying(self._send, request, url, is_private)
            except TimeoutError:
                raise DownloadError(f"{shown(url)}: the reply never ends. Try again later.") from None
            except (httpx2.HTTPError, httpx2.InvalidURL, SOCKSError, EOFError, zlib.error) as error:
                raise DownloadError(f"{shown(url)}: {_cause(error, self.timeout)}.") from None
            if not response.has_redirect_location:
                return Reply(url, response, body, is_private, fragment)
            target = Links(str(url)).absolute(location := response.headers["Location"]) or location
            url, may_be_private, fragment = addresses.parse(target), is_private, target.partition("#")[2] or fragment
        raise DownloadError(f"{shown(request.url)}: it redirects without end. It may need a cookie: see --header.")

    def _send(self, request: Request, url: URL, is_private: bool) -> tuple[httpx2.Response, bytes]:
        trace = partial(self._on_connection, url, is_private, {})
        sent = self._client.build_request(
            "GET", url, headers=self.headers.get(origin_of(url)), extensions={"trace": trace}
        )
        if cookies := self.cookies.header(url, sent.headers.get("Cookie", "")):
            sent.headers["Cookie"] = cookies
        chunks, size = [], 0
        with self.watchdog.limit(PATIENCE * self.timeout), closing(self._client.send(sent, stream=True)) as response:
            for chunk in _body(response) if not response.has_redirect_location and request.wanted(response) else ():
                chunks.append(chunk)
                check_size(size := size + len(chunk), shown(url))
        return response, b"".join(chunks)

    def _on_connection(
        self, url: URL, is_private: bool, seen: dict[str, bool], event: str, details: dict[str, Any]
    ) -> None:
        """A name may resolve one way when checked and another when dialled. A proxy may be private."""
        if event == "connection.connect_tcp.started":
            seen["is_direct"] = details["host"] == url.raw_host.decode()
        elif event.endswith((".connect_tcp.complete", ".start_tls.complete")):
            stream = details["return_value"]
            self.watchdog.sockets.add(stream.get_extra_info("socket"))
            if (
                seen.pop("is_direct", False)
                and not is_private
                and addresses.is_private(stream.get_extra_info("server_addr")[0])
            ):
                stream.close()
                raise _private(url)


def _body(response: httpx2.Response) -> Iterator[bytes]:
    """httpx refuses gzip that anything follows, though browsers take it."""
    is_gzip = response.headers.get("Content-Encoding", "").strip().lower() in {"gzip", "x-gzip"}
    return gunzip(response.iter_raw()) if is_gzip and not response.is_stream_consumed else response.iter_bytes()


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _may_pass(error: BaseException) -> bool:
    is_untrusted = any(isinstance(each, ssl.SSLCertVerificationError) for each in _causes(error))
    return isinstance(error, _PASSING_ERRORS) and not is_untrusted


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
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            why = getattr(cause, "verify_message", "").rstrip(".") or "unknown authority"
            return f"its certificate is not trusted ({why}). If your organisation issued it, set SSL_CERT_FILE"
        if isinstance(cause, ssl.SSLError):
            return "no secure connection could be made. If the site has none, write http:// in place of https://"
        if isinstance(cause, socket.gaierror):
            return "no such host was found. Check the address and the network"
        if isinstance(cause, ConnectionRefusedError):
            return "nothing answers there. Check the address, its port and any proxy"
    if isinstance(error, EOFError):
        return "the download failed, since its gzip data is cut off. Try again later"
    return f"the download failed ({error or type(error).__name__}). Check the address and the network"
