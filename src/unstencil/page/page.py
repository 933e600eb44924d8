"""One web page: its bytes, where it came from, and the parse that every stage shares."""

import os
import re
from collections.abc import Iterable, Iterator
from copy import copy
from typing import TypeAlias, cast

import numpy as np
from turbohtml import Comment, Document, Element

from unstencil.caching import cached_property
from unstencil.errors import InputError, UsageError, without_password
from unstencil.page.flatten import flatten
from unstencil.page.links import Links, host_of
from unstencil.page.parsing import OPENING, as_ascii, is_utf8, parse
from unstencil.page.rendering import STAMP, UNFINISHED, Rendering
from unstencil.page.responses import Response, is_response, parts_of
from unstencil.page.tree import Tree

MAX_BYTES = 64 * 2**20
MAX_ELEMENTS = 2_000_000
LEAST_TEXT = 100
ENDING = 2000  # characters in which a whole page closes its body
LONGEST_NAME = 2000  # of a string that may be an address or a path
GARBLED = 0.2  # the share of undecodable characters, among those beyond ASCII, that is more than a stray byte
BINARY = 0.05  # the share of control characters that no text has

_SIGNATURES = {
    b"%PDF-": "a PDF document",
    b"PK\x03\x04": "a ZIP archive or an Office document",
    b"\x1f\x8b": "gzip data",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"\x28\xb5\x2f\xfd": "Zstandard data",
    b"\xfd7zXZ": "xz data",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"BZh91AY": "bzip2 data",
    b"{\\rtf": "an RTF document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"bplist": "a Safari web archive",
}
_SIGNATURE = re.compile(b"|".join(map(re.escape, _SIGNATURES)))
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_CONTROL_BYTES = bytes({*range(32)} - {*b"\t\n\f\r\x1b"})
_MARKUP = re.compile(rb"<(?:!doctype|html|head|body|meta|div|table|p>|ul)", re.IGNORECASE)
_NAME = re.compile(r"https?://[^\s<>]+|www\.[^\s<>]+|[^<>\n]+\.(?:x?html?|mht(?:ml)?|warc)(?:\.gz)?", re.IGNORECASE)
_INSIDE_A_TAG = re.compile(r"<[a-z/][^<>]*$")
_CLOSING = re.compile(r"</(?:body|html)", re.IGNORECASE)
# The notes that browsers, SingleFile and HTTrack leave in a page that they save.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|SingleFile\s+url: )(https?://\S+)|Mirrored from (\S+) by HTTrack")
_STATED_ADDRESS = (("link[rel~=canonical i][href]", "href"), ("meta[property='og:url'][content]", "content"))


