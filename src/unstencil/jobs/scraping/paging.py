"""Walk from one page of a list to the next, and tell the list's real end from a walk that was stopped."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from unstencil.errors import InputError
from unstencil.jobs.lists import Gatherer
from unstencil.jobs.loop import Loop
from unstencil.jobs.repeats import Listed
from unstencil.language.words.pagers import HELD_BACK, NO_RESULTS
from unstencil.page import Page
from unstencil.sources.defects import defects
from unstencil.sources.pager import Pager
from unstencil.sources.web import Web

_PASSWORD = "input[type=password i]"


@dataclass
class Walk:
    """Over the pages of one list, of which `most` are wanted, or all if that is None."""

    web: Web
    loop: Loop
    gatherer: Gatherer
    most: int | None
    encoding: str | None
    note: Callable[[str], object]
    count: int = 0  # of the pages that gave records
    _last_wanted: tuple[Pager, int] | None = None  # with its number of rows
    _is_linked: bool = False  # whether a real link led to the current page
    _addresses: set[str | None] = field(default_factory=set)
    _contents: set[int] = field(default_factory=set)
    _is_repeat: bool = False

    @property
    def has_more(self) -> bool:
        """Whether the list goes on after the pages that were wanted. It is dear to find out."""
        if self._last_wanted is None:
            return False
        pager, rows = self._last_wanted
        return self._way_on(pager, rows) != (None, None) or pager.promises_more(rows)

    def pages(self, page: Page) -> Iterator[Listed]:
        """Each page, once its records are gathered. Raises `InputError` where the list is not read to its end."""
        home = page.url
        rows = self._add(page := self._grown(page))
        while rows:
            self.count += 1
            self._addresses.add(page.url)
            yield Listed(page.source, page.url, rows, is_followed=self.count > 1)
            pager = Pager(page, self.count)
            if self.count == self.most:
                self._last_wanted = (pager, rows)
                if self.most > 1:
                    self._stop("that many were asked for" if self.has_more else "it has no next link")
                return None
            link, control = self._way_on(pager, rows)
            if link is None and control is None:
                return self._end(pager, rows, "its next link leads back" if pager.link else "it has no next link")
            if (following := self._following(page, home, link, control)) is None:
                return self._end(pager, rows, "pressing its pager changes nothing")
            if not (added := self._add(following)):
                return self._without_records(page, pager, rows, following, link) if added == 0 else None
            page, rows, self._is_linked = following, added, link is not None
        return None

    def _way_on(self, pager: Pager, rows: int) -> tuple[str | None, int | None]:
        """A link, or else a control to press."""
        if pager.link and pager.link not in self._addresses:
            return pager.link, None
        # A pager that has had real links so far would have one now, so its "next" without an address is dead.
        return None, pager.control if not self._is_linked or pager.promises_more(rows) else None

    def _add(self, page: Page) -> int | None:
        """None if it failed, which the loop has reported."""
        return next(self.loop.each(lambda each: self.gatherer.add(each, self.count > 0, self._is_new), [page]), None)

    def _is_new(self, content: object) -> bool:
        self._is_repeat = (key := hash(content)) in self._contents
        self._contents.add(key)
        return not self._is_repeat

    def _grown(self, page: Page) -> Page:
        """A list that grows as it is scrolled has no pages, so `most` says how long to go on."""
        if page.is_unfinished and self.most != 1:
            page = self.web.scroll_on(page, self.most)
        if page.is_unfinished and self.most is None:
            self.loop.fail(f"{page.source}: the list did not finish loading, so it may lack records. Try again later.")
        elif page.is_unfinished:
            self.loop.fail(f"{page.source}: the list was still loading, so it may lack records. Use --pages all.")
        return page

    def _following(self, page: Page, home: str | None, link: str | None, control: int | None) -> Page | None:
        if link is None and not (self.web.can_press and page.source == page.given_url):
            advice = "Use --render." if page.source == page.given_url else "Give its address and --render."
            raise self._stopped(f"its pager shows more pages, but works only by script or form. {advice}")
        if home is None:
            raise InputError(f"{page.source}: its address is unknown, so its next link cannot be followed. Give --url.")
        self._addresses.add(link or page.url)
        try:
            found = self.web.follow(link, home, self.encoding) if link else self.web.press(page, control or 0, home)
        except InputError as error:
            raise InputError(f"stopped after page {self.count:,}, since the next one failed. {error}") from None
        self.loop.problems += defects(found) if found else ()
        return found and self._grown(found)

    def _without_records(self, page: Page, pager: Pager, rows: int, following: Page, link: str | None) -> None:
        if self._is_repeat:
            return self._end(pager, rows, "the next one repeats an earlier one")
        if len(following.body.select(_PASSWORD)) > len(page.body.select(_PASSWORD)):
            raise self._stopped(f"{following.source} asks for a login. Pass your browser's cookie with --header.")
        if not _is_emptied_list(following, page, link):
            raise self._stopped(f"{following.source} is another kind of page, with no records. Open it in a browser.")
        return self._end(pager, rows, "the next one has no records")

    def _end(self, pager: Pager, rows: int, why: str) -> None:
        if pager.promises_more(rows):
            advice = "Open it in a browser." if self.web.can_press else "Try --render."
            raise self._stopped(f"its pager shows more pages, but {why}. {advice}")
        self._stop(why)

    def _stop(self, why: str) -> None:
        self.note(f"stopped after page {self.count:,}: {why}.")

    def _stopped(self, why: str) -> InputError:
        return InputError(f"stopped early, after page {self.count:,}: {why}")


def _is_emptied_list(page: Page, before: Page, link: str | None) -> bool:
    """Whether it is the list's own page with nothing on it, as a pager without an end gives after the last record."""
    known, texts = set(_texts(before)), _texts(page)
    new = " ".join(text for text in texts if text not in known).lower()
    if re.search(NO_RESULTS, new):
        return True
    is_redirected = link is not None and _path(page.url) != _path(link)
    has_same_frame = 2 * sum(text in known for text in texts) >= len(texts)
    return has_same_frame and not is_redirected and not page.needs_scripts and not re.search(HELD_BACK, new)


def _texts(page: Page) -> list[str]:
    return list(page.tree.text[page.tree.is_text & ~page.tree.hidden])


def _path(address: str | None) -> str:
    return (address or "").partition("://")[2].partition("?")[0].rstrip("/")
