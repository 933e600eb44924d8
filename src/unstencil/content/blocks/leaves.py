"""The finest visual blocks: runs of text that no block boundary divides. A sentence is never in two."""

import re
from dataclasses import replace

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, Hashes, Ints, Objects, changes, has_any, where
from unstencil.caching import cached_property
from unstencil.language.pieces import read_as_shown
from unstencil.page import Hint, Tree, tags
from unstencil.page.rendering import Rendering
from unstencil.page.visibility import PERMALINKS

LONGEST_CELL = 250  # characters, on average

_CONTROL = tags.any_of("button label noscript")
_PRESSED = int(Hint.BUTTON | Hint.FORM)
_VARIABLE = re.compile(r"(?<![^\W\d])[a-zα-ω]$|\)$")


class Leaves:
    def __init__(self, tree: Tree, rendering: Rendering | None = None) -> None:
        self.tree = tree
        in_listing = arrays.below(tags.PREFORMATTED[tree.tag], tree.end)
        self.is_block = _blocks(tree, rendering, in_listing)
        holder = self.holder = arrays.nearest(self.is_block, tree.parent)
        # A hidden block may be a closed accordion, but hidden words among visible ones are never read.
        self.nodes = where(tree.is_text & (tree.hidden == tree.hidden[holder]) & ~_permalinks(tree))

        is_edge, is_break = self.is_block.copy(), tree.is_tag("br") & ~in_listing
        is_edge[1:] |= is_break[1:] & is_break[:-1]
        owner = holder[self.nodes]
        self._starts = changes(arrays.run_numbers(is_edge)[self.nodes]) | changes(owner)
        self.firsts = where(self._starts)  # in `nodes`
        self.of_node = arrays.run_numbers(self._starts)  # for each of `nodes`
        self.first: Ints = self.nodes[self.firsts]
        self.owner: Ints = owner[self.firsts]  # the block element around it
        self.tag: Ints = tree.tag[self.owner]
        self.hidden: Bools = tree.hidden[self.first]

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def texts(self) -> list[str]:
        return self.tree.join(self.nodes, self._starts)

    @cached_property
    def length(self) -> Floats:
        return self.total(self.tree.length[self.nodes])

    @cached_property
    def wording(self) -> Ints:
        """The same number for leaves with the same text, counting up from zero."""
        return arrays.number(self.texts)[1]

    @cached_property
    def copies(self) -> Ints:
        """How many leaves have each one's text."""
        return np.bincount(self.wording)[self.wording]

    @cached_property
    def before(self) -> Ints:
        """For each node, and the page's end, how many leaves start earlier."""
        return arrays.totals_before(self.tree.marked(self.first))

    @cached_property
    def through(self) -> Ints:
        """For each node, how many leaves start before its end."""
        return self.before[self.tree.end]

    @cached_property
    def holds_blocks(self) -> Bools:
        """For each node, whether it is a block or has one in it."""
        return self.tree.count_within(self.is_block) > 0

    @cached_property
    def path(self) -> Hashes:
        """The tags and first classes from the root down to each leaf's owner."""
        return self.tree.paths(self.tree.kind)[self.owner]

    @cached_property
    def field(self) -> Ints:
        """The same number for leaves with the same markup for three levels, such as comments at any depth."""
        tree, parent = self.tree, self.tree.parent[self.owner]
        markup = arrays.mix(arrays.mix(tree.kind[self.owner], tree.kind[parent]), tree.kind[tree.parent[parent]])
        # With no class near, it takes the whole path to tell.
        return arrays.classes_of(np.where(tree.token[self.owner] | tree.token[parent], markup, self.path))[0]

    @cached_property
    def data_tables(self) -> Bools:
        """For each node, whether it is a table of data. Other tables only lay the page out."""
        tree, is_table = self.tree, self.tree.is_tag("table")
        if not has_any(is_table):
            return is_table
        rows, cells = tree.count_within(tree.is_tag("tr")), tree.count_within(tags.CELL[tree.tag])
        is_grid = is_table & (tree.count_within(is_table) == 1) & (rows > 1) & (cells > rows)
        grids = where(is_grid)
        is_grid[grids] = [role not in {"presentation", "none"} for role in tree.attribute(grids, "role")]
        is_plain = (self.through - self.before[:-1] <= 2 * cells) & (tree.text_within < LONGEST_CELL * cells)
        return np.asarray(is_grid & (is_plain | (tree.count_within(tree.is_tag("th")) > 1)))

    @cached_property
    def in_table(self) -> Bools:
        """For each leaf, whether it lies in a table of data."""
        return self.tree.under(self.data_tables)[self.first]

    @property
    def is_control(self) -> Bools:
        return np.asarray(self.tree.hints[self.owner] & _PRESSED != 0)

    def nodes_of(self, leaf: int) -> list[int]:
        return list(self.nodes[slice(*self.of_node.searchsorted([leaf, leaf + 1]))].tolist())

    def nodes_in(self, chosen: Bools) -> Ints:
        return self.nodes[chosen[self.of_node]]

    def within(self, values: Array) -> Array:
        """The sum in each node's subtree, given a value for each leaf."""
        totals = arrays.totals_before(values)
        return np.asarray(totals[self.through] - totals[self.before[:-1]])

    def total(self, values: Array) -> Floats:
        """The sum in each leaf, given a value for each of `nodes`."""
        return np.add.reduceat(values, self.firsts, axis=-1, dtype=np.float64)


