"""Download pages: those that the user names, and, politely, those that they link to."""

import time
from base64 import b64encode
from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import TYPE_CHECKING, Self

import httpx2
from httpx2 import URL
from protego import Protego

from unstencil.errors import DownloadError, ForbiddenError, NotHtmlError, UsageError
from unstencil.page import Page
from unstencil.page.page import HTML_TYPES, known_charset
from unstencil.sources import addresses
from unstencil.sources.addresses import shown
from unstencil.sources.http import AGENT, LONGEST_WAIT, Client, Reply, Request
from unstencil.sources.refusals import check_reply

if TYPE_CHECKING:
    from unstencil.sources.browser import Browser

DELAY = 1.0
TIMEOUT = 20.0


class Web:
    """Use it in a `with` statement.

    `headers` go only to the host of the first address given to `get`. Requests to one host are `delay` seconds apart,
    or as far as its robots.txt asks. With a `browser`, pages are seen after their scripts ran.
    """

    def __init__(
        self,
        headers: Mapping[str, str] | None = None,
        *,
        delay: float = DELAY,
        timeout: float = TIMEOUT,
        browser: "Browser | None" = None,
        transport: httpx2.BaseTransport | None = None,
    ) -> None:
        if not all(text.isascii() and text.isprintable() for pair in (headers or {}).items() for text in pair):
            raise UsageError("A header may hold only printable ASCII. Copy it from the browser as it was sent.")
        self._client = Client(timeout, transport)
        self._headers, self._delay, self._browser = dict(headers or {}), delay, browser
        self._private: set[str] = set()  # the hosts that the user has led us to
        self._robots: dict[URL, Protego] = {}
        self._last_asked: dict[str, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def trust(self, address: str) -> URL:
        """Note that the user has named this address: it may be private, and the first one gets the headers."""
        url, headers, self._headers = addresses.parse(address), self._headers, {}
        if url.userinfo:
            headers = {
                "Authorization": f"Basic {b64encode(f'{url.username}:{url.password}'.encode()).decode()}"
            } | headers
        for scheme in {url.scheme, "https"} if headers else ():
            self._client.secrets[scheme, url.host, url.port] = headers
        if addresses.leads_inside(url):
            self._private.add(url.host)
        return URL(shown(url))

    def get(self, address: str, encoding: str | None = None) -> Page:
        """The page at an address that the user has named."""
        url = self.trust(address)
        return self._page(Request(url, url.host in self._private, self._pause, _is_html), encoding)

    def follow(self, address: str, home: str, encoding: str | None = None, *, unless: Container[str] = ()) -> Page:
        """The page that a link on the page at `home` leads to, `unless` it redirects to one of those."""
        return self._page(self._followed(address, home, _is_html, unless), encoding)

    def file(self, address: str, home: str) -> bytes:
        """Any file of the site, such as a sitemap."""
        reply = self._client.fetch(self._followed(address, home, lambda response: response.is_success))
        return reply.body

    def robots(self, url: URL, may_be_private: bool) -> Protego:
        """As RFC 9309 says: a missing file allows all, and a server's error forbids all."""
        address = url.join("/robots.txt")
        if address not in self._robots:
            reply = self._client.fetch(Request(address, may_be_private, wanted=lambda response: response.is_success))
            if reply.response.is_server_error or reply.response.status_code == 429:
                raise DownloadError(
                    f"{address}: the server answered {reply.response.status_code}, so no link is followed."
                )
            self._robots[address] = Protego.parse(reply.body[: 2**19].decode("utf-8-sig", errors="replace"))
        return self._robots[address]

    def sitemaps(self, home: str) -> list[str]:
        url = addresses.parse(home)
        return list(self.robots(url, url.host in self._private).sitemaps) or [str(url.join("/sitemap.xml"))]

    def _followed(
        self, address: str, home: str, wanted: Callable[[httpx2.Response], bool], unless: Container[str] = ()
    ) -> Request:
        origin, url = addresses.parse(home), URL(shown(addresses.parse(address)))
        self._check_site(origin, url)  # before its name is even looked up
        return Request(url, origin.host in self._private, partial(self._check_link, origin, unless), wanted)

    def _check_site(self, origin: URL, url: URL) -> None:
        if not addresses.is_on_site(url, origin):
            raise ForbiddenError(f"{shown(url)}: this is not on {origin.host}, so it is not followed.")

    def _check_link(self, origin: URL, unless: Container[str], url: URL) -> None:
        if str(url) in unless:
            raise ForbiddenError(f"{shown(url)}: this page was read before.")
        self._check_site(origin, url)
        robots = self.robots(url, origin.host in self._private)
        if not robots.can_fetch(str(url), AGENT):
            raise ForbiddenError(f"{shown(url)}: the site's robots.txt forbids it, so it is not followed.")
        self._pause(url, min(robots.crawl_delay(AGENT) or 0, LONGEST_WAIT))

    def _pause(self, url: URL, asked: float = 0) -> None:
        if url.host in self._last_asked:
            time.sleep(max(0, self._last_asked[url.host] + max(self._delay, asked) - time.monotonic()))
        self._last_asked[url.host] = time.monotonic()

    def _page(self, request: Request, encoding: str | None) -> Page:
        reply = self._client.fetch(request)
        response, address = reply.response, shown(reply.url)
        self._private |= {reply.url.host} if reply.is_private else set()
        if response.is_success and not _is_html(response):
            raise NotHtmlError(f"{address}: this is {response.headers['Content-Type']}, not a web page.")
        body = reply.body if response.is_success or b"<" in reply.body[:200] else b""
        page = Page(body, address, encoding or known_charset(response.charset_encoding))
        check_reply(page, response.status_code, response.reason_phrase)
        if not body.strip():
            raise DownloadError(f"{address}: the server sent an empty page. Check the address.")
        return self._browser.render(page, partial(self._resource, reply.is_private)) if self._browser else page

    def _resource(
        self, is_private: bool, method: str, address: str, headers: Mapping[str, str], body: bytes | None
    ) -> Reply:
        """What a page's scripts ask for, under the same rule for private addresses."""
        return self._client.fetch(
            Request(addresses.parse(address), is_private, method=method, body=body, headers=headers)
        )


def _is_html(response: httpx2.Response) -> bool:
    return response.headers.get("Content-Type", "text/html").partition(";")[0].strip().lower() in HTML_TYPES
