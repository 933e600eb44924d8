"""Read one saved page: plain, gzipped or MHTML, told apart by its first bytes."""

import gzip
import re
import zlib
from io import BufferedReader
from pathlib import Path
from typing import IO, cast

from unstencil.errors import InputError
from unstencil.page import Page
from unstencil.page.page import check_size

_GZIP = b"\x1f\x8b"
_MHTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE
)


def read_file(path: str, url: str | None, encoding: str | None) -> Page:
    try:
        with Path(path).open("rb") as stream:
            return read_stream(stream, path, url, encoding)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file or folder. Check the name.") from None
    except IsADirectoryError:
        raise InputError(f"{path}: this folder holds no HTML or MHTML files. Name the files themselves.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None


def read_stream(stream: IO[bytes], source: str, url: str | None, encoding: str | None) -> Page:
    data = _read_bounded(stream, source)
    if not data.strip(b" \t\r\n\xef\xbb\xbf\xff\xfe"):
        raise InputError(f"{source}: the file is empty. Save the page again.")
    if _MHTML.match(data[:4096]):
        return _from_mhtml(data, source, url, encoding)
    return Page(data, url, encoding, source=source)


def _read_bounded(stream: IO[bytes], source: str) -> bytes:
    is_packed = cast(BufferedReader, stream).peek(2).startswith(_GZIP)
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
