"""What a page states about itself: in JSON-LD, in its head, and in marked elements. Nothing is guessed from prose."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from html import unescape
from typing import Any

from unstencil.language import find_dates
from unstencil.page import Page

LONGEST_AUTHOR = 100

_WORK = re.compile("Article|Posting|Report|Recipe|Review|Question|VideoObject|WebPage|HowTo")
_AUTHOR_NAMES = ("author", "article:author", "citation_author", "dc.creator", "dcterms.creator", "parsely-author")
_DATE_NAMES = (
    *("article:published_time", "datepublished", "citation_publication_date", "citation_date", "date", "pubdate"),
    *("dc.date", "dc.date.issued", "dcterms.date", "dcterms.created", "parsely-pub-date"),
)
_AUTHOR_ELEMENTS = (
    "[rel~=author]:not(link), [itemprop~=author] [itemprop=name], [itemprop~=author]:not(:has([itemprop]))"
)
_DATE_ELEMENTS = ("[itemprop~=datePublished]", "time[pubdate], time.published", ":is(article, main) time")
_SITE_NAME = re.compile(r" [|·•»–—-] | :: ")
_ISO_DAY = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)")


class Stated:
    def __init__(self, page: Page) -> None:
        self._page, self._meta = page, page.meta

    def title(self) -> str | None:
        """The heading that the head agrees with, or else the head's title without the site's name."""
        stated = _cleaned([self._meta.get("og:title"), *self._of_works("headline"), self._meta.get("<title>")])
        site = self._meta.get("og:site_name", "").strip().casefold()
        headings = [each.strip("¶# ") for each in _cleaned(each.text for each in self._page.body.select("h1")[:5])]
        agreed = [
            heading
            for heading in headings
            for title in stated
            if heading.casefold() != site and heading.casefold() in title.casefold() and 4 * len(heading) > len(title)
        ]
        if agreed or not stated:
            return max(agreed or headings[:1], key=len, default=None)
        parts = _SITE_NAME.split(stated[0])
        if len(parts) > 1 and (parts[-1].casefold() == site or (not site and len(parts[-1]) < len(stated[0]) / 2)):
            return stated[0][: [*_SITE_NAME.finditer(stated[0])][-1].start()]
        return stated[0]

    def author(self) -> str | None:
        def sources() -> Iterator[Iterable[object]]:
            yield from map(self._names, self._of_works("author"))
            yield from ([self._meta.get(name)] for name in _AUTHOR_NAMES)
            for element in self._page.body.select(_AUTHOR_ELEMENTS)[:3]:
                yield [element.attr("content") or element.text]

        for source in sources():
            if names := [name for name in _cleaned(source) if len(name) <= LONGEST_AUTHOR and "://" not in name]:
                return "; ".join(dict.fromkeys(re.sub("^[Bb]y ", "", name) for name in names))
        return None

    def date(self) -> str | None:
        def sources() -> Iterator[object]:
            yield from self._of_works("datePublished")
            yield from map(self._meta.get, _DATE_NAMES)
            for selector in _DATE_ELEMENTS:
                # Many dates are those of a list's items, not the page's.
                if 0 < len(found := self._page.body.select(selector)) <= 3:
                    yield found[0].attr("datetime") or found[0].attr("content") or found[0].text

        days = (_read_day(text, self._page.language) for source in sources() for text in _cleaned([source]))
        return next(filter(None, days), None)

    def language(self) -> str | None:
        return self._page.language or self._meta.get("og:locale", "").strip().replace("_", "-") or None

    def _names(self, author: object) -> Iterator[object]:
        for each in author if isinstance(author, list) else [author]:
            if isinstance(each, dict):
                described = (thing for thing in self._things if "@id" in each and thing.get("@id") == each["@id"])
                yield each.get("name") or next(filter(None, (thing.get("name") for thing in described)), None)
            else:
                yield each

    def _of_works(self, name: str) -> list[object]:
        return [thing[name] for thing in self._things if name in thing and _WORK.search(str(thing.get("@type")))]

    @cached_property
    def _things(self) -> list[dict[str, Any]]:
        things, pending = [], list[object](self._page.document.json_ld())
        for each in pending:
            if isinstance(each, list):
                pending += each
            elif isinstance(each, dict):
                things.append(each)
                pending += [each.get("@graph"), each.get("mainEntity")]
        return things


def _cleaned(values: Iterable[object]) -> list[str]:
    texts = (" ".join(unescape(value).split()) for value in values if isinstance(value, str))
    return [text.encode(errors="replace").decode() for text in texts if text]  # JSON can hold half a character


def _read_day(text: str, language: str | None) -> str | None:
    found = find_dates(match[0] if (match := _ISO_DAY.match(text)) else text[:60], language)
    return date.isoformat(day) if found and (day := found[0].value()) else None