class Page:
    """A page of HTML, parsed once and only when needed.

    `html` is the markup itself, never a path. `url` is the page's address, against which links are resolved.
    `encoding` stands for the HTTP charset; without it, bytes are decoded as a browser would.
    `source` names the page in messages and in the `source` column.
    """

    _flat: Tree | None = None

    def __init__(
        self, html: bytes | str, url: str | None = None, encoding: str | None = None, *, source: str | None = None
    ) -> None:
        if not isinstance(html, bytes | str):
            raise UsageError(f"A page is bytes or str, not {type(html).__name__}. To open a file, use read_pages().")
        if isinstance(html, str) and len(html) < LONGEST_NAME and _NAME.fullmatch(name := html.strip()):
            raise UsageError(
                f"{name}: a str is taken as HTML, and this is a name. Open it with read_pages() or scrape()."
            )
        url = url and without_password(url)  # or every link would have it
        self.html = html
        self.encoding = encoding
        self.source = source or url or "<page>"
        self._url = url
        check_size(len(html), self.source)
        if isinstance(html, bytes) and (kind := _binary_kind(html, encoding)):
            raise InputError(f"{self.source}: this is {kind}, not HTML. Save the page as HTML and try again.")

    def __repr__(self) -> str:
        return f"<Page {self.source!r}>"

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("html", "encoding", "source", "_url")}

    def __copy__(self) -> "Page":
        """With nothing that was worked out."""
        page = object.__new__(type(self))
        vars(page).update(self.__getstate__())
        return page

    def unparsed(self) -> "Page":
        """A copy that does not keep this page's parse in memory."""
        page = copy(self)
        page._flat = self._flat
        return page

    def flattened(self) -> "Page":
        """As `unparsed`, but it keeps the arrays. They take about thrice its size, and most of the time of parsing."""
        page = copy(self)
        page._flat = self._plain_tree.detached()
        return page

    @property
    def is_parsed(self) -> bool:
        return "document" in vars(self)

    @property
    def is_flat(self) -> bool:
        """Whether its tree costs nothing more. A rendered page's is always needed, for what the browser hid."""
        return self._flat is not None or "_plain_tree" in vars(self) or self.rendering is not None

    @cached_property
    def document(self) -> Document:
        if len(self.html) > 3 * MAX_ELEMENTS:  # an element takes three characters
            self._check_elements(self._count("<") - self._count("</"))
        try:
            return parse(self.html, self.encoding, self.source)
        except LookupError:
            raise InputError(
                f"{self.source}: {self.encoding!r} is no encoding that browsers know. "
                "Use a name such as utf-8, windows-1252 or shift_jis, or leave it out."
            ) from None

    @cached_property
    def body(self) -> Element:
        return self.document.find("body") or Element("body")

    @cached_property
    def tree(self) -> Tree:
        return self.rendering.correct(self._plain_tree) if self.rendering else self._plain_tree

    @cached_property
    def rendering(self) -> Rendering | None:
        """Real boxes and styles, for a page that has been through a browser."""
        return Rendering.of(self._plain_tree) if self.body.attr(STAMP) else None

    @cached_property
    def _plain_tree(self) -> Tree:
        tree = self._flat.attached(self.body) if self._flat else flatten(self.body)
        self._check_elements(len(tree) - int(np.count_nonzero(tree.is_text)))
        return tree

    @cached_property
    def url(self) -> str | None:
        """The address given, or else the one that the page states."""
        return self._url or self._saved_from() or self._stated_address()

    @property
    def given_url(self) -> str | None:
        """The address that it was downloaded from or saved under. Unlike what a page states, it can be trusted."""
        return self._url

    @property
    def host(self) -> str:
        """Of the given address, less `www.`; or empty."""
        return host_of(self._url or "")

    @property
    def needs_scripts(self) -> bool:
        """Whether it is all but empty until its scripts run."""
        shown = self.tree.length[~self.tree.hidden].sum()
        return bool(shown < LEAST_TEXT and not self.rendering and self.document.find("script"))

    @cached_property
    def links(self) -> Links:
        # A stray tag ends the head early, and leaves <base> in the body. The tree finds it there soonest.
        strays = self.tree.element[self.tree.is_tag("base")] if self.is_flat else self.body.iter_elements("base")
        bases = [*self.head.iter_elements("base"), *strays]
        stated = next(filter(None, (base.attr("href") for base in bases)), "").strip()
        return Links((stated and Links(self.url).absolute(stated)) or self.url, self.document.encoding)

    @property
    def onward_references(self) -> list[str]:
        """Where it leads without a link: its frames, and the target of its meta refresh."""
        frames = [each.attr("src") for each in self.document.select("frame[src], iframe[src]")]
        areas = [each.attr("href") for each in self.document.select("area[href]")]
        refresh = self.document.meta_refresh(self.url or "")
        return [*filter(None, [*frames, *areas, refresh and refresh[1]])]

    @cached_property
    def language(self) -> str | None:
        """The language that the page states, as a tag such as `en-GB`."""
        root = self.document.root
        return ((root.attr("lang") or root.attr("xml:lang") or "").strip() or None) if root else None

    @cached_property
    def head(self) -> Element:
        return self.document.find("head") or Element("head")

    @cached_property
    def meta(self) -> dict[str, str]:
        """What the head says of the page, by lower-case name. The `<title>` is under `<title>`."""
        stated = {}
        for element in reversed(self.head.select("meta[content], title")):
            name = element.attr("property") or element.attr("name") or element.attr("itemprop") or f"<{element.tag}>"
            stated[name.lower()] = element.attr("content") or element.text
        return stated

    @cached_property
    def class_attributes(self) -> frozenset[str]:
        """The distinct ones in the body. They are much quicker to get than the tree."""
        return self._distinct("class")

    @property
    def ids(self) -> frozenset[str]:
        return self._distinct("id")

    def _distinct(self, name: str) -> frozenset[str]:
        return frozenset(filter(None, cast(list[str], self.body.xpath(f".//@{name}"))))

    @property
    def is_cut_off(self) -> bool:
        """Whether the markup stops midway: it closes its head but never its body, or ends inside a tag."""
        text = self._unclosed_markup()
        return bool(_INSIDE_A_TAG.search(text[-ENDING:]) or ("</head" in text and _leaves_open(text)))

    @property
    def may_be_cut_off(self) -> bool:
        """As `is_cut_off`, but also true of markup that is merely careless about its end tags."""
        text = self._unclosed_markup()
        return bool(_INSIDE_A_TAG.search(text[-ENDING:])) or _leaves_open(text)

    def _unclosed_markup(self) -> str:
        """In lower case; or nothing, if it closes its body."""
        if _CLOSING.search(as_ascii(self.html[-ENDING:])) or _CLOSING.search(text := as_ascii(self.html)):
            return ""
        return text.lower()

    @property
    def is_unfinished(self) -> bool:
        """Whether a browser left it while it was still loading more."""
        return self.body.attr(UNFINISHED) is not None

    @property
    def is_garbled(self) -> bool:
        """Whether much of its text beyond ASCII could not be decoded, as when it states the wrong encoding."""
        if isinstance(self.html, str) or self.html.isascii() or is_utf8(self.html):
            return False
        text = "".join(self.tree.text.tolist())
        return GARBLED * (len(text) - len(text.encode("ascii", errors="ignore"))) < text.count("\ufffd")

    def _count(self, mark: str) -> int:
        return self.html.count(mark) if isinstance(self.html, str) else self.html.count(mark.encode())

    def _check_elements(self, count: int) -> None:
        if count > MAX_ELEMENTS:
            raise InputError(
                f"{self.source}: over the limit of {MAX_ELEMENTS:,} elements. Split it into smaller pages."
            )

    def _saved_from(self) -> str | None:
        for node in (*self.document.children, *(self.document.root or ())):
            if isinstance(node, Comment) and (note := _SAVED_FROM.search(node.data)):
                return note[1] or f"http://{note[2]}"
        return None

    def _stated_address(self) -> str | None:
        for selector, attribute in _STATED_ADDRESS:
            element = self.document.select_one(selector)
            if element and (address := (element.attr(attribute) or "").strip()).startswith(("http://", "https://")):
                return address
        return None


