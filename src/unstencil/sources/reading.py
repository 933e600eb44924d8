"""Turn inputs, as a user names them, into shards and pages."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias, cast

from unstencil.errors import InputError, NoTextWarning, Notice, UsageError
from unstencil.page import Page, as_page
from unstencil.page.responses import Response, is_response
from unstencil.sources import names
from unstencil.sources.defects import defects
from unstencil.sources.remote import list_remote
from unstencil.sources.saved import opened, read_stream
from unstencil.sources.shards import File, Found, Held, Piece, Shard, Stored, WarcRange

if TYPE_CHECKING:
    from unstencil.sources.web import Web

OneInput: TypeAlias = str | os.PathLike[str] | Page | bytes | Response
Input: TypeAlias = OneInput | Iterable[OneInput]
OnError: TypeAlias = Callable[[InputError], object]

SHARD_PAGES = 500
SHARD_BYTES = 24 * 2**20
PACKING = 6  # gzipped HTML is about this much smaller


def read_pages(
    *inputs: Input,
    url: str | None = None,
    encoding: str | None = None,
    on_error: OnError | None = None,
    web: "Web | None" = None,
) -> Iterator[Page]:
    """Yield the pages of files, folders, glob patterns, addresses, stores and `-` (standard input), one at a time.

    An input may also be a page, a response, or a list of inputs. `url` and `encoding` apply to every saved page. An
    input that cannot be read raises `InputError`; given `on_error`, the error goes there instead and reading carries
    on. `web` downloads the addresses.
    """
    return _pages(Inputs(inputs, url, encoding, web).found(), on_error or raise_error)


def _pages(found: Iterable[Found], on_error: OnError) -> Iterator[Page]:
    for each in found:
        if isinstance(each, Page):
            yield each
        elif not isinstance(each, Notice):
            on_error(each)


def flattened(inputs: Iterable[object]) -> Iterator[OneInput]:
    for given in inputs:
        if isinstance(given, str | bytes | os.PathLike | Page) or is_response(given):
            yield cast(OneInput, given)
        elif isinstance(given, Iterable) and not hasattr(given, "read"):
            yield from flattened(given)
        else:
            raise UsageError(f"An input is a name, a page, a response or a list of those, not {type(given).__name__}.")


def raise_error(error: InputError) -> None:
    if not isinstance(error, NoTextWarning):
        raise error


@dataclass(frozen=True)
class Inputs:
    given: Iterable[Input]
    url: str | None = None
    encoding: str | None = None
    web: "Web | None" = None
    render: Callable[[Page], Page] | None = None

    def __post_init__(self) -> None:
        if self.url and not names.is_url(self.url):
            raise UsageError(f"{self.url}: give the whole address, such as https://{self.url.lstrip('/')}")

    def shards(self) -> Iterator[Shard]:
        """They follow from the inputs alone, so results are the same for any number of workers."""
        pieces: list[Piece] = []
        size = 0
        for piece in self.pieces():
            pieces.append(piece)
            is_packed = isinstance(piece, File) and piece.path.endswith(".gz")
            size += SHARD_BYTES if isinstance(piece, WarcRange | Stored) else piece.size * (PACKING if is_packed else 1)
            if size >= SHARD_BYTES or len(pieces) >= SHARD_PAGES:
                yield Shard(tuple(pieces))
                pieces, size = [], 0
        if pieces:
            yield Shard(tuple(pieces))

    def found(self) -> Iterator[Found]:
        return (found for piece in self.pieces() for found in Shard((piece,)).read())

    def pieces(self) -> Iterator[Piece]:
        with ExitStack() as stack:
            inputs = self
            for given in flattened(self.given):
                if inputs.web is None and isinstance(given, str) and names.is_url(given):
                    from unstencil.sources.web import Web

                    inputs = replace(self, web=stack.enter_context(Web()))
                try:
                    yield from inputs._rendered(inputs._pieces_of(given))
                except InputError as error:
                    yield Held.of(error)

    def _pieces_of(self, given: OneInput) -> Iterator[Piece]:
        if not isinstance(given, str | os.PathLike):
            yield Held.of(Page(given, self.url, self.encoding) if isinstance(given, bytes) else as_page(given))
        elif (name := os.fspath(given)) == names.STANDARD_INPUT:
            yield from map(Held.of, read_stream(sys.stdin.buffer, "<stdin>", self.url, self.encoding))
        elif self.web and names.is_url(name):
            page = self.web.get(name, self.encoding)
            yield from map(Held.of, defects(page))
            yield Held.of(page)
        elif names.is_store(name):
            yield from _stored(name)
        else:
            passed_over: list[str] = []
            for file in self._files(name, passed_over):
                yield from _ranges(file) if file.path.lower().endswith(names.WARC_SUFFIXES) else [file]
            if passed_over:
                count = (
                    f"{len(passed_over):,} files that are not web pages"
                    if len(passed_over) > 1
                    else "1 file that is not a web page"
                )
                yield Held.of(Notice(f"{name}: passed over {count}, such as {passed_over[0]}."))

    def _files(self, name: str, passed_over: list[str]) -> Iterable[File]:
        if name.lstrip().startswith("<") and not os.path.lexists(name):
            raise UsageError("Here a str is the name of a file or an address. Give HTML as Page(html).")
        if not names.is_remote(name):
            return (File.of(path, self.url, self.encoding) for path in names.expand(name, passed_over) or [name])
        if not (found := sorted(list_remote(name, names.SUFFIXES), key=lambda each: names.natural_order(each.name))):
            raise InputError(f"{name}: there are no HTML, MHTML, HAR or WARC files there. Check the name.")
        return (File(*each, self.url, self.encoding) for each in found)

    def _rendered(self, pieces: Iterator[Piece]) -> Iterator[Piece]:
        if self.render is None:
            return pieces
        return (Held.of(self._render(found)) for piece in pieces for found in Shard((piece,)).read())

    def _render(self, found: Found) -> Found:
        try:
            return self.render(found) if self.render and isinstance(found, Page) and not found.rendering else found
        except InputError as error:
            return error


def _ranges(file: File) -> list[Piece]:
    from unstencil.sources.warc import ranges

    try:
        with opened(file.path) as stream:
            file = replace(file, size=stream.seek(0, os.SEEK_END))
            stream.seek(0)
            found = list(ranges(stream, file.size, SHARD_BYTES // PACKING))
    except InputError as error:
        return [Held.of(error)]
    return [WarcRange(file, start, stop - start) for start, stop in found] if len(found) > 1 else [file]


def _stored(name: str) -> Iterator[Piece]:
    from unstencil.errors import StoreError
    from unstencil.store import Store

    try:
        numbers = list((store := Store(name)).sources())
    except StoreError as error:
        raise InputError(str(error)) from None
    if not numbers:
        raise InputError(f"{store.name}: this store has no saved pages. Fill it with `unstencil crawl`.")
    for start in range(0, len(numbers), SHARD_PAGES):
        some = numbers[start : start + SHARD_PAGES]
        yield Stored(store, some, len(some) * SHARD_BYTES // SHARD_PAGES)
