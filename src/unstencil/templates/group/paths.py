"""A page as a set of paths: what its template wrote, with as little as possible of what its author did."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Hashes, mix
from unstencil.page import Tree, tags

LARGE = 0.2  # of the page's text
LONG_PARAGRAPH = 80

_LARGE, _LISTED = np.uint64(1), np.uint64(3)  # a path's last two bits
_PROSE = tags.any_of("p li ul ol blockquote pre h2 h3 h4 h5 h6 dl dd dt figure figcaption hr br")
_HOLDS_PROSE = tags.any_of("p pre dd dt blockquote figure")


def paths_of(tree: Tree) -> Hashes:
    """Sorted. A path is its last three steps, so one wrapper more or less changes only the paths next to it."""
    parent, has_class = np.maximum(tree.parent, 0), (tree.token != 0) & (tree.parent >= 0)
    step = mix(tree.token * has_class, tree.tag)
    path = mix(mix(step, step[parent]), step[parent[parent]])

    is_paragraph = tree.is_tag("p") & ~has_class & (tree.text_within > LONG_PARAGRAPH)
    is_article = (np.bincount(parent[is_paragraph], minlength=len(tree)) >= 2) & (tree.parent >= 0)
    counts = has_class | (tags.BLOCK[tree.tag] & ~_PROSE[tree.tag])
    counts &= ~arrays.below(is_article | _HOLDS_PROSE[tree.tag], tree.end)
    distinct, number = np.unique(path[counts] & ~_LISTED, return_inverse=True)
    # Where the bulk of the text lies counts twice, or a large menu would join a site's lists to its articles.
    is_large = np.bincount(number, tree.text_within[counts]) > LARGE * tree.text_within[0]
    in_list = distinct[is_large & (np.bincount(number) > 2)]
    return np.sort(np.concatenate([distinct, distinct[is_large] | _LARGE, in_list | _LISTED]))


def if_listed(paths: Hashes) -> Hashes:
    """The further paths that a page would have if each single element with much of its text were one of a list."""
    return np.setdiff1d(paths[paths & _LISTED == _LARGE] | _LISTED, paths)


def without_weights(paths: Hashes) -> Hashes:
    """Less the further paths that say where the bulk of the text lies."""
    return np.asarray(paths[paths & _LISTED == 0])
