"""The addresses in a site's sitemaps, in each form of the protocol: XML, an index, RSS, Atom and plain text."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from unstencil.errors import DownloadError, InputError
from unstencil.page.links import Links
from unstencil.page.page import check_size
from unstencil.sources.names import is_url
from unstencil.sources.packing import GZIP, gunzip
from unstencil.sources.reading import OnError
from unstencil.sources.web import Web

MOST_SITEMAPS = 50_000  # what one index may hold

_ENTRIES = {"url": "loc", "sitemap": "loc", "item": "link", "entry": "link"}  # each with the child that has its address


def listed(web: Web, home: str, on_error: OnError) -> Iterator[list[str]]:
    """The pages of each sitemap in turn. A site need not have any, but one that it names must be readable."""
    named = web.sitemaps(home)
    guessed = None if named else Links(home).absolute("/sitemap.xml")
    sitemaps = list(dict.fromkeys(named)) or [guessed or ""]
    seen = set(sitemaps)
    for place, address in enumerate(sitemaps):
        if place == MOST_SITEMAPS:
            on_error(DownloadError(f"{home}: it has over {MOST_SITEMAPS:,} sitemaps, and the rest are not read."))
            return
        pages, links = [], Links(address)
        try:
            for kind, reference in _entries(web.sitemap(address, home), address):
                if (link := links.absolute(reference)) and kind != "sitemap":
                    pages.append(link)
                elif link and link not in seen:
                    seen.add(link)
                    sitemaps.append(link)
        except InputError as error:
            if address != guessed or pages:
                on_error(DownloadError(f"{error} Pages that only this sitemap lists are missed."))
        if pages:
            yield pages


def _entries(data: bytes | None, address: str) -> Iterator[tuple[str, str]]:
    """Each entry's tag and address, up to the first fault."""
    if data is None:
        raise DownloadError(f"{address}: there is no such sitemap.")
    data = (_unpacked(data, address) if data.startswith(GZIP) else data).removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data.startswith((b"<", b"\xff\xfe", b"\xfe\xff")):
        yield from (("url", line) for line in data.decode(errors="replace").split() if is_url(line))
        return
    parser: XMLPullParser[Element] = XMLPullParser(["end"])
    try:
        parser.feed(data)
        for *_, element in parser.read_events():
            if isinstance(element, Element) and (kind := _name(element)) in _ENTRIES:
                own = (each for each in element if _name(each) == _ENTRIES[kind])
                own = (each for each in own if each.get("rel", "alternate") == "alternate")
                yield from ((kind, (each.get("href") or each.text or "").strip()) for each in own)
                element.clear()
        parser.close()
    except (ParseError, ValueError, LookupError) as error:
        raise DownloadError(f"{address}: this sitemap is no valid XML ({error}).") from None


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _unpacked(data: bytes, address: str) -> bytes:
    chunks, size = [], 0
    with suppress(EOFError, zlib.error):
        for chunk in gunzip([data]):
            chunks.append(chunk)
            check_size(size := size + len(chunk), address)
        return b"".join(chunks)
    raise DownloadError(f"{address}: this sitemap's gzip data is damaged.")
