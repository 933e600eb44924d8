"""The text of an element straight from the parser, as `Tree.join` would give it. No array is made."""

import re
from collections.abc import Iterable
from itertools import chain, repeat

import numpy as np
from turbohtml import Element, Text

from unstencil.page import tags
from unstencil.page.tags import Gap
from unstencil.page.visibility import ZERO_WIDTH

# Control characters stand for the gaps while white space is collapsed. The widest comes first.
_MARKS = {Gap.PARAGRAPH: "\4", Gap.LINE: "\3", Gap.CELL: "\2", Gap.SPACE: "\5"}
_WRITTEN = {"\4": "\n\n", "\3": "\n", "\2": "\t", "\5": " "}
_LISTING = "\1"
# These are empty, or the parser lets nothing follow them but a gap at least as wide.
_NEEDS_NO_CLOSING = tags.any_of("br hr img input select svg textarea caption tbody td tfoot th thead")
_OPENED_BY = {mark: tags.names_of(np.equal(tags.GAP, gap)) for gap, mark in _MARKS.items()}
_CLOSED_BY = {mark: tags.names_of((gap == tags.GAP) & ~_NEEDS_NO_CLOSING) for gap, mark in _MARKS.items()}
_BETWEEN_MARKS = re.compile(f"[^{''.join(_WRITTEN)}]+")
_PREFORMATTED = ", ".join(tags.names_of(tags.PREFORMATTED))
_LISTINGS = f":is({_PREFORMATTED}):not(:is({_PREFORMATTED}) *)"


def has_marks(text: str) -> bool:
    """Whether it has one of the control characters that `plain_text` needs for itself."""
    return any(map(text.__contains__, (*_WRITTEN, _LISTING)))


def plain_text(root: Element) -> str:
    """All the text in it, hidden or not, with a tab between cells. The element is used up."""
    for mark, names in _OPENED_BY.items():
        for element in list(root.iter_elements(names)):
            element.insert_before(Text(mark))
    for mark, names in _CLOSED_BY.items():
        for element in list(root.iter_elements(names)):
            element.append(Text(mark))
    listings = [line for listing in root.select(_LISTINGS) for line in _set_aside(listing)]
    text = _with_widest_gaps(" ".join(root.text.split()))
    return "".join(chain.from_iterable(zip(text.split(_LISTING), [*listings, ""], strict=True)))


def _set_aside(listing: Element) -> Iterable[str]:
    """Take its texts out, so that their white space is kept."""
    text = listing.text
    listing.text = _BETWEEN_MARKS.sub(_LISTING, text)
    return _BETWEEN_MARKS.findall(text)


def _with_widest_gaps(text: str) -> str:
    """Of the marks and spaces between two texts, only the widest is written."""
    narrower = f"{''.join(_WRITTEN)} {ZERO_WIDTH}"
    for mark, written in _WRITTEN.items():
        text = written.join(filter(None, map(str.strip, text.split(mark), repeat(narrower))))
    return text
