"""Download pages: those that the user names, and, politely, those that they link to."""

import threading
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
from unstencil.page.links import Links
from unstencil.page.parsing import OPENING
from unstencil.page.rendering import STAMP
from unstencil.page.responses import HTML_TYPES, MediaType
from unstencil.sources import addresses
from unstencil.sources.addresses import origin_of, shown
from unstencil.sources.browser.visit import Visit
from unstencil.sources.http import AGENT, LONGEST_WAIT, Client, Reply, Request
from unstencil.sources.refusals import check_reply

if TYPE_CHECKING:
    from unstencil.sources.browser import Browser
    from unstencil.sources.browser.tab import Tab

DELAY = 1.0
TIMEOUT = 20.0
MOST_SCROLLED = 100  # pages' worth of a list that grows without end
ROBOTS_BYTES = 2**19  # the least that RFC 9309 has a crawler read


class Web:
    """Downloads pages, with one set of cookies. Use it in a `with` statement.

    `headers` go only to the host of the first address given to `get`. Requests to one host are `delay` seconds apart,
    or as far as its robots.txt asks. With a `browser`, pages are seen after their scripts ran. Setting
    `cancelled`, from any thread, ends the download under way and all later ones with `CancelledError`.
    """

    _browser: "Browser | None" = None
    _shown: "tuple[Tab, Page] | None" = None  # the last page that was rendered

    def __init__(
        self,
        headers: Mapping[str, str] | None = None,
        *,
        delay: float = DELAY,
        timeout: float = TIMEOUT,
        browser: "Browser | None" = None,
        transport: httpx2.BaseTransport | None = None,
        cancelled: threading.Event | None = None,
    ) -> None:
        if not all(text.isascii() and text.isprintable() for pair in (headers or {}).items() for text in pair):
            raise UsageError("A header may hold only printable ASCII. Copy it from the browser as it was sent.")
        self._client = Client(timeout, transport, cancelled)
        self._headers, self._delay, self._browser = dict(headers or {}), delay, browser
        self._private: set[str] = set()  # the hosts that the user has led us to
        self._robots: dict[URL, Protego] = {}
        self._last_asked: dict[str, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close_tab()
        self._client.close()

    def trust(self, address: str) -> URL:
        """Note that the user has named this address: it may be private, and the first one gets the headers."""
        url, headers, self._headers = addresses.parse(address), self._headers, {}
        if url.userinfo:
            headers = {
                "Authorization": f"Basic {b64encode(f'{url.username}:{url.password}'.encode()).decode()}"
            } | headers
        for scheme in {url.scheme, "https"} if headers else ():
            origin = origin_of(url.copy_with(scheme=scheme))
            self._client.headers[origin] = {name: value for name, value in headers.items() if name.lower() != "cookie"}
            self._client.cookies.give(origin, "; ".join(headers[name] for name in headers if name.lower() == "cookie"))
        if addresses.leads_inside(url):
            self._private.add(url.host)
        return URL(shown(url))

    def get(self, address: str, encoding: str | None = None) -> Page:
        """The page at an address that the user has named."""
        url = self.trust(address)
        return self._page(Request(url, url.host in self._private, self._pause, _is_html), address, encoding)

    def follow(self, address: str, home: str, encoding: str | None = None, *, unless: Container[str] = ()) -> Page:
        """The page that a link on the page at `home` leads to, `unless` it redirects to one of those."""
        return self._page(self._followed(address, home, _is_html, unless), address, encoding)

    @property
    def can_press(self) -> bool:
        return self._browser is not None

    def press(self, page: Page, control: int, home: str) -> Page | None:
        """What the browser shows after a click on a node of a page that it rendered, or None if that is the same."""
        browser, tab = self._tab_with(page, home)
        url = addresses.parse(page.source)
        self._pause(url, self._crawl_delay(url, url.host in self._private))
        found = browser.run(tab.press(page.tree.element[control].attr(STAMP) or ""))
        self._shown = (tab, found or page)
        return found

    def scroll_on(self, page: Page, pages: int | None) -> Page:
        """A rendered page that was still growing, with as much again for each of so many `pages`, or with all."""
        if self._shown is None or self._shown[1].html != page.html:
            return page
        browser, tab = self._tab_with(page, page.source)
        self._shown = (tab, browser.run(tab.scroll_on((pages or MOST_SCROLLED) - 1)))
        return self._shown[1]

    def sitemap(self, address: str, home: str) -> bytes | None:
        """None if there is no such file. A site may keep its sitemaps on another host."""
        url, origin = addresses.parse(address), addresses.parse(home)
        reply = self._client.fetch(
            Request(url, origin.host in self._private, self._pause, lambda response: response.is_success)
        )
        if not reply.response.is_success and reply.response.status_code not in {404, 410}:
            raise DownloadError(f"{shown(url)}: the server answered {reply.response.status_code}.")
        return reply.body if reply.response.is_success else None

    def robots(self, url: URL, may_be_private: bool) -> Protego:
        """As RFC 9309 says: a missing file allows all, and a server's error forbids all."""
        address = url.join("/robots.txt")
        if address not in self._robots:
            reply = self._client.fetch(Request(address, may_be_private, wanted=lambda response: response.is_success))
            if reply.response.is_server_error or reply.response.status_code == 429:
                raise DownloadError(
                    f"{address}: the server answered {reply.response.status_code}, so no link is followed."
                )
            self._robots[address] = Protego.parse(reply.body[:ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))
        return self._robots[address]

    def sitemaps(self, home: str) -> list[str]:
        """Those that robots.txt names."""
        url = addresses.parse(home)
        named = self.robots(url, url.host in self._private).sitemaps
        return list(filter(None, map(Links(str(url.join("/robots.txt"))).absolute, named)))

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
        self._check_allowed(origin, url)
        self._pause(url, self._crawl_delay(url, origin.host in self._private))

    def _check_allowed(self, origin: URL, url: URL) -> None:
        self._check_site(origin, url)
        if not self.robots(url, origin.host in self._private).can_fetch(str(url), AGENT):
            raise ForbiddenError(f"{shown(url)}: the site's robots.txt forbids it, so it is not followed.")

    def _check_navigation(self, origin: URL, address: str) -> None:
        """A script's or a form's is a link like any other, but a page may always load itself again."""
        if (url := addresses.parse(address)) != origin:
            self._check_allowed(origin, url)

    def _crawl_delay(self, url: URL, may_be_private: bool) -> float:
        return min(self.robots(url, may_be_private).crawl_delay(AGENT) or 0, LONGEST_WAIT)

    def _pause(self, url: URL, asked: float = 0) -> None:
        if url.host in self._last_asked:
            self._client.watchdog.sleep(max(0, self._last_asked[url.host] + max(self._delay, asked) - time.monotonic()))
        self._last_asked[url.host] = time.monotonic()

    def _page(self, request: Request, asked: str, encoding: str | None) -> Page:
        reply = self._client.fetch(request)
        response, address = reply.response, shown(reply.url)
        kind = MediaType.of(response.headers.get("Content-Type"))
        self._private |= {reply.url.host} if reply.is_private else set()
        if response.is_success and not _is_html(response):
            raise NotHtmlError(f"{address}: this is {kind.name}, not a web page.")
        page = Page(
            reply.body if response.is_success or b"<" in reply.body[:OPENING] else b"",
            address,
            encoding or kind.charset,
        )
        check_reply(page, response.status_code, response.reason_phrase)
        if not reply.body.strip():
            raise DownloadError(f"{address}: the server sent an empty page. Check the address.")
        if not reply.is_delimited and page.may_be_cut_off:
            raise DownloadError(f"{address}: the download was cut off, so the page's end is missing. Try again later.")
        return self._rendered(self._browser, page, reply, asked) if self._browser else page

    def _rendered(self, browser: "Browser", page: Page, reply: Reply, asked: str) -> Page:
        fragment, client = reply.fragment or asked.partition("#")[2], self._client
        visit = Visit(
            address=page.source + f"#{fragment}" * bool(fragment),
            is_private=reply.is_private,
            agent=client.agent,
            headers={origin: headers for origin, headers in client.headers.items() if headers},
            cookies=client.cookies,
            check=partial(self._check_navigation, reply.url),
            check_cancelled=client.watchdog.check_cancelled,
            timeout=client.timeout,
        )
        self._close_tab()
        self._shown = browser.open(page, visit)
        return self._shown[1]

    def _tab_with(self, page: Page, home: str) -> "tuple[Browser, Tab]":
        if self._browser and (self._shown is None or self._shown[1].html != page.html):
            self.follow(page.source, home)
        if self._browser is None or self._shown is None:
            raise UsageError("Only a Web with a browser can press a page's controls.")
        return self._browser, self._shown[0]

    def _close_tab(self) -> None:
        if self._browser and self._shown:
            self._browser.close(self._shown[0])
        self._shown = None


def _is_html(response: httpx2.Response) -> bool:
    return MediaType.of(response.headers.get("Content-Type")).name in {*HTML_TYPES, ""}
