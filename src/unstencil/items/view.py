"""A page's texts in reading order, and what the markup around each says."""

from functools import cached_property

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, where
from unstencil.columns.text import Text
from unstencil.items.vocabulary import markup_means
from unstencil.language.pieces import read_as_shown
from unstencil.page import Hint, Page, tags

LONGEST_VALUE = 200
LONGEST_STRUCK = 20
LONGEST_TEASER = 400
FEWEST_TEASERS = 3
MARKED_LEVELS = 3
MOST_TEXTS = 5000  # an item's own values come long before this many

_CROSSING = tags.any_of("del s strike")
_NAMING = ("id", "itemprop", "data-testid", "data-test", "data-qa", "data-cy")


class View:
    """`nodes` and `texts` hold hidden texts too, since a tab or a screen reader may be the only one to show a value."""

    def __init__(self, page: Page) -> None:
        self.page, self.tree = page, page.tree
        tree, strings = self.tree, self.tree.text.copy()
        parts = [read_as_shown(tree, where(tree.is_text & chosen)) for chosen in (~tree.hidden, tree.hidden)]
        for nodes, read in parts:
            strings[nodes] = read[nodes]
        # A page with no text may still state an item. Its root then stands in as one empty text.
        found = np.sort(np.concatenate([nodes for nodes, _ in parts]))[:MOST_TEXTS]
        self.nodes: Ints = found if len(found) else arrays.ints([0])
        self.texts: list[str] = list(map(str.strip, strings[self.nodes].tolist()))
        self.owners: list[int] = np.maximum(tree.parent[self.nodes], 0).tolist()
        self._markup: dict[int, frozenset[str]] = {}

    def place_of(self, node: int) -> int:
        """The first text from this node on."""
        return min(int(self.nodes.searchsorted(node)), len(self.nodes) - 1)

    @cached_property
    def shown(self) -> Text:
        return Text(self.tree, self.tree.is_text & ~self.tree.hidden)

    def text_of(self, element: int) -> str:
        return self.shown.between(element, self.tree.end[element])

    def markup(self, element: int) -> frozenset[str]:
        """The meanings of the words in its classes, its id and its like."""
        if element not in self._markup:
            names = (self.tree.classes[element], *map(self.tree.element[element].attr, _NAMING))
            self._markup[element] = markup_means(" ".join(filter(None, names)))
        return self._markup[element]

    def markup_around(self, element: int) -> frozenset[str]:
        """Of the element and its nearest ancestors, as far as they hold little else."""
        found: frozenset[str] = frozenset()
        for _ in range(MARKED_LEVELS):
            if element <= 0 or self.tree.text_within[element] > LONGEST_VALUE:
                break
            found, element = found | self.markup(element), int(self.tree.parent[element])
        return found

    @cached_property
    def heading_level(self) -> Ints:
        """From 1 to 6 in a heading, and otherwise 0."""
        is_heading = tags.HEADING[self.tree.tag]
        nearest = arrays.nearest(is_heading, self.tree.parent)
        return np.asarray((self.tree.tag[nearest] - tags.CODE["h1"] + 1) * is_heading[nearest])

    @cached_property
    def in_link(self) -> Bools:
        """Of a link to another page."""
        links, leads_away = where(self.tree.is_tag("a")), np.zeros(len(self.tree), dtype=np.bool_)
        leads_away[links] = [
            bool(target) and "#" not in (target or "") for target in self.tree.attribute(links, "href")
        ]
        return self.tree.under(leads_away)

    @cached_property
    def struck(self) -> Bools:
        """By a class name, of an element too small to hold the new price too."""
        return self.tree.under(self.tree.hinted(Hint.STRUCK) & (self.tree.text_within <= LONGEST_STRUCK))

    @cached_property
    def crossed_out(self) -> Bools:
        """By a tag or a style, which leaves no doubt."""
        tree = self.tree
        small = where(~tree.is_text & (tree.text_within > 0) & (tree.text_within <= LONGEST_STRUCK))
        styles = zip(tree.attribute(small, "style"), tree.classes[small].tolist(), strict=True)
        is_crossed = _CROSSING[tree.tag]
        is_crossed[small] |= arrays.bools("line-through" in f"{style}{classes}" for style, classes in styles)
        return tree.under(is_crossed)

    @cached_property
    def twins(self) -> Ints:
        """How many nodes share each one's path, as the prices of related items do."""
        tree = self.tree
        paths = tree.paths(arrays.mix(tree.token, tree.tag))
        path, _ = arrays.classes_of(arrays.mix(paths, tree.count_within(tree.is_tag("img")) > 0))
        return np.bincount(path)[path]


class Surroundings:
    """The page as seen from one node, which is the item's title."""

    def __init__(self, view: View, anchor: int) -> None:
        tree, nodes = view.tree, np.arange(len(view.tree))
        self.place = view.place_of(anchor)
        holds_anchor = (nodes <= anchor) & (tree.end > anchor)
        # What is around the item says nothing against it: a `sidebar-left` layout holds the whole page.
        self.hints = tree.inherit(tree.hints * ~holds_anchor)
        shows_another = (tree.count_within(view.in_link) > 0) & (tree.count_within(tree.is_tag("img")) > 0)
        is_teaser = shows_another & (view.twins >= FEWEST_TEASERS) & (tree.text_within <= LONGEST_TEASER)
        # Related items, by their class or by their look: several alike blocks, each with a link and a picture.
        self.of_others = tree.under(is_teaser & ~holds_anchor) | (self.hints & int(Hint.RELATED) != 0)
        self.common = arrays.nearest(holds_anchor, tree.parent)  # each node's nearest ancestor that holds the anchor
