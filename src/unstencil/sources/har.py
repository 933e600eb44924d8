"""Read the HTML pages of a HAR file, which a browser's network panel saves."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from unstencil.errors import InputError
from unstencil.page import Page
from unstencil.page.responses import HTML_TYPES, MediaType

HAR = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"log"\s*:')


def read_har(data: bytes, source: str, encoding: str | None) -> Iterator[Page]:
    """A page's source is its address. Errors, redirects and all that is not HTML are passed over."""
    try:
        pages = [page for entry in json.loads(data)["log"]["entries"] if (page := _page_in(entry, encoding))]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{source}: the HAR file is cut off or damaged. Save it again.") from None
    if not pages:
        raise InputError(f"{source}: this HAR file holds no HTML pages. Save it with content, or save the page itself.")
    yield from pages


def _page_in(entry: dict[str, Any], encoding: str | None) -> Page | None:
    response = entry["response"]
    content = response.get("content", {})
    kind, text = MediaType.of(content.get("mimeType")), content.get("text") or ""
    if response["status"] not in {200, 304} or kind.name not in HTML_TYPES or not text.strip():
        return None
    if content.get("encoding") == "base64":
        return Page(b64decode(text), entry["request"]["url"], encoding or kind.charset)
    return Page(text.encode(errors="replace"), entry["request"]["url"], "utf-8")
