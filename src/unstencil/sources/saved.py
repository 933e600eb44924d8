"""Read a saved file: HTML, gzipped HTML, MHTML or WARC, told apart by its first bytes."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader, RawIOBase
from pathlib import Path
from typing import IO, cast

from unstencil.errors import InputError
from unstencil.page import Page
from unstencil.page.page import check_size
from unstencil.sources.names import is_remote, remote_system

_GZIP = b"\x1f\x8b"
_MHTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE
)


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """A local file, or a remote one that fsspec can reach."""
    try:
        if is_remote(path):
            system, inner = remote_system(path)
            stream = system.open(inner, "rb")
        else:
            stream = Path(path).open("rb")  # noqa: SIM115
        with stream:
            yield stream
    except FileNotFoundError:
        raise InputError(f"{path}: no such file or folder. Check the name.") from None
    except IsADirectoryError:
        raise InputError(
            f"{path}: this folder holds no HTML, MHTML or WARC files. Name the files themselves."
        ) from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}.") from None


def read_stream(stream: IO[bytes], source: str, url: str | None, encoding: str | None) -> Iterator[Page | InputError]:
    buffered = stream if isinstance(stream, BufferedReader) else BufferedReader(cast(RawIOBase, stream))
    if _is_warc(buffered.peek(4096)):
        from unstencil.sources.warc import read_warc

        yield from read_warc(buffered, source, encoding)
        return
    data = _read_bounded(buffered, source)
    if not data.strip(b" \t\r\n\xef\xbb\xbf\xff\xfe"):
        raise InputError(f"{source}: the file is empty. Save the page again.")
    is_mhtml = _MHTML.match(data[:4096])
    yield _from_mhtml(data, source, url, encoding) if is_mhtml else Page(data, url, encoding, source=source)


def _is_warc(head: bytes) -> bool:
    with suppress(zlib.error):
        head = zlib.decompressobj(wbits=31).decompress(head[:4096], 8) if head.startswith(_GZIP) else head
    return head.startswith(b"WARC/")


def _read_bounded(stream: BufferedReader, source: str) -> bytes:
    is_packed = stream.peek(2).startswith(_GZIP)
    reader = gzip.GzipFile(fileobj=stream) if is_packed else stream
    chunks, size = [], 0
    try:
        while chunk := reader.read(2**20):
            chunks.append(chunk)
            check_size(size := size + len(chunk), source)
    except EOFError:
        raise InputError(f"{source}: the gzip file is truncated. Download or copy it again.") from None
    except (gzip.BadGzipFile, zlib.error):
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
        cast(bytes, part.get_payload(decode=True)), address, encoding or part.get_content_charset(), source=source
    )
