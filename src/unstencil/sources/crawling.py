"""Take a whole site, by its links and its sitemap. What is already saved tells where to go on."""

import os
import re
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Protocol

from unstencil.arrays import where
from unstencil.errors import ForbiddenError, InputError, NotHtmlError, OutputError, UsageError
from unstencil.language.words.refusals import ACTIONS, OWN_PAGES
from unstencil.page import Page
from unstencil.page.links import host_of
from unstencil.sources import addresses
from unstencil.sources.names import WARC_SUFFIXES
from unstencil.sources.reading import OnError, raise_error
from unstencil.sources.sitemaps import listed
from unstencil.sources.warc import packed_record, read_warc
from unstencil.sources.web import Web

if TYPE_CHECKING:
    from unstencil.store import Store

_NOT_A_PAGE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|svg|ico|pdf|zip|gz|tar|mp[34]|css|js|xml|exe|dmg|docx?|xlsx?)$", re.IGNORECASE
)
_HAS_EFFECTS = re.compile(
    rf"(?<![a-z])(?:{'|'.join(ACTIONS.values())})(?![a-z])|/(?:{'|'.join(OWN_PAGES.values())})(?:[/?.]|$)"
    r"|[?&](?:add|remove|delete)=",
    re.IGNORECASE,
)


class Archive(Protocol):
    def saved(self, host: str) -> Iterator[Page]: ...
    def save(self, page: Page) -> None: ...


def crawl(
    address: str,
    into: "Store | str | os.PathLike[str]",
    *,
    max_pages: int | None = None,
    collection: str | None = None,
    web: Web | None = None,
    on_error: OnError | None = None,
    on_progress: Callable[[int, int], object] = lambda saved, waiting: None,
) -> int:
    """Save a site's pages in a store or a WARC file, and return how many that now holds of it.

    Pages saved earlier count towards `max_pages`, and are not downloaded again. In a store, each site has a
    `collection` of its own unless one is named.
    """
    with nullcontext(web) if web else Web() as web:
        return _crawl(web, address, into, max_pages, collection, on_error or raise_error, on_progress)


def _crawl(
    web: Web,
    address: str,
    into: "Store | str | os.PathLike[str]",
    max_pages: int | None,
    collection: str | None,
    on_error: OnError,
    on_progress: Callable[[int, int], object],
) -> int:
    first = web.get(address)  # it may redirect, and so tell the site's real name
    archive: Archive = (
        _WarcFile(Path(into)) if isinstance(into, str | os.PathLike) else _InStore(into, first, collection)
    )
    frontier, saved = _Frontier(first.source), set[str]()
    for page in archive.saved(first.host):
        saved.add(page.source)
        frontier.add_links(page)

    def keep(page: Page) -> None:
        if page.source not in saved:
            archive.save(page)
            saved.add(page.source)
        frontier.add_links(page)
        on_progress(len(saved), len(frontier.waiting))

    keep(first)
    sitemaps = listed(web, first.source, on_error)
    frontier.add(next(sitemaps, ()))
    while max_pages is None or len(saved) < max_pages:
        if not frontier.waiting:  # a large site's sitemaps are read only as they are needed
            if (links := next(sitemaps, None)) is None:
                break
            frontier.add(links)
        elif (link := frontier.waiting.popleft()) not in saved:
            try:
                keep(web.follow(link, first.source, unless=saved))
            except (ForbiddenError, NotHtmlError):
                continue
            except InputError as error:
                on_error(error)
    return len(saved)


class _Frontier:
    def __init__(self, home: str) -> None:
        self._home, self._seen = (host_of(home), addresses.parse(home).port), {home}
        self.waiting: deque[str] = deque()

    def add_links(self, page: Page) -> None:
        if "nofollow" not in page.meta.get("robots", "").lower():
            references = dict.fromkeys(page.tree.attribute(where(page.tree.is_tag("a")), "href"))
            self.add(filter(None, map(page.links.absolute, [*references, *page.onward_references])))

    def add(self, links: Iterable[str]) -> None:
        for link in (link.partition("#")[0] for link in links):
            if link in self._seen:
                continue
            with suppress(InputError):
                url = addresses.parse(link)
                is_here = (host_of(str(url)), url.port) == self._home
                if (
                    is_here
                    and str(url) not in self._seen
                    and not _NOT_A_PAGE.search(url.path)
                    and not _HAS_EFFECTS.search(url.raw_path.decode())
                ):
                    self.waiting.append(str(url))
                self._seen.add(str(url))
            self._seen.add(link)


class _InStore:
    def __init__(self, store: "Store", first: Page, collection: str | None) -> None:
        from unstencil.store import Collection

        site = f"{first.host}:{addresses.parse(first.source).port or ''}".rstrip(":")
        self._store, self._collection = store, Collection(collection or site, site, first.source)
        store.create()

    def saved(self, host: str) -> Iterator[Page]:
        return self._store.pages(list(self._store.sources(self._collection.id)))

    def save(self, page: Page) -> None:
        self._store.save([page], self._collection)


class _WarcFile:
    def __init__(self, path: Path) -> None:
        if not path.name.lower().endswith(WARC_SUFFIXES[1]):
            raise UsageError(f"{path}: a crawl is written as gzipped WARC. End the name in .warc.gz")
        self._path = path

    def saved(self, host: str) -> Iterator[Page]:
        if self._path.exists() and self._mend():
            with self._path.open("rb") as stream:
                yield from (
                    each for each in read_warc(stream, str(self._path)) if isinstance(each, Page) and each.host == host
                )

    def save(self, page: Page) -> None:
        try:
            with self._path.open("ab") as stream:
                stream.write(packed_record(page))
        except OSError as error:
            raise OutputError(
                f"{self._path}: cannot be written: {error.strerror}. Mend that, and run it again."
            ) from None

    def _mend(self) -> int:
        """Cut off a last record that an interruption left half written, and return the size that is left."""
        whole = 0
        with self._path.open("r+b") as stream:
            try:
                while size := _member_size(stream):
                    whole += size
                    stream.seek(whole)
            except (zlib.error, ValueError):
                raise OutputError(
                    f"{self._path}: this is no WARC file that a crawl can go on with. Name another."
                ) from None
            return stream.truncate(whole)


def _member_size(stream: IO[bytes]) -> int:
    """Zero where the file ends before the gzip member does."""
    unpacker, size, opening, records = zlib.decompressobj(wbits=31), 0, b"", 0
    while not unpacker.eof and (chunk := stream.read(2**14)):
        unpacked = unpacker.decompress(chunk)
        size, opening, records = (
            size + len(chunk),
            (opening + unpacked)[:5],
            records + unpacked.count(b"WARC-Record-ID"),
        )
        if not b"WARC/".startswith(opening):
            raise ValueError
    if not unpacker.eof and records > 1:  # it was gzipped whole, and cutting it would lose pages
        raise ValueError
    return (size - len(unpacker.unused_data)) * unpacker.eof
