"""Undo the packings of HTTP as leniently as a browser does."""

import re
import zlib
from collections.abc import Iterable, Iterator

GZIP = b"\x1f\x8b"
ZSTANDARD = (b"\x28\xb5\x2f\xfd", b"\x5d\x2a\x4d\x18")  # a frame, and the dictionary that may open a WARC
AT_ONCE = 2**20  # bytes

_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\r\n<]*)?\r?\n")


def gunzip(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """What follows the last member, often a newline, is ignored. Raises `EOFError` or `zlib.error`."""
    unpacker, data = None, b""
    for chunk in chunks:
        data += chunk
        while data:
            if unpacker is None or unpacker.eof:
                if unpacker and not GZIP.startswith(data[: len(GZIP)]):
                    return
                if len(data) < len(GZIP):
                    break
                unpacker = zlib.decompressobj(wbits=31)
            yield unpacker.decompress(data, AT_ONCE)
            data = unpacker.unused_data if unpacker.eof else unpacker.unconsumed_tail
    if unpacker and not unpacker.eof:
        raise EOFError


def unchunked(body: bytes) -> bytes:
    """An archive's headers do not tell: crawlers keep or remove the chunk sizes, and the header, as they like."""
    chunks, position = [], 0
    while (size := _CHUNK_SIZE.match(body, position)) and int(size[1], 16):
        position = size.end() + int(size[1], 16)
        chunks.append(body[size.end() : position])
    is_chunked = chunks and (size or len(body) - position < len(b"\r\nffffffff\r\n"))  # it may be cut off anywhere
    return b"".join(chunks) if is_chunked else body
