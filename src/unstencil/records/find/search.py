"""One page's candidate lists, and the records of each."""

from typing import Literal, TypeAlias

import numpy as np

from unstencil import arrays
from unstencil.arrays import Floats, Ints, where
from unstencil.caching import cached_property
from unstencil.errors import UsageError
from unstencil.page import Hint, Page, Role, Tree, tags
from unstencil.records.find import anchored, spectral
from unstencil.records.find.amounts import Amounts
from unstencil.records.find.clusters import Clusters, find_clusters
from unstencil.records.find.cutting import MOST_CANDIDATES, cut_records
from unstencil.records.find.features import Features, describe
from unstencil.records.find.members import BUILT_ALIKE, Membership
from unstencil.records.find.network import Ranker, shipped_ranker
from unstencil.records.find.refining import data_rows, whole_records, with_copies_joined, with_swallowed
from unstencil.records.find.region import Ranges
from unstencil.records.find.signals import Signals

Method: TypeAlias = Literal["anchored", "spectral"]

MOST_LISTED = 300
FEWEST_POSTS = 3
_PROPOSERS = {"anchored": anchored.propose, "spectral": spectral.propose}


class Search:
    """The lists that may be a page's main one. A `thorough` search also has its menus and its slightest lists."""

    def __init__(
        self, page: Page, method: Method = "anchored", *, thorough: bool = False, ranker: Ranker | None = None
    ) -> None:
        if method not in _PROPOSERS:
            raise UsageError(f"There is no method {method!r}. Choose 'anchored' or 'spectral'.")
        self.page, self.signals, self.ranker = page, Signals(page.tree), ranker or shipped_ranker()
        nodes = self.signals.wrappers if thorough else _outside_code(page.tree, _outside_menus(self.signals))
        anchors = _PROPOSERS[method](self.signals, nodes)
        self.candidates = cut_records(self.signals, anchors, MOST_LISTED if thorough else MOST_CANDIDATES)

    def __len__(self) -> int:
        return len(self.candidates)

    @cached_property
    def amounts(self) -> Amounts:
        return Amounts(self.signals)

    @cached_property
    def clusters(self) -> Clusters:
        return find_clusters(self.signals, self.candidates)

    @cached_property
    def features(self) -> Features:
        return describe(self.page, self.signals, self.amounts, self.candidates, self.clusters)

    @cached_property
    def scores(self) -> Floats:
        scores = self.ranker.ranking.scores(self.features.matrix)
        while len(scores) and np.isfinite(scores[best := int(scores.argmax())]) and self._are_posts_paragraphs(best):
            scores[best] = -np.inf
        return scores

    def _are_posts_paragraphs(self, number: int) -> bool:
        """Or parts of paragraphs. Where they lie in a list of posts, the posts are the list."""
        tree, start = self.page.tree, self.candidates.start[self._own(number)]
        if "p" not in tree.name[[start[0], tree.parent[start[0]]]]:
            return False
        is_post = tree.hinted(Hint.ARTICLE | Hint.POST) & (tree.count_within(tags.HEADING[tree.tag]) > 0)
        posts = arrays.nearest(is_post, tree.parent)[start]
        kind, post = self.signals.kind, posts[0]
        fellows = is_post & (tree.parent == tree.parent[post]) & (kind == kind[post])
        return bool(is_post[posts].all() and len(np.unique(posts)) < len(start) and fellows.sum() >= FEWEST_POSTS)

    def typical_records(self, number: int) -> Ranges:
        """Those of one candidate that hold enough of its cluster."""
        own = self._own(number)
        typical = own[self.clusters.is_typical[own]]
        return whole_records(self.signals, self.candidates.start[typical], self.candidates.stop[typical])

    def membership(self, number: int) -> Membership:
        own, clusters = self._own(number), self.clusters
        typical, is_typical = self.typical_records(number), clusters.is_typical[own]
        is_unlike = np.minimum(clusters.held[own], clusters.explained[own])[is_typical] < BUILT_ALIKE
        intruders = Ranges(self.candidates.start, self.candidates.stop)[own[~is_typical]]
        intruders = intruders[~typical.overlap(intruders.start, intruders.stop)]
        return Membership(
            self.signals, self.amounts, typical, is_unlike | self.signals.hidden[typical.start], intruders
        )

    def records(self, number: int) -> Ranges:
        members = self.membership(number).records(self.ranker.membership)
        if not len(members):
            return members
        return data_rows(self.page.tree, with_copies_joined(self.page.tree, with_swallowed(self.signals, members)))

    def _own(self, number: int) -> Ints:
        return where(self.candidates.owner == number)


def _outside_menus(signals: Signals) -> Ints:
    """A first look: single links in menus and footers are a third of a page's elements, and never its records."""
    nodes = signals.wrappers
    is_single = signals.leaves_before[signals.tree.end[nodes]] - signals.leaves_before[nodes] == 1
    return nodes[where(~is_single | (signals.context[nodes] & Role.FURNITURE == 0))]


def _outside_code(tree: Tree, nodes: Ints) -> Ints:
    """The lines of highlighted code repeat like nothing else, and would outrank the posts that hold them."""
    is_listing = tree.is_tag("pre")
    return nodes[~tree.under(is_listing)[tree.parent[nodes]] | tree.is_tag("a")[nodes]] if is_listing.any() else nodes
