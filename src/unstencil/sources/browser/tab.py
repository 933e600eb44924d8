"""One page in the browser, from its first request to its last picture of the DOM."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from playwright import async_api
from playwright.async_api import Error

from unstencil.errors import DownloadError, InputError
from unstencil.language.words.pagers import LOAD_MORE, SHOW_MORE
from unstencil.page import Page
from unstencil.page.page import LEAST_TEXT
from unstencil.page.rendering import STAMP, UNFINISHED
from unstencil.sources.browser.guard import Guard, Reach
from unstencil.sources.browser.requests import MOST_NAVIGATIONS, Requests
from unstencil.sources.browser.traffic import Traffic
from unstencil.sources.browser.visit import Visit
from unstencil.sources.refusals import check_reply

SCROLLS = 20  # for each page that is wanted

# In seconds:
TIMEOUT = 20  # for a saved page
GLANCE = 0.05
QUIET = 0.3  # without a request or a change, after which a page counts as finished
RESTLESS = 2  # that a page is watched if it keeps changing with no requests, or does not change after a click


class _Measure(NamedTuple):
    is_parsed: bool
    elements: int
    height: int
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
            before = await self._measure()
            self._traffic.begin_round()
            self._requests.navigations_left, self._requests.refusal = MOST_NAVIGATIONS, None
            await self._run(
                "stamp => { const state = window[Symbol.for('unstencil')]; state.stays = false;"
                "const element = state.elements.get(stamp); setTimeout(() => element?.click()); }",
                stamp,
            )
            is_changed = await self._settle(since=before) != before
            if self._requests.refusal:
                raise self._requests.refusal
            if (self._traffic.has_failed or self._traffic.lacks_data) and not is_changed:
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
        self._traffic = Traffic(self._tab)
        session = await self._context.new_cdp_session(self._tab)
        for cookie in visit.cookies.for_browser(visit.address) if visit else ():
            with suppress(Error):  # a browser refuses some that Python takes
                await session.send("Network.setCookie", cookie)
        self._requests = Requests(session, guard, self._source, visit)
        await self._requests.intercept()

    async def _settle(self, since: _Measure | None = None) -> _Measure:
        """Wait until the page has loaded and stopped changing. A change from `since` is waited for a little longer."""
        start = changed = monotonic()
        measure = None
        while True:
            await asyncio.sleep(GLANCE)
            if (latest := await self._measure()) != measure:
                measure, changed = latest, monotonic()
            silence, is_late = self._traffic.silence, monotonic() - start > self._timeout
            is_done = silence > RESTLESS or (min(monotonic() - changed, silence) > QUIET and measure != since)
            # Another site's script that never comes is no reason to give up a page that is there.
            if measure and measure.is_parsed and (is_done or (is_late and not self._traffic.lacks_code)):
                return measure
            if is_late:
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
            self._traffic.begin_round()
            is_pressed = await self._run(_script("more"), f"(?:{LOAD_MORE}|{SHOW_MORE})")
            before, measure = measure, await self._settle()
            # Adverts and trackers add elements too, but no height.
            has_grown = before is None or (
                measure.elements > before.elements and (is_pressed or measure.height > before.height)
            )
            is_unfinished = has_grown or self._traffic.has_failed or (is_pressed and self._traffic.lacks_data)
            if not has_grown:
                break
        html = await self._run(_script("stamp"), [STAMP, [UNFINISHED] * is_unfinished])
        if self._visit is None:
            return Page(html, self._source.url, source=self._source.source)
        self._visit.cookies.take_from_browser(await self._context.cookies())
        check_reply(page := Page(html, self._tab.url), *self._traffic.status)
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
