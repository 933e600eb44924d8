"""Read a saved file: HTML, MHTML, HAR or WARC, each also gzipped, told apart by its first bytes."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BufferedReader, RawIOBase
from pathlib import Path
from typing import IO, cast

from unstencil.errors import InputError
from unstencil.page import Page
from unstencil.page.page import check_size
from unstencil.page.parsing import known_charset, shown_source
from unstencil.sources.har import HAR, read_har
from unstencil.sources.names import is_remote
from unstencil.sources.packing import AT_ONCE, GZIP, ZSTANDARD, gunzip
from unstencil.sources.remote import open_remote

OPENING = 4096  # bytes that tell a file's kind

_MHTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE
)
_BLANK = re.compile(rb"[ \t\r\n\xef\xbb\xbf\xff\xfe]*")
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"')
_DATA_SUFFIX = re.compile(r"\.(csv|tsv|jsonl?|ndjson)(?:\.gz)?$", re.IGNORECASE)


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """A local file, or a remote one that fsspec can reach."""
    try:
        with open_remote(path) if is_remote(path) else open(path, "rb") as stream:  # noqa: PTH123
            yield stream
    except FileNotFoundError:
        raise InputError(f"{path}: no such file or folder. Check the name.") from None
    except IsADirectoryError:
        raise InputError(
            f"{path}: this folder holds no HTML, MHTML, HAR or WARC files. Name the files themselves."
        ) from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}.") from None


def read_stream(stream: IO[bytes], source: str, url: str | None, encoding: str | None) -> Iterator[Page | InputError]:
    buffered = stream if isinstance(stream, BufferedReader) else BufferedReader(cast(RawIOBase, stream))
    if _is_warc(buffered.peek(OPENING), source):
        from unstencil.sources.warc import read_warc

        yield from read_warc(buffered, source, encoding)
        return
    data = _read_bounded(buffered, source)
    if _BLANK.fullmatch(data):
        raise InputError(f"{source}: the file is empty. Save the page again.")
    if HAR.match(data):
        yield from read_har(data, source, encoding)
    elif (suffix := _DATA_SUFFIX.search(source)) or _JSON.match(data):
        kind = suffix[1].upper() if suffix else "JSON"
        raise InputError(f"{source}: this is {kind}, not HTML. Give the web page that shows the data.")
    else:
        is_mhtml = _MHTML.match(data[:OPENING])
        page = _from_mhtml(data, source, url, encoding) if is_mhtml else Page(data, url, encoding, source=source)
        shown = shown_source(cast(bytes, page.html), known_charset(page.encoding))
        yield Page(shown.encode(), url, "utf-8", source=source) if shown else page


def _is_warc(head: bytes, source: str) -> bool:
    if head.startswith(ZSTANDARD):
        return ".htm" not in Path(source).name.lower()
    with suppress(zlib.error):
        head = zlib.decompressobj(wbits=31).decompress(head[:OPENING], 8) if head.startswith(GZIP) else head
    return head.startswith(b"WARC/")


def _read_bounded(stream: BufferedReader, source: str) -> bytes:
    is_packed, stored = stream.peek(len(GZIP)).startswith(GZIP), iter(partial(stream.read, AT_ONCE), b"")
    chunks, size = [], 0
    try:
        for chunk in gunzip(stored) if is_packed else stored:
            chunks.append(chunk)
            check_size(size := size + len(chunk), source)
    except EOFError:
        raise InputError(f"{source}: the gzip file is truncated. Download or copy it again.") from None
    except zlib.error:
        raise InputError(f"{source}: the gzip file is damaged. Download or copy it again.") from None
    return b"".join(chunks)


def _from_mhtml(data: bytes, source: str, url: str | None, encoding: str | None) -> Page:
    from email import message_from_bytes

    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    part = next((part for part in message.walk() if part.get_content_type() == "text/html"), None)
    if part is None:
        raise InputError(f"{source}: this MHTML file holds no HTML page. Save the page again.")
    location = "".join(str(part.get("Content-Location", "")).split())
    address = url or (location if location.startswith(("http://", "https://")) else None)
    return Page(
        cast(bytes, part.get_payload(decode=True)),
        address,
        encoding or known_charset(part.get_content_charset()),
        source=source,
    )
