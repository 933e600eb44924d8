"""Take parts of a page by CSS selector. The parser does the work, so what is left out is never flattened."""

from functools import lru_cache

import numpy as np
from turbohtml import Element

from unstencil import arrays
from unstencil.arrays import Bools, where
from unstencil.page import tags
from unstencil.page.flatten import flatten
from unstencil.page.notation import rewrite
from unstencil.page.page import Page
from unstencil.page.tree import Tree
from unstencil.page.visibility import MAY_HIDE, hides_by_class

_UNSEEN = (tags.NAMES[code] for code in where(tags.UNSEEN).tolist())
_WITHOUT_TEXT = f":is({', '.join(_UNSEEN)}):not(annotation, [type^='math/']), option"  # formulas keep their source
# These change no text, and highlighted code has thousands of them.
_MERE_STYLE = (
    "pre span, code, code span, em, i, strong, b, abbr, cite, dfn, kbd, samp, tt, u, var, tbody, thead, "
    "a:not([href^='#'], [class*=link], [class*=anchor], [class*=note])"  # those may be a heading's ¶, or a note's mark
)
_MERE_STYLE_OR_PRICE = f"{_MERE_STYLE}, span, font, small, time"


def chosen_nodes(page: Page, keep: str, drop: str) -> Bools:
    """For each node, whether it is in an element that `keep` matches, and none that `drop` does."""
    return _matches(page, keep) & ~_matches(page, drop)


def letters_outside(tree: Tree, chosen: Bools) -> int:
    return _letters("".join(tree.text[tree.is_text & ~chosen].tolist()))


def prune(page: Page, keep: str, drop: str, *, has_prices: bool) -> tuple[Tree, int]:
    """The tree of the chosen nodes, good only for reading their text, and the letters outside them.

    The page's parse is used up: copying it would take longer than parsing again.
    """
    body, hiding = page.body, ", ".join(filter(None, map(_hiding_selector, page.class_attributes)))
    dropped = body.select(drop) if drop else []
    whole = _letters(body.remove(_WITHOUT_TEXT).text)
    body.prune(keep)
    _cut_out(dropped)
    outside = whole - _letters(body.text)
    rewrite(body)
    _cut_out(body.select(hiding) if hiding else [])
    body.strip_tags(f":is({_MERE_STYLE if has_prices else _MERE_STYLE_OR_PRICE}):not({MAY_HIDE})").normalize()
    return flatten(body, with_classes=False), outside


@lru_cache(maxsize=2**14)
def _hiding_selector(classes: str) -> str:
    if not hides_by_class(classes):
        return ""
    escaped = "".join(each if each.isalnum() else f"\\{ord(each):06x}" for each in classes)
    return f'[class="{escaped}"]'


def _cut_out(elements: list[Element]) -> None:
    """Each leaves the gap that it made."""
    for element in elements:
        if element.parent is not None:
            element.replace_with(Element(element.tag if tags.GAP[tags.CODE.get(element.tag, tags.OTHER)] else "wbr"))


def _letters(text: str) -> int:
    return len(text.encode(errors="replace").translate(None, b" \t\r\n"))


def _matches(page: Page, selector: str) -> Bools:
    tree, found = page.tree, np.zeros(len(page.tree), dtype=np.bool_)
    if selector and (chosen := {*page.document.select(selector)}):
        suspects = where(np.isin(tree.tag, [tags.CODE.get(each.tag, tags.OTHER) for each in chosen]))
        found[suspects] = arrays.bools(map(chosen.__contains__, tree.element[suspects].tolist()), len(suspects))
    return tree.under(found)
