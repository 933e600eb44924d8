"""A shard is a share of the input that one worker reads by itself. It names its pages and seldom holds them."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING, TypeAlias
from zlib import crc32

from unstencil.errors import InputError, without_password
from unstencil.page import Page
from unstencil.sources.saved import opened, read_stream

if TYPE_CHECKING:
    from unstencil.store import Store

Found: TypeAlias = Page | InputError


@dataclass(frozen=True)
class File:
    path: str
    size: int
    version: float | str  # so that a job that resumes can tell
    url: str | None
    encoding: str | None

    def read(self) -> Iterator[Found]:
        with opened(self.path) as stream:
            yield from read_stream(stream, without_password(self.path), self.url, self.encoding)

    @classmethod
    def of(cls, path: str, url: str | None, encoding: str | None) -> "File":
        try:
            status = os.stat(path)  # noqa: PTH116 (a Path would double the time of listing a folder)
        except (OSError, ValueError):
            return cls(path, 0, 0, url, encoding)
        return cls(path, status.st_size, status.st_mtime, url, encoding)


@dataclass(frozen=True)
class WarcRange:
    file: File
    start: int
    size: int

    def read(self) -> Iterator[Found]:
        from unstencil.sources.warc import read_warc

        with opened(self.file.path) as stream:
            stream.seek(self.start)
            part = stream if self.start + self.size >= self.file.size else BytesIO(stream.read(self.size))
            yield from read_warc(part, self.file.path, self.file.encoding)


@dataclass(frozen=True)
class Stored:
    store: "Store"
    numbers: list[int]
    size: int

    def read(self) -> Iterator[Found]:
        return self.store.pages(self.numbers)


@dataclass(frozen=True)
class Held:
    """What only the main process can get: standard input, downloads and rendered pages."""

    found: Found
    size: int

    def __repr__(self) -> str:
        """With a checksum, so that a job that resumes can tell."""
        html = self.found.html if isinstance(self.found, Page) else ""
        return f"Held({self.size}, {crc32(html.encode(errors='replace') if isinstance(html, str) else html)})"

    def read(self) -> Iterator[Found]:
        yield self.found.unparsed() if isinstance(self.found, Page) else self.found

    @classmethod
    def of(cls, found: Found) -> "Held":
        return cls(found.unparsed(), len(found.html)) if isinstance(found, Page) else cls(found, 0)


Piece: TypeAlias = File | WarcRange | Stored | Held


@dataclass(frozen=True)
class Shard:
    pieces: tuple[Piece, ...]

    @property
    def size(self) -> int:
        return sum(piece.size for piece in self.pieces)

    def read(self) -> Iterator[Found]:
        for piece in self.pieces:
            try:
                yield from piece.read()
            except InputError as error:
                yield error
