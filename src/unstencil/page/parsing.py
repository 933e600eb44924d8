"""Markup to a document, as a browser would show it: also XHTML, shadow trees, and a stale charset tag."""

import re
from codecs import iterdecode
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from html import escape

import turbohtml
from turbohtml import Document, Element, Node

OPENING = 1024  # bytes in which a document says what it is
PIECE = 2**14  # bytes to decode at a time; most pieces are ASCII, which is quickest

_UTF8 = "UTF-8"
_XML_PROLOG = re.compile(r"(?:\ufeff|\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*<\?xml(?:[^<>]*\sencoding=[\"']([\w.:-]+))?")
_XHTML_NAMESPACE = "www.w3.org/1999/xhtml"
_ATTRIBUTES = r"""(?:\s+[^\s<>=/]+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'))?)*+\s*"""
_EMPTY_ELEMENT = re.compile(rf"<([a-zA-Z][\w:-]*+)({_ATTRIBUTES})/>")
# Read as HTML, one of these would take all that follows it for its own text.
_EMPTY_RAW_TEXT = re.compile(rf"<(?:script|title|textarea|iframe|style){_ATTRIBUTES}/>(?!\s*</)")
_VOID = frozenset("area base br col embed frame hr img input link meta param source track wbr".split())
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)


def parse(html: bytes | str, encoding: str | None, name: str = "") -> Document:
    """`encoding` outranks what the markup states. Raises `LookupError` if browsers do not know it."""
    prolog = _XML_PROLOG.match(as_ascii(html[:OPENING]))
    document = _parse(html, encoding or (prolog and known_charset(prolog[1])))
    if document.encoding not in {None, _UTF8} and not encoding and is_utf8(html):
        document = _parse(html, _UTF8)  # an editor has saved it again and left the tag
    if is_xhtml(html, name):
        document = _parse(_as_html(html, document), document.encoding and _ascii_compatible(document.encoding))
    if document.find("template"):
        for template in reversed(document.select("template:is([shadowrootmode], [shadowroot])")):
            _compose(template)
    return document


def is_xhtml(html: bytes | str, name: str) -> bool:
    """The namespace alone says nothing, since most pages that have it were written for an HTML parser."""
    opening = as_ascii(html[:OPENING])
    if _XML_PROLOG.match(opening) or name.lower().endswith((".xhtml", ".xhtml.gz")):
        return True
    return _XHTML_NAMESPACE in opening and bool(_EMPTY_RAW_TEXT.search(as_ascii(html)))


@lru_cache(maxsize=256)
def known_charset(label: str | None) -> str | None:
    """A browser ignores an HTTP charset that it does not know."""
    try:
        turbohtml.parse(b"", encoding=label)
    except (LookupError, ValueError):
        return None
    return label


def as_ascii(html: bytes | str) -> str:
    """Good enough to find tags in, also in UTF-16."""
    return html if isinstance(html, str) else html.decode("latin-1").replace("\0", "")


def shown_source(html: bytes, encoding: str | None) -> str | None:
    """The markup that a saved "view source" tab of Chrome or Firefox shows, or None for any other page."""
    if not re.search(rb'class="line-(?:gutter-backdrop|content)"|<body id="viewsource"', html[: 4 * OPENING]):
        return None
    document = parse(html, encoding)
    if listing := document.select_one("body#viewsource"):
        return listing.text
    lines = document.select("body > table td.line-content")
    return "\n".join(line.text for line in lines) if lines and document.select_one("td .html-tag") else None


def _parse(html: bytes | str, encoding: str | None) -> Document:
    if isinstance(html, str):
        return turbohtml.parse(_well_formed(html), positions=False, allow_declarative_shadow_roots=False)
    return turbohtml.parse(
        html, encoding=encoding, detect_encoding=True, positions=False, allow_declarative_shadow_roots=False
    )


def _well_formed(html: str) -> str:
    """Half a surrogate pair, as a cut-off JSON string leaves, could be written to no file."""
    try:
        html.encode()
    except UnicodeEncodeError:
        html = html.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return html.removeprefix("\ufeff")


def is_utf8(html: bytes | str) -> bool:
    """Text in another encoding is as good as never valid UTF-8 by chance."""
    if isinstance(html, str) or html.isascii():
        return False
    with suppress(UnicodeDecodeError):
        pieces = (html[at : at + PIECE] for at in range(0, len(html), PIECE))
        return all(iterdecode(pieces, _UTF8))
    return False


def _ascii_compatible(encoding: str) -> str:
    return _UTF8 if encoding.startswith("UTF-16") else encoding


def _as_html(html: bytes | str, document: Document) -> bytes | str:
    """XHTML without the two things that HTML reads otherwise: `<a/>` and CDATA. It need not be well-formed."""
    if isinstance(html, bytes):
        if (encoding := document.encoding or "").startswith("UTF-16"):
            html = html.decode(encoding, errors="replace").encode()
        return str(_as_html(html.decode("latin-1"), document)).encode("latin-1")
    html = _CDATA.sub(lambda match: escape(match[1], quote=False), html)
    return _EMPTY_ELEMENT.sub(lambda tag: tag[0] if tag[1].lower() in _VOID else f"<{tag[1]}{tag[2]}></{tag[1]}>", html)


def _compose(template: Element) -> None:
    """Give a host the children of its shadow tree, with its own children moved into their slots."""
    if not isinstance(host := template.parent, Element):
        return
    for style in template.select("style"):  # it would apply to the whole page
        style.extract()
    slots = template.select("slot")
    template.extract()
    slotted: defaultdict[str, list[Node]] = defaultdict(list)
    for child in host.children:
        slotted[(isinstance(child, Element) and child.attr("slot")) or ""].append(child.extract())
    for slot in slots:
        if assigned := slotted.pop(slot.attr("name") or "", None):
            slot.clear()
            slot.extend(assigned)
        slot.unwrap()
    host.extend(template.children[0].children)
