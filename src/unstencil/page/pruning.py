"""Take parts of a page by CSS selector. The parser does the work, so what is left out is never flattened."""

from functools import lru_cache
from itertools import compress
from operator import attrgetter

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, where
from unstencil.page import tags
from unstencil.page.flatten import flatten
from unstencil.page.notation import rewrite
from unstencil.page.page import Page
from unstencil.page.plain import has_marks, plain_text
from unstencil.page.tree import Tree
from unstencil.page.visibility import MAY_HIDE, PERMALINKS, hides_by_attribute, hides_by_class

_WITHOUT_TEXT = [*tags.names_of(tags.UNSEEN & ~tags.any_of("annotation")), "option"]  # formulas keep their source
_NEVER_READ = [*tags.names_of(tags.UNSEEN | tags.OPAQUE), "noscript"]
# These change no text, and highlighted code has thousands of them.
_MERE_STYLE = "pre span, code, code span, em, i, strong, b, abbr, cite, dfn, kbd, samp, tt, u, var, tbody, thead"


def chosen_nodes(page: Page, keep: str, drop: str) -> Bools:
    """For each node, whether it is in an element that `keep` matches, and none that `drop` does."""
    return _matches(page, keep) & ~_matches(page, drop)


def letters_outside(tree: Tree, chosen: Bools) -> int:
    return _letters("".join(tree.text[tree.is_text & ~chosen].tolist()))


class Pruned:
    """What a reader sees in the chosen elements. Those that are left out are emptied, so each leaves its gap.

    The page's parse is used up: copying it would take longer than parsing again.
    """

    def __init__(self, page: Page, keep: str, drop: str) -> None:
        body = self._body = page.body
        hiding = ", ".join(filter(None, map(_hiding_selector, page.class_attributes)))
        dropped = body.select(drop) if drop else []
        for element in list(body.iter_elements(_WITHOUT_TEXT)):
            if not (element.attr("type") or "").startswith("math/"):
                element.clear()
        whole = _letters(body.text)
        body.prune(keep)
        for element in dropped:
            element.clear()
        self._text = body.text
        self.letters_outside = whole - _letters(self._text)

        rewrite(body)
        hidden = (each for each in body.select(MAY_HIDE) if hides_by_attribute(each.attr("hidden"), each.attr("style")))
        for element in (*body.iter_elements(_NEVER_READ), *hidden, *(body.select(hiding) if hiding else ())):
            element.clear()

    @property
    def texts(self) -> list[str]:
        return list(self._body.stripped_strings)

    @property
    def is_plain(self) -> bool:
        """Whether nothing is raised or lowered, as an exponent or the number of a note is."""
        if has_marks(self._text) or next(self._body.iter_elements(("sup", "sub")), None) is not None:
            return False
        within_page = map(attrgetter("text"), self._body.select("a[href^='#']"))
        return not any(map(str.isdecimal, within_page))

    def plain_text(self) -> str:
        """It can be read only once."""
        links = list(self._body.iter_elements("a"))
        for link in compress(links, map(PERMALINKS.__contains__, map(str.strip, map(attrgetter("text"), links)))):
            link.clear()
        return plain_text(self._body)

    def tree(self) -> Tree:
        """Good only for reading the text."""
        self._body.strip_tags(_MERE_STYLE).normalize()
        return flatten(self._body)


@lru_cache(maxsize=2**14)
def _hiding_selector(classes: str) -> str:
    if not hides_by_class(classes):
        return ""
    escaped = "".join(each if each.isalnum() else f"\\{ord(each):06x}" for each in classes)
    return f'[class="{escaped}"]'


def _letters(text: str) -> int:
    return len(text.encode(errors="replace").translate(None, b" \t\r\n"))


def _matches(page: Page, selector: str) -> Bools:
    tree, found = page.tree, np.zeros(len(page.tree), dtype=np.bool_)
    if selector and (chosen := {*page.document.select(selector)}):
        suspects = where(np.isin(tree.tag, [tags.CODE.get(each.tag, tags.OTHER) for each in chosen]))
        found[suspects] = arrays.bools(map(chosen.__contains__, tree.element[suspects].tolist()), len(suspects))
    return tree.under(found)
