"""Records lifted out of their page, with the attributes that columns need. Excerpts of many pages join up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, Objects, objects, where
from unstencil.columns.headers.headings import read_headings
from unstencil.columns.text import Text
from unstencil.columns.values import Kind, Value
from unstencil.page import Hint, Page, Tree, tags
from unstencil.page.marks import read_marks
from unstencil.page.selectors import Selectors

LONGEST_STRUCK = 40

_PHRASE = tags.HEADING | tags.any_of("a")


@dataclass(frozen=True)
class Excerpt:
    """Each record is one or more of the tree's roots. A whole page, or one block of it, can be a record too."""

    tree: Tree
    # One entry for each node:
    record: Ints
    origin: Ints  # the node in its page's tree
    address: Objects  # of a link or an image
    mark: Objects  # see `Marks.name`
    label: Objects
    remarks: Objects
    stated: Objects  # the value for machines: `datetime`
    heading: Objects  # for a cell of a table's row: its header, or its column's number where there is none
    column: Ints  # for such a cell: the first column that it covers
    # Cells that a rowspan repeats: the cell's node, and the later record that it reaches.
    spanning: Ints
    spanned: Ints
    # One entry for each record:
    level: Ints  # how deep a comment lies in its thread

    @property
    def count(self) -> int:
        return len(self.level)

    @cached_property
    def shown(self) -> Text:
        return Text(self.tree, self.tree.is_text & ~self.tree.hidden)

    @cached_property
    def hidden(self) -> Text:
        return Text(self.tree, self.tree.is_text & self.tree.hidden)

    def text_of(self, kind: Kind) -> Text:
        return self.hidden if kind == Kind.HIDDEN else self.shown

    @cached_property
    def edges(self) -> Ints:
        """The first node of each record, and then the end of the tree."""
        return self.record.searchsorted(np.arange(self.count + 1))

    @cached_property
    def struck(self) -> Bools:
        """Whether each node is crossed out, as an old price is."""
        tree = self.tree
        return tree.under(tree.hinted(Hint.STRUCK) & (tree.parent >= 0) & (tree.text_within < LONGEST_STRUCK))

    @cached_property
    def in_heading(self) -> Bools:
        return self.tree.under(tags.HEADING[self.tree.tag])

    @cached_property
    def in_phrase(self) -> Bools:
        """Whether each node is in a heading or a link."""
        return self.tree.under(_PHRASE[self.tree.tag])

    @cached_property
    def anchor(self) -> Ints:
        """The link around each node, or -1."""
        is_link = self.tree.is_tag("a")
        nearest = arrays.nearest(is_link, self.tree.parent)
        return np.where(is_link[nearest], nearest, -1)

    @cached_property
    def cell(self) -> Ints:
        """For each node, the cell of the record's table row that it lies in, or else its root."""
        return arrays.nearest(self.heading != None, self.tree.parent)  # noqa: E711

    @cached_property
    def header(self) -> Objects:
        """The heading of each node's cell, or None."""
        return self.heading[self.cell] if self.tree.is_tag("td").any() else self.heading

    @cached_property
    def rows_reached(self) -> dict[int, list[int]]:
        """For each cell that spans rows, the later records that it reaches."""
        reached: dict[int, list[int]] = {}
        for cell, record in zip(self.spanning.tolist(), self.spanned.tolist(), strict=True):
            reached.setdefault(cell, []).append(record)
        return reached

    @cached_property
    def reaching_down(self) -> dict[tuple[int, int], int]:
        """By record and column, the cell of an earlier record that spans down to there."""
        places = zip(self.spanned.tolist(), self.column[self.spanning].tolist(), strict=True)
        return dict(zip(places, self.spanning.tolist(), strict=True))

    @cached_property
    def selectors(self) -> Selectors:
        return Selectors(self.tree, self.mark)

    def whole(self, element: int, kind: Kind = Kind.TEXT) -> Value:
        """All of an element's text as one value."""
        end, text = int(self.tree.end[element]), self.text_of(kind)
        row, start = int(self.record[element]), int(text.offset[element])
        return Value(row, kind, text.between(element, end), start, element, end, element, 0)

    def stated_in(self, nodes: Mapping[int, int], rows: int) -> tuple[str | None, ...]:
        """For each row, the `datetime` around its node. It is empty where no row has one."""
        found = (
            tuple(self._stated_around[nodes[row]] if row in nodes else None for row in range(rows))
            if len(self._stated_around)
            else ()
        )
        return found if any(found) else ()

    @cached_property
    def _stated_around(self) -> Objects:
        states = self.stated.astype(np.bool_)
        return self.stated[arrays.nearest(states, self.tree.parent)] if states.any() else self.stated[:0]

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


def lift(page: Page, start: Ints, stop: Ints, only: Bools | None = None) -> Excerpt:
    """The records that run from each `start` up to its `stop` in the page's tree, or `only` some of their nodes."""
    nodes, record = arrays.spans(start, stop)
    if only is not None:
        nodes, record = nodes[only[nodes]], record[only[nodes]]
    tree = page.tree.take(nodes, stop[record])
    tree.hides[arrays.changes(record)] = False  # a record shown on demand is still a record
    address, stated, heading = np.empty((3, len(tree)), dtype=object)

    links, images, times = where(tree.is_tag("a")), where(tree.is_tag("img")), where(tree.hinted(Hint.DATE))
    references, reference = arrays.number(tree.attribute(links, "href"))
    address[links] = objects(list(map(page.links.absolute, references)))[reference]
    address[images] = objects(list(map(page.links.image, tree.element[images].tolist())))
    stated[times] = objects(tree.attribute(times, "datetime"))

    grid = read_headings(page.tree, start, stop)
    cells, column = nodes.searchsorted(grid.cells), np.zeros_like(nodes)
    heading[cells], column[cells] = objects(grid.headings), grid.columns
    spanning, levels = nodes.searchsorted(grid.spanning), _levels(page.tree, start)
    marks = read_marks(tree, len(start))
    return Excerpt(
        tree.detached(), record, nodes, address, *marks, stated, heading, column, spanning, grid.spanned, levels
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
