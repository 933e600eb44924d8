"""The finest visual blocks: runs of text that no block boundary divides. A sentence is never in two."""

import re
from dataclasses import replace
from functools import cached_property

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, Hashes, Ints, Objects, changes, where
from unstencil.language.pieces import read_as_shown
from unstencil.page import Hint, Tree, tags
from unstencil.page.rendering import Rendering
from unstencil.page.visibility import PERMALINKS

LONGEST_CELL = 250  # characters, on average

_CONTROL = tags.any_of("button label noscript")
_VARIABLE = re.compile(r"(?<![^\W\d])[a-zα-ω]$|\)$")


class Leaves:
    def __init__(self, tree: Tree, rendering: Rendering | None = None) -> None:
        self.tree = tree
        self.is_block = _blocks(tree, rendering)
        holder = self.holder = arrays.nearest(self.is_block, tree.parent)
        # A hidden block may be a closed accordion, but hidden words among visible ones are never read.
        self.nodes = where(tree.is_text & (tree.hidden == tree.hidden[holder]) & ~_permalinks(tree))

        is_break = tree.is_tag("br")
        is_edge = self.is_block | (is_break & arrays.preceding(is_break, False) & ~tags.PREFORMATTED[tree.tag[holder]])
        self._starts = changes(is_edge.cumsum()[self.nodes]) | changes(holder[self.nodes])
        self.firsts = where(self._starts)  # in `nodes`
        self.of_node: Ints = self._starts.cumsum() - 1  # for each of `nodes`
        self.first: Ints = self.nodes[self.firsts]
        self.owner: Ints = holder[self.first]  # the block element around it

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def texts(self) -> list[str]:
        return self.tree.join(self.nodes, self._starts)

    @cached_property
    def length(self) -> Floats:
        return self.total(self.tree.length[self.nodes])

    @cached_property
    def before(self) -> Ints:
        """For each node, and the page's end, how many leaves start earlier."""
        starts = np.zeros(len(self.tree), dtype=np.bool_)
        starts[self.first] = True
        return arrays.totals_before(starts)

    @cached_property
    def holds_blocks(self) -> Bools:
        """For each node, whether it is a block or has one in it."""
        return self.tree.count_within(self.is_block) > 0

    @cached_property
    def path(self) -> Hashes:
        """The tags and first classes from the root down to each leaf's owner."""
        return self.tree.paths(arrays.mix(self.tree.token, self.tree.tag))[self.owner]

    @cached_property
    def field(self) -> Ints:
        """The same number for leaves with the same markup for three levels, such as comments at any depth."""
        tree, kind, element = self.tree, np.zeros(len(self), dtype=np.uint64), self.owner
        for _ in range(3):
            kind, element = arrays.mix(kind + tree.token[element], tree.tag[element]), tree.parent[element]
        # With no class near, it takes the whole path to tell.
        has_class = (tree.token[self.owner] | tree.token[tree.parent[self.owner]]) != 0
        return arrays.classes_of(np.where(has_class, kind, self.path))[0]

    @cached_property
    def data_tables(self) -> Bools:
        """For each node, whether it is a table of data. Other tables only lay the page out."""
        tree, is_table = self.tree, self.tree.is_tag("table")
        if not is_table.any():
            return is_table
        rows, cells = tree.count_within(tree.is_tag("tr")), tree.count_within(tags.CELL[tree.tag])
        is_grid = is_table & (tree.count_within(is_table) == 1) & (rows > 1) & (cells > rows)
        grids = where(is_grid)
        is_grid[grids] = [role not in {"presentation", "none"} for role in tree.attribute(grids, "role")]
        is_plain = (self.before[tree.end] - self.before[:-1] <= 2 * cells) & (tree.text_within < LONGEST_CELL * cells)
        return np.asarray(is_grid & (is_plain | (tree.count_within(tree.is_tag("th")) > 1)))

    @property
    def is_control(self) -> Bools:
        return np.asarray(self.tree.hints[self.owner] & int(Hint.BUTTON | Hint.FORM) != 0)

    def nodes_of(self, leaf: int) -> list[int]:
        return list(self.nodes[slice(*self.of_node.searchsorted([leaf, leaf + 1]))].tolist())

    def nodes_in(self, chosen: Bools) -> Ints:
        return self.nodes[chosen[self.of_node]]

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


def _blocks(tree: Tree, rendering: Rendering | None) -> Bools:
    """The elements that break the line. So do controls and hidden ones, unless among words. Code is never cut."""
    breaks = tags.BLOCK[tree.tag] | (rendering.is_block if rendering else False)
    among_words = np.zeros(len(tree), dtype=np.bool_)
    among_words[tree.parent[tree.is_text]] = True
    breaks |= (_CONTROL[tree.tag] | tree.hides) & ~among_words[tree.parent]
    breaks &= ~tree.is_tag("br") & ~arrays.below(tags.PREFORMATTED[tree.tag], tree.end)
    breaks[0] = True
    return np.asarray(breaks)


def _permalinks(tree: Tree) -> Bools:
    found = np.zeros(len(tree), dtype=np.bool_)
    marks = where(tree.length == 1)
    marks = marks[tree.tag[tree.parent[marks]] == tags.CODE["a"]]
    found[marks] = [text in PERMALINKS for text in tree.text[marks].tolist()]
    return found
