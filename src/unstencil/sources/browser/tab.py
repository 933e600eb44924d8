"""One page in the browser, from its first request to its last picture of the DOM."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from playwright import async_api
from playwright.async_api import Error, Request, Response

from unstencil.errors import DownloadError, InputError
from unstencil.language.words.pagers import LOAD_MORE, SHOW_MORE
from unstencil.page import Page
from unstencil.page.links import host_of
from unstencil.page.page import LEAST_TEXT
from unstencil.page.rendering import STAMP, UNFINISHED
from unstencil.sources.browser.guard import Guard, Reach
from unstencil.sources.browser.requests import MOST_NAVIGATIONS, Requests
from unstencil.sources.browser.visit import Visit
from unstencil.sources.refusals import check_reply

SCROLLS = 20  # for each page that is wanted

# In seconds:
TIMEOUT = 20  # for a saved page
GLANCE = 0.05
QUIET = 0.3  # without a request or a change, after which a page counts as finished
RESTLESS = 2  # that a page is watched if it keeps changing with no requests, or polling with no changes
LONG_POLL = 10  # after which a script's request is taken to wait for news

_DATA = {"xhr", "fetch"}
_AWAITED = {"document", "script", "stylesheet", *_DATA}


class _Measure(NamedTuple):
    is_parsed: bool
    elements: int
    content: int  # a hash


@cache
def _script(name: str) -> str:
    return Path(__file__).with_name(f"{name}.js").read_text(encoding="utf-8")


class Tab:
    """It has a browser context and a guard of its own, so pages share nothing but their visit's cookies."""

    def __init__(self, browser: async_api.Browser, page: Page, visit: Visit | None) -> None:
        self._browser, self._source, self._visit = browser, page, visit
        self._timeout = visit.timeout if visit else TIMEOUT
        self._stack = AsyncExitStack()
        self._pending: dict[Request, float] = {}  # with the time at which each was sent
        self._last_asked = self._last_loaded = 0.0  # the times of any request, and of one that is not for data
        self._failures = 0  # of the requests for data that went to the page's own site
        self._status = (200, "OK")

    async def open(self) -> Page:
        async with self._explained():
            await self._start()
            await self._tab.goto(self._requests.address, wait_until="commit")
            await self._settle()
            page = await self._finish(SCROLLS if self._visit else 0)
        if self._requests.refusal and page.tree.length[~page.tree.hidden].sum() < LEAST_TEXT:
            raise DownloadError(f"{page.source}: it only sends its reader on. {self._requests.refusal}")
        return page

    async def scroll_on(self, pages: int) -> Page:
        async with self._explained():
            return await self._finish(pages * SCROLLS)

    async def press(self, stamp: str) -> Page | None:
        """The page after a click on the element with this stamp, or None if nothing comes of it."""
        async with self._explained():
            before, self._failures = await self._measure(), 0
            self._requests.navigations_left, self._requests.refusal = MOST_NAVIGATIONS, None
            await self._run(
                "stamp => { const state = window[Symbol.for('unstencil')]; state.stays = false;"
                "const element = state.elements.get(stamp); setTimeout(() => element?.click()); }",
                stamp,
            )
            is_changed = await self._settle(since=before) != before
            if self._requests.refusal:
                raise self._requests.refusal
            if self._failures and not is_changed:
                raise DownloadError(f"{self._tab.url}: the site did not answer its own script. Try again later.")
            return await self._finish(SCROLLS) if is_changed else None

    async def close(self) -> None:
        with suppress(Exception):  # Ctrl-C may have ended the browser already
            await asyncio.wait_for(self._stack.aclose(), TIMEOUT)

    async def _start(self) -> None:
        visit = self._visit
        reach = Reach.NOTHING if visit is None else Reach.ANYTHING if visit.is_private else Reach.PUBLIC
        guard = await self._stack.enter_async_context(Guard(reach))
        self._context = await self._browser.new_context(
            viewport={"width": 1280, "height": 900},
            proxy={"server": guard.address, "bypass": "<-loopback>"},
            user_agent=visit.agent if visit else None,
            service_workers="block",
            accept_downloads=False,
        )
        self._stack.push_async_callback(self._context.close)
        self._context.set_default_timeout(1000 * self._timeout)
        self._tab = await self._context.new_page()
        await self._tab.add_init_script(_script("start"))
        self._tab.on("request", self._on_request)
        self._tab.on("response", self._on_response)
        self._tab.on("requestfinished", self._on_end)
        self._tab.on("requestfailed", self._on_end)
        session = await self._context.new_cdp_session(self._tab)
        for cookie in visit.cookies.for_browser(visit.address) if visit else ():
            with suppress(Error):  # a browser refuses some that Python takes
                await session.send("Network.setCookie", cookie)
        self._requests = Requests(session, guard, self._source, visit)
        await self._requests.intercept()

    def _on_request(self, request: Request) -> None:
        if request.resource_type in _AWAITED:
            self._pending[request] = monotonic()

    def _on_response(self, response: Response) -> None:
        request, is_refused = response.request, response.status >= 500 or response.status in {401, 403, 429}
        if request.is_navigation_request() and request.frame == self._tab.main_frame and response.status != 204:
            self._status = (response.status, response.status_text)
        self._failures += is_refused and self._is_own_data(request)

    def _on_end(self, request: Request) -> None:
        if self._pending.pop(request, None) is not None:
            self._last_asked = monotonic()
            self._last_loaded = self._last_loaded if request.resource_type in _DATA else self._last_asked
            self._failures += request.failure not in {None, "net::ERR_ABORTED"} and self._is_own_data(request)

    def _is_own_data(self, request: Request) -> bool:
        return request.resource_type in _DATA and f".{host_of(request.url)}".endswith(f".{host_of(self._tab.url)}")

    async def _settle(self, since: _Measure | None = None) -> _Measure:
        """Wait until the page has loaded and stopped changing. A change from `since` is waited for a little longer."""
        start = changed = monotonic()
        measure = None
        while True:
            await asyncio.sleep(GLANCE)
            if (latest := await self._measure()) != measure:
                measure, changed = latest, monotonic()
            now = monotonic()
            waits = [(now - sent, each.resource_type in _DATA) for each, sent in self._pending.items()]
            waits = [(wait, is_data) for wait, is_data in waits if not (is_data and wait > LONG_POLL)]
            still, silent = now - changed, 0 if waits else now - max(self._last_asked, start)
            is_done = min(still, silent) > (RESTLESS if measure == since else QUIET) or silent > RESTLESS
            only_polls = now - self._last_loaded > RESTLESS and all(data and wait < QUIET for wait, data in waits)
            is_late = now - start > self._timeout
            if measure and measure.is_parsed and (is_done or is_late or (only_polls and still > RESTLESS)):
                if is_late:
                    self._pending.clear()  # so that nothing is waited for twice
                return measure
            if (is_late and max(self._last_loaded, start) < now - self._timeout) or now - start > 4 * self._timeout:
                raise TimeoutError

    async def _measure(self) -> _Measure | None:
        """None in the midst of a navigation."""
        try:
            return _Measure(*await self._run(_script("measure")))
        except Error:
            if self._tab.is_closed():
                raise
            return None

    async def _finish(self, scrolls: int) -> Page:
        """Scroll and ask for more until it stops growing."""
        if self._tab.url.startswith("chrome-error:"):
            raise DownloadError(
                f"{self._source.source}: it leads to a page that cannot be downloaded. Try again later."
            )
        self._requests.navigations_left, is_unfinished, measure = 0, False, await self._measure()
        for _ in range(scrolls):
            self._failures = 0
            await self._run(_script("more"), f"(?:{LOAD_MORE}|{SHOW_MORE})")
            before, measure = measure, await self._settle()
            has_grown = before is None or measure.elements > before.elements
            is_unfinished = has_grown or self._failures > 0
            if not has_grown:
                break
        html = await self._run(_script("stamp"), [STAMP, [UNFINISHED] * is_unfinished])
        if self._visit is None:
            return Page(html, self._source.url, source=self._source.source)
        self._visit.cookies.take_from_browser(await self._context.cookies())
        check_reply(page := Page(html, self._tab.url), *self._status)
        return page

    async def _run(self, script: str, argument: object = None) -> Any:
        """It gives up on a page whose own scripts never yield."""
        if self._visit:
            self._visit.check_cancelled()
        return await asyncio.wait_for(self._tab.evaluate(script, argument), self._timeout)

    @asynccontextmanager
    async def _explained(self) -> AsyncIterator[None]:
        try:
            yield
        except (Error, TimeoutError) as error:
            cause = (
                error.message.splitlines()[0] if isinstance(error, Error) else f"not done in {self._timeout:g} seconds"
            )
            raise InputError(
                f"{self._source.source}: could not be rendered ({cause}). Try it without rendering."
            ) from None
