"""What an HTTP reply says of its body, and the replies of Scrapy, requests and httpx."""

from email.message import Message
from typing import Any, NamedTuple, Protocol

from unstencil.page.parsing import known_charset

HTML_TYPES = ("text/html", "application/xhtml+xml")

_ASSUMED = {None, "iso-8859-1", "utf-8"}  # what requests and httpx answer where the server named no charset


class MediaType(NamedTuple):
    name: str  # in lower case, or empty
    charset: str | None  # only one that browsers know

    @classmethod
    def of(cls, header: str | None) -> "MediaType":
        """Of a doubled header the last type counts, and a charset from either, as the Fetch standard has it."""
        found = cls("", None)
        for value in (header or "").split(","):
            message = Message()
            message["Content-Type"] = " ".join(value.split())
            if "/" in value.partition(";")[0] and (name := message.get_content_type()) != "*/*":
                charset = known_charset((message.get_content_charset() or "").strip("' ") or None)
                found = cls(name, charset or (found.charset if name == found.name else None))
        return found


class Response(Protocol):
    """A reply from Scrapy, requests or httpx."""

    @property
    def headers(self) -> Any: ...
    @property
    def url(self) -> Any: ...


def is_response(given: object) -> bool:
    return hasattr(given, "headers") and (hasattr(given, "status_code") or hasattr(given, "body"))


def parts_of(response: Any) -> tuple[bytes | str, str | None, str | None]:
    """Its body, address and charset."""
    try:
        url = str(response.url or "") or None
    except RuntimeError:  # httpx, of a reply that was made by hand
        url = None
    if not hasattr(response, "status_code"):  # Scrapy decodes as a browser does
        return getattr(response, "text", response.body), url, None
    chosen = response.encoding  # the caller may have set it
    stated = MediaType.of(response.headers.get("Content-Type")).charset
    is_assumed = (chosen and chosen.lower()) in _ASSUMED and not stated
    return response.content, url, None if is_assumed else known_charset(chosen) or stated
