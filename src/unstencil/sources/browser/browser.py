"""The browser, which runs on a thread of its own so that it works inside any other event loop, such as a notebook's."""

import asyncio
import os
import threading
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self, TypeVar

from unstencil.errors import MissingExtraError, UnstencilError, UsageError
from unstencil.page import Page, PageLike, as_page
from unstencil.sources.browser.program import SETTING, find_browser, write_profile

if TYPE_CHECKING:
    from unstencil.sources.browser.tab import Tab
    from unstencil.sources.browser.visit import Visit

Value = TypeVar("Value")

CLOSING = 10  # seconds

_FLAGS = (
    # Whatever would pass the guard by, such as a DNS prefetch or WebRTC, gets nowhere.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    # A cookie that the user gave stays with its port, as it does in a download.
    "--enable-features=EnablePortBoundCookies",
)


class Browser:
    """One browser for many pages. Use it in a `with` statement."""

    _loop: asyncio.AbstractEventLoop | None = None

    def __enter__(self) -> Self:
        self._loop, self._stack = asyncio.new_event_loop(), AsyncExitStack()
        self._thread = threading.Thread(target=self._loop.run_forever, name="unstencil browser", daemon=True)
        self._thread.start()
        try:
            self.run(self._launch())
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if loop := self._loop:
            self.run(self._close())
            self._loop = None
            loop.call_soon_threadsafe(loop.stop)
            self._thread.join()
            loop.close()

    def render(self, page: PageLike) -> Page:
        """A page after its scripts ran, with the network off. A saved one may load files from its own folder."""
        tab, rendered = self.open(as_page(page))
        self.close(tab)
        return rendered

    def open(self, page: Page, visit: "Visit | None" = None) -> "tuple[Tab, Page]":
        """The tab stays open. A live page is scrolled and asked for more until it stops growing."""
        self._running()
        from unstencil.sources.browser.tab import Tab

        tab = Tab(self._browser, page, visit)
        try:
            return tab, self.run(tab.open())
        except BaseException:
            self.close(tab)
            raise

    def close(self, tab: "Tab") -> None:
        if self._loop:
            self.run(tab.close())

    def run(self, work: Coroutine[Any, Any, Value]) -> Value:
        future = asyncio.run_coroutine_threadsafe(work, self._running())
        try:
            return future.result()
        finally:
            future.cancel()

    def _running(self) -> asyncio.AbstractEventLoop:
        if self._loop is None:
            raise UsageError("A Browser works only inside its `with` statement.")
        return self._loop

    async def _launch(self) -> None:
        try:
            from playwright.async_api import Error, async_playwright
        except ImportError:
            raise MissingExtraError.of("Rendering", "render") from None
        from unstencil.sources.browser.guard import Guard, Reach

        if not (program := find_browser()):
            raise UnstencilError(f"Rendering needs Chrome, Chromium or Edge. Put it on PATH, or its path in {SETTING}.")
        profile = self._stack.enter_context(TemporaryDirectory(prefix="unstencil-", ignore_cleanup_errors=True))
        write_profile(Path(profile))
        closed = await self._stack.enter_async_context(Guard(Reach.NOTHING))  # for the browser's own traffic
        chromium = (await self._stack.enter_async_context(async_playwright())).chromium
        try:
            context = await chromium.launch_persistent_context(
                profile,
                executable_path=program,
                args=_FLAGS,
                ignore_default_args=["--disable-popup-blocking"],
                proxy={"server": closed.address, "bypass": "<-loopback>"},
                chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),  # it cannot sandbox itself as root
                handle_sigint=False,
            )
        except Error as error:
            cause = error.message.splitlines()[0]
            raise UnstencilError(f"{program} did not start ({cause}). Name another in {SETTING}.") from None
        self._stack.push_async_callback(context.close)
        assert context.browser
        self._browser = context.browser

    async def _close(self) -> None:
        with suppress(Exception):  # Ctrl-C may have ended it already
            await asyncio.wait_for(self._stack.aclose(), CLOSING)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
