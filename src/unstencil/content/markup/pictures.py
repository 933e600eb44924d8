"""The images that belong to the content."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, where
from unstencil.page import Hint, Role, Tree

SMALLEST_PICTURE = 60  # pixels; anything less is an icon or an avatar
MOSTLY = 0.6

_DECORATION = Role.CONTROL | int(Hint.AUTHOR | Hint.ADVERT | Hint.RELATED | Hint.MENU)


def amid_content(tree: Tree, is_kept: Bools) -> Bools:
    """Whether the visible texts just before and just after each node are both kept."""
    texts = where(tree.is_text & (is_kept | ~tree.hidden))
    padded = np.concatenate([[False], is_kept[texts], [False]])
    place = texts.searchsorted(np.arange(len(is_kept)))
    return np.asarray(padded[place] & padded[place + 1])


def pictures(tree: Tree, is_kept: Bools, amid: Bools) -> Bools:
    """The images amid content, or in an element whose text is mostly content."""
    is_picture = tree.is_tag("img") & ~_is_hidden(tree)
    if not len(images := where(is_picture)):
        return is_picture
    holder = arrays.nearest(tree.text_within > 0, tree.parent)[images]
    kept_before = arrays.totals_before(tree.length * is_kept)
    share = arrays.ratio(kept_before[tree.end[holder]] - kept_before[holder], tree.text_within[holder])
    own_hints = tree.inherit(tree.hints * (tree.text_within == 0))[images]
    is_picture[images] = (amid[images] | (share > MOSTLY)) & (own_hints & _DECORATION == 0)
    images = where(is_picture)
    for side in ("width", "height"):
        sizes = [each or "" for each in tree.attribute(images, side)]
        is_picture[images] &= arrays.bools(not each.isdecimal() or int(each[:6]) >= SMALLEST_PICTURE for each in sizes)
    return is_picture


def _is_hidden(tree: Tree) -> Bools:
    """An image in a `<noscript>` counts, unless it is the copy of one just before or after it."""
    is_fallback, is_image = tree.is_tag("noscript") & (tree.text_within == 0), tree.is_tag("img")
    if not is_fallback.any():
        return tree.hidden
    is_fallback &= tree.count_within(is_image & ~tree.hidden)[tree.parent] < tree.count_within(is_fallback)[tree.parent]
    return tree.under(tree.hides & ~is_fallback)
