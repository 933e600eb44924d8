"""Turn inputs, as a user names them, into shards and pages."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

from unstencil.errors import InputError, NoTextWarning, UsageError
from unstencil.page import Page
from unstencil.sources import names
from unstencil.sources.saved import opened, read_stream
from unstencil.sources.shards import File, Found, Held, Piece, Shard, Stored, WarcRange

if TYPE_CHECKING:
    from unstencil.sources.web import Web

Input: TypeAlias = str | os.PathLike[str] | Page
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

    `url` and `encoding` apply to every saved page. An input that cannot be read raises `InputError`; given `on_error`,
    the error goes there instead and reading carries on. `web` downloads the addresses.
    """
    return pages_of(Inputs(inputs, url, encoding, web), on_error)


def pages_of(inputs: "Inputs", on_error: OnError | None) -> Iterator[Page]:
    for piece in inputs.pieces():
        for found in Shard((piece,)).read():
            if isinstance(found, Page):
                yield found
            else:
                (on_error or raise_error)(found)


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

    def pieces(self) -> Iterator[Piece]:
        with ExitStack() as stack:
            inputs = self
            for given in self.given:
                if inputs.web is None and isinstance(given, str) and names.is_url(given):
                    from unstencil.sources.web import Web

                    inputs = replace(self, web=stack.enter_context(Web()))
                try:
                    yield from inputs._rendered(inputs._pieces_of(given))
                except InputError as error:
                    yield Held.of(error)

    def _pieces_of(self, given: Input) -> Iterator[Piece]:
        if isinstance(given, Page):
            yield Held.of(given)
        elif (name := os.fspath(given)) == names.STANDARD_INPUT:
            yield from map(Held.of, read_stream(sys.stdin.buffer, "<stdin>", self.url, self.encoding))
        elif self.web and names.is_url(name):
            yield Held.of(self.web.get(name, self.encoding))
        elif names.is_store(name):
            yield from _stored(name)
        else:
            for path in names.expand(name) or [name]:
                file = File.of(path, self.url, self.encoding)
                yield from _ranges(file) if path.lower().endswith(names.WARC_SUFFIXES) else [file]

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
