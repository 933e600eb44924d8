"""Verdicts on a template's pages. A page is classified only if those before it say too little about its markup."""

from collections.abc import Iterable, Sequence

import numpy as np

from unstencil.content.blocks import Leaves
from unstencil.content.classifier import Verdicts, classify
from unstencil.page import Page

MOST_OPEN = 0.2  # text on new or doubtful paths, as a share of the page's content
SURE = 0.75
CHANCE_OF_NEW = 0.25
GROWN = 3  # times the text that a path had, from which its rejection is in doubt
SLIGHT = 100  # characters of content, which say little about where other pages have theirs


def judge(pages: Iterable[Page], enough: int) -> list[Verdicts]:
    """On the first pages, until `enough` of them have more than slight content."""
    classified: list[Verdicts] = []
    verdicts = []
    for page in pages:
        found = _by_paths(Leaves(page.tree, page.rendering), classified) if classified else None
        if found is None:
            classified.append(found := classify(page))
        verdicts.append(found)
        if sum(each.leaves.length @ each.kept > SLIGHT for each in verdicts) == enough:
            break
    return verdicts


def _by_paths(leaves: Leaves, classified: Sequence[Verdicts]) -> Verdicts | None:
    """Each leaf gets the mean verdict on its path, unless too much of the text is on new or doubtful paths.

    A path that was rejected with a word or two, as an empty description is, may have the content here.
    """
    stacked = ((each.leaves.path, each.leaves.length, each.chance, each.kept) for each in classified)
    path, length, chance, kept = map(np.concatenate, zip(*stacked, strict=True))
    paths, number = np.unique(path, return_inverse=True)
    if not len(paths):
        return None
    place = paths[:-1].searchsorted(leaves.path)
    is_known = paths[place] == leaves.path
    had = np.bincount(number, length)[place]
    chance, kept = (np.bincount(number, length * each)[place] / had for each in (chance, kept))
    chance, kept = np.where(is_known, chance, CHANCE_OF_NEW), is_known & (kept > 0.5)
    has_grown = np.bincount(place, leaves.length * is_known)[place] > GROWN * had / len(classified)
    is_open = ~is_known | (np.where(kept, chance, 1 - chance) < SURE) | (has_grown & ~kept)
    return None if leaves.length @ is_open > MOST_OPEN * (leaves.length @ kept) else Verdicts(leaves, chance, kept)
