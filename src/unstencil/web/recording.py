"""A run downloads through a `Recorder`. Its table is then made by the same code, through a `Replay`."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from typing import TypeVar

from unstencil.errors import DownloadError, InputError, UnstencilError
from unstencil.page import Page
from unstencil.sources.web import Web
from unstencil.web.job import Run
from unstencil.web.library import Snapshot

Answer = TypeVar("Answer", Page, Page | None)

NO_PAGE = ""  # the answer to a press that changed nothing


class NotRecordedError(UnstencilError):
    """The run ended before it came to a page."""


class Recorder(Web):
    """Works through another `Web`, and notes in the run what each request gave.

    `keep` stores a page, and returns the source that it is stored under.
    """

    def __init__(self, web: Web, run: Run, keep: Callable[[Page], str]) -> None:
        self._inner, self._run, self._keep = web, run, keep

    @property
    def can_press(self) -> bool:
        return self._inner.can_press

    def follow(self, address: str, home: str, encoding: str | None = None, *, unless: Container[str] = ()) -> Page:
        return self._record(address, partial(self._inner.follow, address, home, encoding, unless=unless))

    def press(self, page: Page, control: int, home: str) -> Page | None:
        return self._record(_request("press", page), partial(self._inner.press, page, control, home))

    def scroll_on(self, page: Page, pages: int | None) -> Page:
        return self._record(_request("scroll", page), partial(self._inner.scroll_on, page, pages))

    def _record(self, request: str, fetch: Callable[[], Answer]) -> Answer:
        try:
            page = fetch()
        except InputError as error:
            self._run.failures[request] = str(error)
            raise
        if (source := self._keep(page) if page else NO_PAGE) != request:
            self._run.answers[request] = source
        return page


class Replay(Web):
    """Answers as the site did during a run, and never goes online."""

    def __init__(self, run: Run, snapshot: Snapshot) -> None:
        self._run, self._snapshot = run, snapshot
        self.place = 0  # of the page that it gave last

    def inputs(self, places: Sequence[int]) -> Iterator[Page]:
        for place, page in zip(places, self._snapshot.pages(places), strict=False):
            self.place = place
            yield page

    @property
    def can_press(self) -> bool:
        return self._run.options.render

    def follow(self, address: str, home: str, encoding: str | None = None, *, unless: Container[str] = ()) -> Page:
        return self._answer(address)

    def press(self, page: Page, control: int, home: str) -> Page | None:
        request = _request("press", page)
        return None if self._run.answers.get(request) == NO_PAGE else self._answer(request)

    def scroll_on(self, page: Page, pages: int | None) -> Page:
        return self._answer(_request("scroll", page))

    def _answer(self, request: str) -> Page:
        if request in self._run.failures:
            raise DownloadError(self._run.failures[request])
        if (place := self._snapshot.place_of.get(self._run.answers.get(request, request))) is None:
            raise NotRecordedError(
                "This run ended before it had every page, so the table has only what was read until then. "
                "Choose “Run again” for the rest."
            )
        self.place, page = place, self._snapshot.page(place)
        page.source = page.given_url or page.source  # without the number that tells pages of one address apart
        return page


def digest_of(page: Page) -> str:
    html = page.html.encode(errors="replace") if isinstance(page.html, str) else page.html
    return blake2b(html, digest_size=12).hexdigest()


def _request(action: str, page: Page) -> str:
    """The pages of a pager that works by script may all have one address."""
    return f"{action} {digest_of(page)}"
