"""Read the HTML pages of a WARC file, cut one into ranges that can be read apart, and write pages to one."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import SEEK_END, BytesIO
from typing import IO, Any, BinaryIO, cast

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from unstencil.errors import InputError
from unstencil.page import Page
from unstencil.page.page import MAX_BYTES
from unstencil.page.responses import HTML_TYPES, MediaType
from unstencil.sources.packing import GZIP, ZSTANDARD, unchunked

WINDOW = 2**18

_GZIP_MEMBER = re.compile(rb"\x1f\x8b\x08")
_PLAIN_RECORD = re.compile(rb"(?<=\r\n\r\n)WARC/1\.[01]\r\n(?=(?:.+\n){0,12}WARC-Record-ID: )")


def read_warc(stream: IO[bytes], source: str, encoding: str | None = None) -> Iterator[Page | InputError]:
    """A page's source is its address. Errors, redirects and all that is not HTML are passed over."""
    wanted = WarcRecordType.response | WarcRecordType.resource
    try:
        for record in ArchiveIterator(cast(BinaryIO, stream), wanted, parse_http=False):
            block = record.reader.read(MAX_BYTES + WINDOW)
            if len(block) < min(record.content_length, MAX_BYTES):
                raise EOFError("a record ends early")
            try:
                yield from _page_in(record, block, encoding)
            except InputError as error:
                yield error
        if stream.seekable() and _ends_in_a_header(stream):
            raise EOFError("a record ends early")
    except (OSError, EOFError, ValueError) as error:
        yield InputError(f"{source}: the WARC file is cut off or damaged ({error}). The pages before that were read.")


def _ends_in_a_header(stream: IO[bytes]) -> bool:
    """FastWARC takes a gzip member that is cut off before its first byte of data for the end."""
    stream.seek(max(stream.seek(0, SEEK_END) - 600, 0))
    tail, unpacker = stream.read(), zlib.decompressobj(wbits=31)
    with suppress(zlib.error):
        if starts := [match.start() for match in _GZIP_MEMBER.finditer(tail)]:
            return b"WARC/".startswith(unpacker.decompress(tail[starts[-1] :])[:5]) and not unpacker.eof
    return False


def _page_in(record: WarcRecord, block: bytes, encoding: str | None) -> Iterator[Page]:
    url = (record.headers.get("WARC-Target-URI") or "").strip("<>")
    kind, body = MediaType.of(record.headers.get("Content-Type")), block
    if record.is_http:
        # A body that fails to decode would end the archive's iterator, so a copy is decoded.
        try:
            reply = _reply(block, "none")
        except (OSError, ValueError):
            raise InputError(f"{url}: its record holds no HTTP reply.") from None
        stated = ", ".join(value for name, value in reply.http_headers if name.lower() == "content-type")
        kind = MediaType.of(stated or record.headers.get("WARC-Identified-Payload-Type"))
        if reply.http_headers.status_code != 200 or kind.name not in HTML_TYPES:
            return
        stored = reply.reader.read()
        body = unchunked(stored)
        if reply.http_headers.get("Content-Encoding"):
            with suppress(OSError, ValueError):  # some crawlers decode the body and keep the headers
                body = _reply(block[: len(block) - len(stored)] + body, "content").reader.read(MAX_BYTES + 1)
    if kind.name in HTML_TYPES and body.strip():
        yield Page(body, url or None, encoding or kind.charset)


def _reply(block: bytes, decoding: Any) -> WarcRecord:
    record = WarcRecord()
    record.init_headers(WarcRecordType.response)
    record.is_http = True
    record.set_bytes_content(block)
    record.parse_http(decoding, quirks_mode=True)
    return record


def ranges(stream: IO[bytes], size: int, step: int) -> Iterator[tuple[int, int]]:
    """Each starts with a record. A file that was gzipped whole, or is in Zstandard, is one range."""
    opening = stream.read(4)
    is_packed = opening.startswith(GZIP)
    start, step = 0, size if opening.startswith(ZSTANDARD) else step
    while start < size:
        stop = _next_record(stream, start + (step if is_packed else 4 * step), size, is_packed)
        yield start, stop
        start = stop


def _next_record(stream: IO[bytes], position: int, size: int, is_packed: bool) -> int:
    while position < size:
        stream.seek(position)
        window = stream.read(WINDOW + 4096)
        for match in (_GZIP_MEMBER if is_packed else _PLAIN_RECORD).finditer(window):
            if not is_packed or _unpacks_to_record(window[match.start() :][:4096]):
                return position + match.start()
        position += WINDOW
    return size


def _unpacks_to_record(data: bytes) -> bool:
    try:
        return zlib.decompressobj(wbits=31).decompress(data, 8).startswith(b"WARC/1.")
    except zlib.error:
        return False


def packed_record(page: Page) -> bytes:
    """The page as a gzipped response record. Its body is already decoded, and no cookie goes into the file."""
    body, charset = (page.html.encode(), "utf-8") if isinstance(page.html, str) else (page.html, page.encoding)
    kind = f"text/html; charset={charset}" if charset else "text/html"
    record = WarcRecord()
    record.init_headers(WarcRecordType.response)
    record.headers.set("WARC-Target-URI", page.given_url or "")
    record.is_http = True
    head = f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
    record.set_bytes_content(head.encode() + body)
    record.write(written := BytesIO(), checksum_data=True)
    return gzip.compress(written.getvalue(), 6)
