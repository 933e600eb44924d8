"""The absolute addresses of links and images, by the WHATWG URL standard."""

import codecs
import re
from urllib.parse import quote, urlsplit

from ada_url import join_url
from turbohtml import Element

from unstencil.page.images import image_source

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:")
_HARMLESS_SCHEMES = ("http:", "https:", "ftp:", "mailto:", "tel:", "magnet:")
_IGNORED_IN_URLS = re.compile(r"^[\x00-\x20]+|[\t\r\n]|[\x00-\x20]+$")
# Most links are written as the standard would write them, and this test is five times as quick as parsing.
_PLAIN = re.compile(
    r"(?P<origin>(?P<scheme>https?:)?//(?:(?!xn--)[a-z\d-]++\.)++[a-z]++)?"
    r"/(?:[\w-][\w.,%+=@~:-]*+(?:/|(?![^?#])))*+(?:\?[\w.,%+=&/:-]++)?(?:#[\w-]++)?",
    re.ASCII,
)
_NO_BASE = "https://base.invalid/"
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
# Python's names for encodings that browsers name otherwise, or take to be wider.
_CODECS = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "Big5": "big5hkscs", "windows-874": "cp874"}
_CODECS |= {"x-mac-cyrillic": "mac_cyrillic", "ISO-8859-8-I": "iso8859_8"}


class Links:
    """Resolves references against one page's base URL. With no base, a relative one stays as written.

    A query is written in the page's `encoding`, which is how its server will read it.
    """

    def __init__(self, base: str | None, encoding: str | None = None) -> None:
        plain = _PLAIN.fullmatch(base or "")
        if plain and plain["scheme"]:
            self._base, self._origin = base, plain["origin"]
        else:
            self._base = _joined(_NO_BASE, base) if base and _is_absolute(base) else None
            self._origin = (_joined(self._base, "/") or "")[:-1] if self._base else ""
        self._codec = _query_codec(encoding)

    def absolute(self, reference: str | None) -> str | None:
        """None for a reference that leads nowhere, or would run code."""
        if not reference:
            return None
        if plain := _PLAIN.fullmatch(reference):
            if not plain["origin"]:
                return self._origin + reference
            if plain["scheme"]:
                return reference
            if self._origin.startswith("https:"):
                return f"https:{reference}"
        if not reference.isprintable() or " " in reference:
            reference = _IGNORED_IN_URLS.sub("", reference)
        if reference in {"", "#", "#!"}:
            return None
        if self._base is None and not _is_absolute(reference):
            return reference
        if self._codec and not reference.isascii():
            reference = _with_encoded_query(reference, self._codec)
        address = _joined(self._base or _NO_BASE, reference)
        is_own_scheme = self._base is not None and not _SCHEME.match(reference)
        return address if address and (address.startswith(_HARMLESS_SCHEMES) or is_own_scheme) else None

    def image(self, image: Element) -> str | None:
        """The address of the picture that a reader ends up seeing, also where a script loads it late."""
        return self.absolute(image_source(image))


def host_of(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _is_absolute(reference: str) -> bool:
    return bool(_SCHEME.match(reference)) or reference[:2].replace("\\", "/") == "//"


def _joined(base: str, reference: str) -> str | None:
    try:
        return str(join_url(base, reference))
    except ValueError:
        return None


def _query_codec(encoding: str | None) -> str | None:
    """None for UTF-8, which also serves pages in UTF-16."""
    try:
        return codecs.lookup(_CODECS.get(encoding, encoding)).name if encoding and encoding[:3] != "UTF" else None
    except LookupError:
        return None


def _with_encoded_query(reference: str, codec: str) -> str:
    rest, mark, fragment = reference.partition("#")
    path, question, query = rest.partition("?")
    query = _BEYOND_ASCII.sub(lambda match: quote(match[0].encode(codec, "xmlcharrefreplace"), safe=""), query)
    return path + question + query + mark + fragment
