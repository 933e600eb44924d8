"""Records lifted out of their page, with the attributes that alignment needs. Excerpts of many pages join up."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, Objects, objects, where
from unstencil.page import Page, Tree, tags
from unstencil.records.align.grid import read_grid

LONGEST_LABEL = 60
PROBED_RECORDS = 3  # if these have no microdata, the rest are not searched for it


@dataclass(frozen=True)
class Excerpt:
    tree: Tree
    # One entry for each node:
    record: Ints
    address: Objects  # of a link or an image, or None
    label: Objects  # what an element with no text says to a screen reader
    itemprop: Objects
    heading: Objects  # for a cell of a table's row: its header, or its column's number where there is none
    # Cells that a rowspan repeats: the cell's node, and the later record that it reaches.
    spanning: Ints
    spanned: Ints
    # One entry for each record:
    level: Ints  # how deep a comment lies in its thread

    @property
    def count(self) -> int:
        return int(self.record[-1]) + 1 if len(self.record) else 0

    def within(self, roots: Ints) -> "Excerpt":
        """The excerpt in which each of these elements is a record."""
        nodes, record = arrays.spans(roots, self.tree.end[roots])
        no_headings = np.empty(len(nodes), dtype=object)
        address, label, itemprop = self.address[nodes], self.label[nodes], self.itemprop[nodes]
        return Excerpt(
            self.tree.take(nodes), record, address, label, itemprop, no_headings, roots[:0], roots[:0], roots * 0
        )

    @staticmethod
    def concatenate(excerpts: Sequence["Excerpt"]) -> "Excerpt":
        if len(excerpts) == 1:
            return excerpts[0]
        records = arrays.totals_before(arrays.ints(excerpt.count for excerpt in excerpts))
        nodes = arrays.totals_before(arrays.ints(len(excerpt.tree) for excerpt in excerpts))
        offsets = {"record": records, "spanned": records, "spanning": nodes}
        joined = {}
        for name in (each.name for each in fields(Excerpt)[1:]):
            parts = [getattr(excerpt, name) for excerpt in excerpts]
            if name in offsets:
                parts = [part + offset for part, offset in zip(parts, offsets[name], strict=False)]
            joined[name] = np.concatenate(parts)
        return Excerpt(Tree.concatenate([excerpt.tree for excerpt in excerpts]), **joined)


def lift(page: Page, start: Ints, stop: Ints) -> Excerpt:
    """The records that run from each `start` up to its `stop` in the page's tree."""
    nodes, record = arrays.spans(start, stop)
    tree = page.tree.take(nodes, stop[record])
    tree.hides[arrays.changes(record)] = False  # a record shown on demand is still a record
    address, label, itemprop, heading = np.empty((4, len(tree)), dtype=object)

    links, images = where(tree.is_tag("a")), where(tree.is_tag("img"))
    references, reference = arrays.number(tree.attribute(links, "href"))
    address[links] = objects(list(map(page.links.absolute, references)))[reference]
    address[images] = objects(list(map(page.links.image, tree.element[images].tolist())))
    _read_labels(tree, label)
    elements = where(tree.text_within > tree.length)
    if any(tree.attribute(elements[: record[elements].searchsorted(PROBED_RECORDS)], "itemprop")):
        itemprop[elements] = objects(tree.attribute(elements, "itemprop"))

    grid = read_grid(page.tree, start, stop)
    heading[nodes.searchsorted(grid.cells)] = objects(grid.headings)
    spanning, spanned = nodes.searchsorted(grid.spanning), grid.spanned
    return Excerpt(
        tree.detached(), record, address, label, itemprop, heading, spanning, spanned, _levels(page.tree, start)
    )


def _levels(tree: Tree, start: Ints) -> Ints:
    """A reply lies inside the element of the comment that it answers, or inside the one around that comment."""
    for holder in (start, tree.parent[start]):
        if (holder[1:] <= holder[:-1]).any():
            break
        level = np.arange(len(start)) - np.sort(tree.end[holder]).searchsorted(holder, side="right")
        if level.any():
            return level
    return start * 0


def _read_labels(tree: Tree, label: Objects) -> None:
    """Star ratings and the like have their value in an attribute. Only numbers tell them from icons' captions."""
    mute = where(_outermost(tree, tree.text_within == 0) & (tree.token != 0) & ~tags.OPAQUE[tree.tag])
    for name in ("title", "aria-label"):
        said = tree.attribute(mute, name)
        for place in where(arrays.bools(said, len(said))).tolist():
            text = " ".join((said[place] or "").split())
            if len(text) <= LONGEST_LABEL and any(map(str.isdigit, text)):
                label[mute[place]] = text


def _outermost(tree: Tree, marked: Bools) -> Bools:
    return marked & ~(marked[tree.parent] & marked[tree.parent[tree.parent]])
