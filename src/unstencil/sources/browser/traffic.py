"""What a page is loading, which tells when it is finished and whether it got all that it asked for."""

import re
from collections import Counter
from time import monotonic

from playwright.async_api import Page, Request, Response

from unstencil.page.links import host_of

LONG_POLL = 10  # seconds, after which a script's request is taken to wait for news
MOST_ALIKE = 2  # requests in one round; more are polling

_DATA = {"xhr", "fetch"}
_AWAITED = {"document", "script", "stylesheet", *_DATA}
_REFUSALS = {401, 403, 429}
_CACHE_BUSTER = re.compile(r"\d{10,}")


class Traffic:
    """A round is all that follows from one action: opening the page, a scroll or a click."""

    def __init__(self, tab: Page) -> None:
        self.status = (200, "OK")  # of the page that is shown
        self._tab = tab
        self._pending: dict[Request, float] = {}  # with the time at which each was sent
        self.begin_round()
        tab.on("request", self._on_request)
        tab.on("response", self._on_response)
        tab.on("requestfinished", self._on_end)
        tab.on("requestfailed", self._on_end)

    def begin_round(self) -> None:
        self.has_failed = False  # whether the page's own site did not give its scripts their data
        self._last_ended, self._asked = monotonic(), Counter[tuple[str, bytes | None]]()
        self._pending.clear()

    @property
    def silence(self) -> float:
        """The seconds for which nothing that is worth waiting for has been under way."""
        now = monotonic()
        awaited = (each.resource_type not in _DATA or now - sent < LONG_POLL for each, sent in self._pending.items())
        return 0 if any(awaited) else now - self._last_ended

    @property
    def lacks_data(self) -> bool:
        return any(map(self._is_own_data, self._pending))

    @property
    def lacks_code(self) -> bool:
        return any(each.resource_type in {"document", "script"} and self._is_own(each) for each in self._pending)

    def _on_request(self, request: Request) -> None:
        if request.resource_type in _AWAITED:
            self._asked[key := (_CACHE_BUSTER.sub("", request.url), request.post_data_buffer)] += 1
            if request.resource_type not in _DATA or self._asked[key] <= MOST_ALIKE:
                self._pending[request] = monotonic()

    def _on_response(self, response: Response) -> None:
        request = response.request
        if request.is_navigation_request() and request.frame == self._tab.main_frame and response.status != 204:
            self.status = (response.status, response.status_text)
        is_refused = response.status >= 500 or response.status in _REFUSALS
        self.has_failed |= is_refused and request in self._pending and self._is_own_data(request)

    def _on_end(self, request: Request) -> None:
        if self._pending.pop(request, None) is not None:
            self._last_ended = monotonic()
            self.has_failed |= request.failure not in {None, "net::ERR_ABORTED"} and self._is_own_data(request)

    def _is_own_data(self, request: Request) -> bool:
        return request.resource_type in _DATA and self._is_own(request)

    def _is_own(self, request: Request) -> bool:
        return f".{host_of(request.url)}".endswith(f".{host_of(self._tab.url)}")