PageLike: TypeAlias = Page | bytes | str | Response


def as_page(page: PageLike) -> Page:
    if isinstance(page, Page):
        return page
    if isinstance(page, Iterator | list | tuple):
        raise UsageError("This takes one page, not several. Loop over them, or write: [page] = read_pages(path)")
    return Page(*parts_of(page)) if is_response(page) else Page(cast(str, page))


def as_pages(pages: Iterable[PageLike]) -> Iterator[Page]:
    """A string is iterable too, and would give a page for each of its characters."""
    if isinstance(pages, str | bytes | os.PathLike | Page) or is_response(pages):
        raise UsageError(
            f"This takes several pages, not one {type(pages).__name__}. "
            "Give a list of pages, or read_pages(...) for a folder, a pattern or an address."
        )
    return map(as_page, pages)


def check_size(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{source}: over the limit of {MAX_BYTES >> 20} MiB a page. Split it into smaller pages.")


def _leaves_open(markup: str) -> bool:
    return any(markup.count(f"<{tag}") > markup.count(f"</{tag}") for tag in ("div", "table", "ul", "main", "script"))


def _binary_kind(html: bytes, encoding: str | None) -> str | None:
    head = html[:OPENING]
    if signature := _SIGNATURE.match(head):
        return _SIGNATURES[signature[0]]
    if head.startswith(_UTF16_MARKS) or (encoding or "").lower().startswith("utf-16"):
        return None
    controls = len(head) - len(head.translate(None, _CONTROL_BYTES))
    if controls > BINARY * len(head) and not _MARKUP.search(head):
        return "binary data (or UTF-16 that needs its encoding named)"
    return None
