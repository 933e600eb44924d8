"""The text of an element straight from the parser, as `Tree.join` would give it. No array is made."""

import re
from collections.abc import Iterable
from itertools import chain, repeat

from turbohtml import Element, Text

from unstencil.page import tags
from unstencil.page.tags import Gap
from unstencil.page.visibility import ZERO_WIDTH

# Control characters stand for the gaps while white space is collapsed. The widest comes first.
_MARKS = {Gap.PARAGRAPH: "\4", Gap.LINE: "\3", Gap.CELL: "\2", Gap.SPACE: "\5"}
_WRITTEN = {"\4": "\n\n", "\3": "\n", "\2": "\t", "\5": " "}
_LISTING = "\1"
# These are empty, or the parser lets nothing follow them but a gap at least as wide.
_NEEDS_NO_CLOSING = frozenset("br hr img input select svg textarea caption tbody td tfoot th thead".split())
_MARK_OF = {name: _MARKS[Gap(tags.GAP[tags.CODE[name]])] for name in tags.names_of(tags.GAP > 0)}
_RARE_SPACES = "\v\f\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_SPACES = re.compile("  +")
_BETWEEN_MARKS = re.compile(f"[^{''.join(_WRITTEN)}]+")
_PREFORMATTED = ", ".join(tags.names_of(tags.PREFORMATTED))
_LISTINGS = f":is({_PREFORMATTED}):not(:is({_PREFORMATTED}) *)"


def has_marks(text: str) -> bool:
    """Whether it has one of the control characters that `plain_text` needs for itself."""
    return any(map(text.__contains__, (*_WRITTEN, _LISTING)))


def plain_text(root: Element) -> str:
    """All the text in it, hidden or not, with a tab between cells. The element is used up."""
    for element in list(root.iter_elements(_MARK_OF)):
        element.insert_before(Text(mark := _MARK_OF[tag := element.tag]))
        if tag not in _NEEDS_NO_CLOSING:
            element.append(Text(mark))
    listings = [line for listing in root.select(_LISTINGS) for line in _set_aside(listing)]
    text = _with_widest_gaps(_collapsed(root))
    return "".join(chain.from_iterable(zip(text.split(_LISTING), [*listings, ""], strict=True)))


def _set_aside(listing: Element) -> Iterable[str]:
    """Take its texts out, so that their white space is kept."""
    text = listing.text
    listing.text = _BETWEEN_MARKS.sub(_LISTING, text)
    return _BETWEEN_MARKS.findall(text)


def _collapsed(root: Element) -> str:
    """As `str.split` would collapse its white space. The parser is thrice as quick, but knows only the usual kinds."""
    text = usual = str(root.xpath("normalize-space()"))
    for space in filter(usual.__contains__, _RARE_SPACES):
        text = text.replace(space, " ")
    return text if text is usual else _SPACES.sub(" ", text)


def _with_widest_gaps(text: str) -> str:
    """Of the marks and spaces between two texts, only the widest is written."""
    narrower = f"{''.join(_WRITTEN)} {ZERO_WIDTH}"
    for mark, written in _WRITTEN.items():
        text = written.join(filter(None, map(str.strip, text.split(mark), repeat(narrower))))
    return text
