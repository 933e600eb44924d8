"""Signals to clusters to regions: the lists on a page, and which of them is the main one."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

import numpy as np

from unstencil import arrays
from unstencil.errors import UsageError
from unstencil.page import Page
from unstencil.records.find import anchored, spectral
from unstencil.records.find.clusters import find_clusters
from unstencil.records.find.cutting import MOST_CANDIDATES, cut_records
from unstencil.records.find.features import describe
from unstencil.records.find.ranking import shipped_ranker
from unstencil.records.find.refining import refine
from unstencil.records.find.region import Region as Region
from unstencil.records.find.signals import Signals

Method: TypeAlias = Literal["anchored", "spectral"]

MOST_LISTED = 300
SPARSE = 0.25  # of what a usual record holds
_PROPOSERS = {"anchored": anchored.propose, "spectral": spectral.propose}


class Rivals:
    """The candidate lists of one page, described for ranking."""

    def __init__(self, page: Page, method: Method = "anchored", most: int = MOST_CANDIDATES) -> None:
        if method not in _PROPOSERS:
            raise UsageError(f"There is no method {method!r}. Choose 'anchored' or 'spectral'.")
        self.signals = Signals(page.tree)
        self._candidates = cut_records(self.signals, _PROPOSERS[method](self.signals), most)
        if len(self):
            self._clusters = find_clusters(self.signals, self._candidates)
            self.features = describe(page, self.signals, self._candidates, self._clusters)

    def __len__(self) -> int:
        return len(self._candidates)

    def region(self, number: int, verdict: str = "") -> Region:
        own = slice(*self._candidates.owner.searchsorted([number, number + 1]))
        tree, start, clusters = self.signals.tree, self._candidates.start[own], self._clusters
        genuine = clusters.genuine[own]
        # An item with no price or rating lacks much, but has nothing foreign, and the same class as the others.
        is_sparse = (clusters.held[own] > SPARSE) & (clusters.explained[own] > 0.95) & (tree.token[start] != 0)
        genuine = genuine | is_sparse & np.isin(tree.style[start], tree.style[start[genuine]])
        start, stop = refine(self.signals, start, self._candidates.stop[own], genuine)
        share = (tree.text_before[stop] - tree.text_before[start]).sum() / tree.text_before[-1]
        summary = f"{len(start)} records of <{tree.name[start[0]]}> hold {share:.0%} of the page's text"
        return Region(start, stop, verdict + summary)


def main_region(rivals: Rivals, margin: float = 0) -> Region:
    """The page's main list, or an empty region with the reason why there is none. `margin` asks for more evidence."""
    if not len(rivals):
        has_text = rivals.signals.tree.text_before[-1] > 0
        return Region.none(f"no main list: {'nothing on the page repeats' if has_text else 'the page has no text'}")
    ranker = shipped_ranker()
    best = ranker.best(rivals.features)
    if ranker.is_main_list(rivals.features, best, margin):
        return rivals.region(best, "the main list by its size, regularity and place: ")
    is_prose = rivals.features["page_prose"][0] > np.log1p(2)
    cause = "the page is mostly running text" if is_prose else "what repeats is navigation or too slight"
    return Region.none(f"no main list: {cause}")


def all_regions(page: Page, method: Method) -> Iterator[Region]:
    """The main list if there is one, then every other that overlaps no better one."""
    taken = np.zeros(len(page.tree), dtype=np.bool_)
    if len(main := main_region(Rivals(page, method))):
        taken[arrays.spans(main.start, main.stop)[0]] = True
        yield main
    rivals = Rivals(page, method, MOST_LISTED)
    if not len(rivals):
        return
    is_listlike = (rivals.features["is_paragraph"] < 0.5) & (rivals.features["explained"] > 0.5)
    order = np.argsort(-shipped_ranker().scores(rivals.features), kind="stable")
    for number in order[is_listlike[order]].tolist():
        region = rivals.region(number, "not the main list: ")
        nodes = arrays.spans(region.start, region.stop)[0]
        if len(region) > 1 and not taken[nodes].any():
            taken[nodes] = True
            yield region
