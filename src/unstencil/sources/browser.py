"""See a page after its scripts ran, in the user's own Chrome or Chromium."""

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self
from urllib.parse import quote, unquote, urlsplit

from unstencil.errors import InputError, MissingExtraError, UnstencilError
from unstencil.page import Page
from unstencil.page.rendering import STAMP

if TYPE_CHECKING:
    from playwright import sync_api

    from unstencil.sources.http import Reply

    Fetch = Callable[[str, str, Mapping[str, str], bytes | None], Reply]

SETTING = "UNSTENCIL_BROWSER"
TIMEOUT = 20_000  # milliseconds, as is the next
SETTLING = 150  # for scripts that wait a moment before they build the page
MOST_SCROLLS = 20
MOST_REQUESTS = 400

_PROGRAMS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
# Playwright's routes see ordinary requests. These also stop preconnects, WebSockets and WebRTC.
_OFFLINE = ("--host-resolver-rules=MAP * ~NOTFOUND", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp")
_ORIGIN = "http://saved.invalid/"
_ASSET_SUFFIXES = {".css", ".js", ".mjs", ".download", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp", ".woff2"}
_NEEDED = {"script", "stylesheet", "xhr", "fetch"}
_OURS = {"user-agent", "authorization", "cookie"}
_PASSED_ON = ("content-type", "access-control-")
_MORE = Path(__file__).with_name("more.js")
_STAMPING = Path(__file__).with_name("stamp.js")


def find_browser() -> str | None:
    named = os.environ.get(SETTING)
    return next(filter(None, map(shutil.which, [named] if named else _PROGRAMS)), None)


class Browser:
    """One browser for many pages. Use it in a `with` statement."""

    def __enter__(self) -> Self:
        try:
            from playwright.sync_api import Error, sync_playwright
        except ImportError:
            raise MissingExtraError.of("Rendering", "render") from None
        if not (program := find_browser()):
            raise UnstencilError(f"Rendering needs Chrome or Chromium. Put it on PATH, or its path in {SETTING}.")
        with ExitStack() as stack:
            chromium = stack.enter_context(sync_playwright()).chromium
            is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium cannot sandbox itself then
            try:
                self._browser = chromium.launch(
                    executable_path=program, args=[*_OFFLINE, "--no-proxy-server"], chromium_sandbox=not is_root
                )
            except Error as error:
                cause = error.message.splitlines()[0]
                raise UnstencilError(f"{program} did not start ({cause}). Name another in {SETTING}.") from None
            stack.callback(self._browser.close)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def render(self, page: Page, fetch: "Fetch | None" = None) -> Page:
        """The browser itself never reaches the network. A saved page may load files from its own folder.

        A live page gets what `fetch` gives it, and is scrolled and asked for more until it stops growing.
        """
        from playwright.sync_api import Error

        address = (fetch and page.given_url) or _ORIGIN + quote(Path(page.source).name[:100] or "page")
        context = self._browser.new_context(viewport={"width": 1280, "height": 900}, service_workers="block")
        try:
            context.set_default_timeout(TIMEOUT)
            context.route("**/*", (server := _Server(page, fetch)).serve)
            tab = context.new_page()
            tab.goto(address)
            server.settle(tab)
            for _ in range(MOST_SCROLLS if fetch else 0):
                size = tab.wait_for_function(_MORE.read_text(encoding="utf-8")).json_value()
                server.settle(tab)
                if tab.wait_for_function("() => 1 + document.querySelectorAll('*').length").json_value() == size:
                    break
            # Unlike `evaluate`, this gives up on a page whose scripts never yield.
            html = tab.wait_for_function(_STAMPING.read_text(encoding="utf-8"), arg=STAMP).json_value()
        except Error as error:
            cause = error.message.splitlines()[0]
            raise InputError(f"{page.source}: could not be rendered ({cause}). Try it without rendering.") from None
        finally:
            with suppress(Error):
                context.close()
        return Page(str(html), page.url, source=page.source)


class _Server:
    """Answers all of the browser's requests."""

    def __init__(self, page: Page, fetch: "Fetch | None") -> None:
        self._html: str | None = page.document.html
        self._folder = Path(page.source).resolve().parent if os.path.isfile(page.source) else None  # noqa: PTH113
        self._fetch, self._fetched = fetch, 0

    def settle(self, tab: "sync_api.Page") -> None:
        """Wait until the page has asked for nothing for a moment."""
        for _ in range(MOST_SCROLLS):
            before = self._fetched
            tab.wait_for_timeout(SETTLING * (2 if self._fetch else 1))
            if before == self._fetched:
                return

    def serve(self, route: "sync_api.Route") -> None:
        if route.request.is_navigation_request():
            html, self._html = self._html, None
            # Any later navigation gets "no content", which leaves the page where it is.
            route.fulfill(status=200 if html else 204, body=html, content_type="text/html; charset=utf-8")
        elif self._fetch and route.request.resource_type in _NEEDED and self._fetched < MOST_REQUESTS:
            self._forward(route, self._fetch)
        elif asset := self._asset(route.request.url):
            route.fulfill(path=asset)
        else:
            route.abort()

    def _forward(self, route: "sync_api.Route", fetch: "Fetch") -> None:
        request = route.request
        headers = {name: value for name, value in request.headers.items() if name not in _OURS and value.isascii()}
        self._fetched += 1
        try:
            reply = fetch(request.method, request.url, headers, request.post_data_buffer)
        except InputError:
            return route.abort()
        kept = {name: value for name, value in reply.response.headers.items() if name.startswith(_PASSED_ON)}
        return route.fulfill(status=reply.response.status_code, headers=kept, body=reply.body)

    def _asset(self, url: str) -> Path | None:
        if self._folder is None or not url.startswith(_ORIGIN):
            return None
        with suppress(OSError, ValueError):
            path = (self._folder / unquote(urlsplit(url).path).lstrip("/")).resolve()
            if path.is_relative_to(self._folder) and path.suffix.lower() in _ASSET_SUFFIXES and path.is_file():
                return path
        return None
