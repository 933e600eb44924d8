"""What a page shows, kept so that the text and the addresses of any run of nodes are slices."""

from bisect import bisect_left
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, where
from unstencil.content.blocks.leaves import visible_nodes
from unstencil.language.pieces import read_as_shown
from unstencil.page import Hint, Page, tags

MOST_TITLES = 20

_GAP_WIDTH = np.array([0, 1, 1, 1, 2])
_LINK, _IMAGE, _ARTICLE = tags.CODE["a"], tags.CODE["img"], tags.CODE["article"]
_ADDRESSED = tags.any_of("a img iframe")


class Shown:
    """One page's visible text, links, pictures and frames."""

    def __init__(self, page: Page) -> None:
        self.page, tree = page, page.tree
        texts, text = read_as_shown(tree, visible_nodes(tree))
        self.tree = tree if text is tree.text else replace(tree, text=text)
        self.whole = "".join(self.tree.join(texts, np.zeros(len(texts), dtype=np.bool_), "\t"))
        width = np.zeros(len(tree), dtype=np.int64)
        if len(texts):
            width[texts] = arrays.ints(map(len, text[texts].tolist()))
            width[texts[:-1]] += _GAP_WIDTH[tree.gaps_between(texts)]
        is_addressed = _ADDRESSED[tree.tag] & ~tree.hidden
        links = where(is_addressed & tree.is_tag("a"))
        targets = arrays.objects(tree.attribute(links, "href"))
        is_addressed[links] = has_target = arrays.bools(targets)
        self._links, self._targets = links[has_target].data, targets[has_target].tolist()
        self._pictures, self._texts = where(is_addressed & ~tree.is_tag("a")).data, texts.data
        self._addresses: dict[int, str | None] = {}
        # Memory views give Python's own integers, which are much quicker to take one by one.
        self.offset = arrays.totals_before(width).data
        self.shows = (tree.count_within(is_addressed | (width > 0)) > 0).data
        self.end, self.tag, self.token, self.parent = tree.end.data, tree.tag.data, tree.token.data, tree.parent.data

    def text(self, start: int, stop: int) -> str:
        return self.whole[self.offset[start] : self.offset[stop]].strip()

    def targets(self, start: int, stop: int) -> list[str]:
        """Of the links, as written."""
        return list(self._targets[bisect_left(self._links, start) : bisect_left(self._links, stop)])

    def pictures(self, start: int, stop: int) -> list[str | None]:
        """The addresses of pictures and frames."""
        first, last = bisect_left(self._pictures, start), bisect_left(self._pictures, stop)
        return list(map(self.address, self._pictures[first:last]))

    def address(self, node: int) -> str | None:
        """Absolute, but for a link within the page."""
        if node not in self._addresses:
            links, element = self.page.links, self.tree.element[node]
            written = element.attr("href" if self.tag[node] == _LINK else "src") or ""
            if self.tag[node] == _IMAGE:
                self._addresses[node] = links.image(element)
            else:
                self._addresses[node] = written if written.startswith("#") else links.absolute(written)
        return self._addresses[node]

    @cached_property
    def title(self) -> int:
        """The first element that is marked as a title and whose text the page's `<title>` has, or -1."""
        tree, stated = self.tree, " ".join(self.page.meta.get("<title>", "").split())
        marked = where(tree.hinted(Hint.TITLE) & (tree.text_within > 2) & (tree.text_within <= len(stated)))
        texts = ((node, self.text(node, self.end[node])) for node in marked[:MOST_TITLES].tolist())
        return next((node for node, text in texts if text and text in stated), -1)

    @cached_property
    def is_preformatted(self) -> Bools:
        return arrays.below(tags.PREFORMATTED[self.tree.tag], self.tree.end)

    def texts(self, start: int, stop: int, most: int) -> list[int]:
        """The first few visible text nodes."""
        first = bisect_left(self._texts, start)
        return [node for node in self._texts[first : first + most].tolist() if node < stop]

    def siblings(self, start: int, stop: int) -> list[int]:
        """The outermost nodes that show something."""
        found, end, shows = [], self.end, self.shows
        while start < stop:
            if shows[start]:
                found.append(start)
            start = end[start]
        return found

    def attribute(self, node: int, name: str) -> str:
        return (self.tree.element[node].attr(name) or "") if self.tag[node] else ""


class Span(NamedTuple):
    """One node or a run of siblings, with all that is in them."""

    shown: Shown
    start: int
    stop: int

    @property
    def text(self) -> str:
        return self.shown.text(self.start, self.stop)

    @property
    def targets(self) -> list[str]:
        return self.shown.targets(self.start, self.stop)

    @property
    def is_element(self) -> bool:
        return self.shown.end[self.start] == self.stop and self.shown.tag[self.start] != 0

    @property
    def hints(self) -> int:
        return int(self.shown.tree.hints[self.start])

    @property
    def inside(self) -> "Span":
        return Span(self.shown, self.start + 1, self.stop)


def is_in_article(shown: Shown, node: int) -> bool:
    while node > 0 and shown.tag[node] != _ARTICLE:
        node = shown.parent[node]
    return node > 0
