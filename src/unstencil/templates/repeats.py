"""What a template's pages repeat: a notice on each of them, or a whole text of which they are versions."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from unstencil import arrays
from unstencil.arrays import where
from unstencil.content.classifier import Verdicts
from unstencil.page import tags

VERSION = 0.5  # the share of its content from which a page is a version of another with a like heading
COPY = 0.9  # and of another with any heading
SHORTEST_NOTICE = 60  # characters

_PROSE = tags.any_of("p div aside section center blockquote")


def without_versions(pages: Sequence[Verdicts]) -> list[Verdicts]:
    """One page of each text. What versions of a page share says nothing about their template."""
    distinct: list[tuple[Verdicts, set[str], set[str]]] = []
    for page in pages:
        texts, words = set(compress(page.leaves.texts, page.kept)), _heading_words(page)
        size = sum(map(len, texts))
        if not any(
            sum(map(len, texts & others))
            > size * (VERSION if 2 * len(words & heading) >= len(words | heading) else COPY)
            for _, others, heading in distinct
        ):
            distinct.append((page, texts, words))
    return [page for page, _, _ in distinct]


def notices_in(page: Verdicts, on_all_pages: set[str], repeated: set[str]) -> set[str]:
    """The sentences of every page that stand before this page's own text, or after it."""
    leaves, tag = page.leaves, page.leaves.tree.tag[page.leaves.owner]
    own = where(page.kept & ~arrays.bools(map(repeated.__contains__, leaves.texts)) & ~tags.HEADING[tag])
    if not len(own):
        return set()
    place = np.arange(len(leaves))
    is_outer = ((place < own[0]) | (place > own[-1])) & _PROSE[tag] & (leaves.length >= SHORTEST_NOTICE)
    return on_all_pages.intersection(compress(leaves.texts, is_outer))


def _heading_words(page: Verdicts) -> set[str]:
    """Of its highest heading, less numbers, in which versions differ."""
    tag = page.leaves.tree.tag[page.leaves.owner]
    headings = where(tags.HEADING[tag])
    if not len(headings):
        return set()
    # The codes of h1 to h6 are in order. Of equals the last counts, since a site's name comes before a page's.
    leaf = headings[::-1][tag[headings[::-1]].argmin()]
    return {word for word in page.leaves.texts[leaf].lower().split() if not any(map(str.isdigit, word))}
