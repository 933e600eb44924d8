"""Take parts of a page by CSS selector. The parser does the work, so what is left out is never flattened."""

from copy import copy

import numpy as np
from turbohtml import Element

from unstencil import arrays
from unstencil.arrays import Bools, where
from unstencil.page import tags
from unstencil.page.flatten import flatten
from unstencil.page.page import Page
from unstencil.page.tree import Tree

_WITHOUT_TEXT = ", ".join(tags.NAMES[code] for code in where(tags.UNSEEN | tags.OPAQUE).tolist() if tags.UNSEEN[code])


def split_off(page: Page, keep: str, drop: str) -> tuple[Tree, int]:
    """The tree of what `keep` matches less what `drop` does, and about how many characters the rest of the body has.

    No element that `keep` matches may hold another.
    """
    body, kept = copy(page.body), Element("body")
    roots, dropped = body.select(keep), body.select(drop) if drop else []
    rest = Element("div")
    for element in dropped:
        element.replace_with(Element("hr" if tags.BLOCK[tags.CODE.get(element.tag, tags.OTHER)] else "img"))
        rest.append(element)
    for root in roots:
        kept.append(root)
    rest.append(body)
    rest.remove(_WITHOUT_TEXT)
    return flatten(kept), len(rest.to_text())


def matches(page: Page, selector: str) -> Bools:
    """For each node of the page's tree, whether it is in an element that the selector matches."""
    tree, found = page.tree, np.zeros(len(page.tree), dtype=np.bool_)
    if selector:
        chosen = {*page.document.select(selector)}
        found[:] = arrays.bools(map(chosen.__contains__, tree.element.tolist()), len(tree))
    return tree.under(found)
