"""The pages that the user has given the app. They live in the store."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import IO

from unstencil.errors import InputError, UsageError
from unstencil.page import Page
from unstencil.sources.crawling import crawl
from unstencil.sources.names import is_url
from unstencil.sources.saved import read_stream
from unstencil.sources.web import Web
from unstencil.store import Collection, Store
from unstencil.web import example
from unstencil.web.tasks import CancelledError, Task

MORE_PAGES = 40
MOST_UNPACKED = 2**30  # bytes of pages in one upload


class Library:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._typed: dict[str, str] = {}  # addresses as typed, since the store gets no password

    def collection(self, work: str) -> Collection:
        if (found := next((each for each in self.store.collections() if each.id == work), None)) is None:
            raise UsageError("These pages are no longer in the store. Start again from the home screen.")
        return found

    def page(self, work: str, place: int) -> Page:
        numbers = list(self.store.sources(work))
        if not 0 <= place < len(numbers):
            raise UsageError("That page is no longer in the store. Start again from the home screen.")
        return next(self.store.pages([numbers[place]]))

    def pages(self, work: str) -> Iterator[Page]:
        return self.store.pages(list(self.store.sources(work)))

    def web(self, work: str) -> AbstractContextManager[Web]:
        """For following links. Only the address that the user typed may be private."""
        if work == example.COLLECTION.id:
            return example.ExampleWeb()
        web = Web()
        for address in filter(None, (self._typed.get(work), self.collection(work).address)):
            web.trust(address)
        return web

    def add_example(self) -> str:
        self.store.save(example.pages().values(), example.COLLECTION)
        return example.COLLECTION.id

    def download(self, address: str, *, render: bool) -> str:
        from unstencil.sources.browser import Browser

        address = address.strip() if "://" in address else f"https://{address.strip()}"
        if not is_url(address):
            raise UsageError("Give an address that starts with http:// or https://. For a saved page, drop its file.")
        with Browser() if render else nullcontext() as browser, Web(browser=browser) as web:
            page = web.get(address)
        self.store.save([page], collection := Collection(secrets.token_hex(6), page.source, page.source))
        self._typed[collection.id] = address
        return collection.id

    def download_more(self, work: str, task: Task) -> None:
        if not (collection := self.collection(work)).address:
            raise UsageError("These pages were not downloaded, so there is no site to fetch more from.")
        with self.web(work) as web, suppress(CancelledError):
            crawl(
                collection.address,
                self.store,
                max_pages=collection.pages + MORE_PAGES,
                collection=work,
                web=web,
                on_error=lambda _: None,
                on_progress=lambda saved, _: task.report(
                    f"{saved:,} pages saved", (saved - collection.pages) / MORE_PAGES
                ),
            )

    def upload(self, files: list[tuple[str, IO[bytes]]], task: Task) -> tuple[str, list[str]]:
        """The new collection, and what could not be read. A file's name is only ever a label."""
        problems: list[str] = []
        folder = files[0][0].partition("/")[0]
        is_one = len(files) == 1 or all(name.startswith(f"{folder}/") for name, _ in files)
        collection = Collection(
            secrets.token_hex(6), folder if is_one else f"{files[0][0]} and {len(files) - 1:,} more"
        )
        self.store.save(_read(files, problems, task), collection)
        return collection.id, problems


def _read(files: Iterable[tuple[str, IO[bytes]]], problems: list[str], task: Task) -> Iterator[Page]:
    """An error here leaves nothing in the store."""
    seen, size = Counter[str](), 0
    for name, stream in files:
        try:
            for found in read_stream(stream, name, None, None):
                if isinstance(found, InputError):
                    problems.append(str(found))
                    continue
                if (size := size + len(found.html)) > MOST_UNPACKED:
                    raise UsageError("These files unpack to over 1 GiB. Use the unstencil command for so much.")
                source = found.source
                while found.source in seen:
                    seen[source] += 1
                    found.source = f"{source} ({seen[source]})"
                seen[found.source] = 1
                task.report(f"{len(seen):,} pages read")
                yield found
        except InputError as error:
            problems.append(str(error))
    if not seen:
        raise InputError(" ".join(problems[:3]) or "These files hold no web pages. Drop HTML, MHTML or WARC files.")