def visible_text(tree: Tree) -> str:
    """The text of all visible leaves, without the cost of finding them."""
    return plain_text(tree, *read_as_shown(tree, visible_nodes(tree)))


def visible_nodes(tree: Tree) -> Ints:
    return where(tree.is_text & ~tree.hidden & ~_permalinks(tree))


def plain_text(tree: Tree, nodes: Ints, text: Objects) -> str:
    """Of what `read_as_shown` gave."""
    text = _with_exponents_marked(tree, nodes, text)
    shown = tree if text is tree.text else replace(tree, text=text)
    return "".join(shown.join(nodes, np.zeros(len(nodes), dtype=np.bool_), between_cells="\t"))


def _with_exponents_marked(tree: Tree, nodes: Ints, text: Objects) -> Objects:
    """Raised digits have characters of their own by now. A variable's other exponents get a caret: `e^(ix)`."""
    if not has_any(tree.is_tag("sup")):
        return text
    raised = where((tree.tag[tree.parent[nodes[1:]]] == tags.CODE["sup"]) & (tree.parent[nodes[1:]] == nodes[1:] - 1))
    marked = text.copy() if len(raised) else text
    for base, exponent in zip(nodes[raised].tolist(), nodes[raised + 1].tolist(), strict=True):
        is_touching = not tree.gap[base + 1 : exponent + 1].any()
        if (
            is_touching
            and text[exponent] is tree.text[exponent]
            and text[exponent][0].isalpha()
            and _VARIABLE.search(text[base][-2:])
        ):
            marked[exponent] = f"^{text[exponent]}" if len(text[exponent]) == 1 else f"^({text[exponent]})"
    return marked


def _blocks(tree: Tree, rendering: Rendering | None, in_listing: Bools) -> Bools:
    """The elements that break the line. So do controls and hidden ones, unless among words. Code is never cut."""
    breaks = tags.BLOCK[tree.tag] | rendering.is_block if rendering else tags.BLOCK[tree.tag]
    breaks |= (_CONTROL[tree.tag] | tree.hides) & ~tree.marked(tree.parent[where(tree.is_text)])[tree.parent]
    breaks &= ~(tree.is_tag("br") | in_listing)
    breaks[0] = True
    return breaks


def _permalinks(tree: Tree) -> Bools:
    found = np.zeros(len(tree), dtype=np.bool_)
    marks = where(tree.length == 1)
    marks = marks[tree.tag[tree.parent[marks]] == tags.CODE["a"]]
    found[marks] = [text in PERMALINKS for text in tree.text[marks].tolist()]
    return found
