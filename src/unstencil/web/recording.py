"""A run downloads through a `Recorder`. Its table is then made by the same code, through a `Replay`."""

from collections.abc import Callable, Container

from unstencil.errors import DownloadError, InputError, UnstencilError
from unstencil.page import Page
from unstencil.sources.web import Web
from unstencil.web.job import Run
from unstencil.web.library import Snapshot


class NotRecordedError(UnstencilError):
    """The run ended before it came to a page."""


class Recorder(Web):
    """Follows links through another `Web`, and notes in the run what each gave."""

    def __init__(self, web: Web, run: Run, keep: Callable[[Page], object]) -> None:
        self._inner, self._run, self._keep = web, run, keep

    def follow(self, address: str, home: str, encoding: str | None = None, *, unless: Container[str] = ()) -> Page:
        try:
            page = self._inner.follow(address, home, encoding, unless=unless)
        except InputError as error:
            self._run.failures[address] = str(error)
            raise
        if page.source != address:
            self._run.redirects[address] = page.source
        self._keep(page)
        return page


class Replay(Web):
    """Answers as the site did during a run, and never goes online."""

    def __init__(self, run: Run, snapshot: Snapshot) -> None:
        self._run, self._snapshot = run, snapshot

    def follow(self, address: str, home: str, encoding: str | None = None, *, unless: Container[str] = ()) -> Page:
        if address in self._run.failures:
            raise DownloadError(self._run.failures[address])
        if (place := self._snapshot.place_of.get(self._run.redirects.get(address, address))) is None:
            raise NotRecordedError(
                "This run ended before it had every page, so the table has only what was read until then. "
                "Choose “Run again” for the rest."
            )
        return self._snapshot.page(place)
