"""A body that the page does not show until its scripts run, but carries in JSON-LD or in their state."""

import re
from collections.abc import Iterator
from html import escape, unescape

from unstencil.page import Page
from unstencil.page.embedded import Embedded, Thing, objects_in, types_of

SHELL = 600  # characters; a page that shows more has its body, and its scripts' state is not read
LEAST_BODY = 200
MUCH_LONGER = 3  # than the text that the page shows
DEEPEST = 12

_BODY_KEY = re.compile(r"(?:article|post|main|full)?_?(?:body|content|html|text)_?(?:html|text|blocks|raw)?", re.I)
_TITLE_KEYS = ("title", "headline", "name", "subject")
_TEXT_KEYS = ("html", "rendered", "text", "value")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_BLOCK_TAG = re.compile(r"<(?:p|div|br|h[1-6]|li)\b", re.IGNORECASE)
_HEADING = re.compile(r"h(?:eading)?-?([1-6])")


def stored_body(page: Page, embedded: Embedded, shown: str) -> Page | None:
    """The body as a page of its own, if it is much longer than the text that was found."""
    least = max(LEAST_BODY, MUCH_LONGER * len(shown))
    bodies = [_as_html(thing.get("articleBody")) for thing in embedded.json_ld if _is_own(thing, page)]
    if len(shown) < SHELL:
        bodies += (_as_html(thing.get("description")) for thing in embedded.json_ld if "JobPosting" in types_of(thing))
        if max(map(_length, bodies), default=0) < least:
            bodies = list(_in_state(embedded, page))
    body = max(bodies, key=_length, default="")
    return Page(f"<body>{body}", page.url, source=page.source) if _length(body) >= least else None


def _is_own(thing: Thing, page: Page) -> bool:
    """A list of articles may carry the bodies of all."""
    return "articleBody" in thing and (not thing.get("headline") or not _titles(page) or _is_titled_as(thing, page))


def _in_state(embedded: Embedded, page: Page) -> Iterator[str]:
    """The state also holds other articles, and terms of use. Only an object with the page's title is the page's."""
    for thing in objects_in(embedded.state):
        if _is_titled_as(thing, page):
            yield from (_as_html(value) for key, value in thing.items() if _BODY_KEY.fullmatch(str(key)))


def _titles(page: Page) -> str:
    heading = page.body.find("h1")
    stated = (page.meta.get("og:title"), page.meta.get("<title>"), None if heading is None else heading.text)
    return " ".join(" ".join(filter(None, stated)).casefold().split())


def _is_titled_as(thing: Thing, page: Page) -> bool:
    for key in _TITLE_KEYS:
        title = thing.get(key)
        title = title.get("rendered") if isinstance(title, dict) else title
        if isinstance(title, str) and len(title := " ".join(unescape(title).casefold().split())) > 3:
            return title in _titles(page)
    return False


def _as_html(value: object) -> str:
    """From HTML, from plain text, or from the list of blocks that a content management system keeps."""
    if isinstance(value, dict):
        return next(filter(None, (_as_html(value.get(key)) for key in (*_TEXT_KEYS, "content", "blocks", "json"))), "")
    if isinstance(value, list):
        return "".join(map(_block, value))
    if not isinstance(value, str):
        return ""
    text = value.encode(errors="replace").decode()  # JSON can hold half a character
    if "&lt;p" in text:
        text = unescape(text)
    if _BLOCK_TAG.search(text):
        return text
    lines = text.splitlines()
    return "".join(f"<p>{line if _TAG.search(line) else escape(unescape(line))}</p>" for line in lines if line.strip())


def _block(block: object) -> str:
    kind = " ".join(str(block.get(key)) for key in ("style", "nodeType", "type")) if isinstance(block, dict) else ""
    tag = f"h{heading[1]}" if (heading := _HEADING.search(kind)) else "div"
    text = "".join(_texts_in(block, DEEPEST)).encode(errors="replace").decode()
    return f"<{tag}>{text if _TAG.search(text) else escape(text)}</{tag}>" if text else ""


def _texts_in(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and depth:
        for each in value:
            yield from _texts_in(each, depth - 1)
    elif isinstance(value, dict) and depth:
        inner = next(filter(None, map(value.get, (*_TEXT_KEYS, "children", "content", "data"))), None)
        yield from _texts_in(inner, depth - 1)


def _length(html: str) -> int:
    return len(_TAG.sub("", html))
