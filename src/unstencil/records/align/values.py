"""Cut records into values: texts as a reader sees them, links and images, each with its path."""

from dataclasses import dataclass, fields, replace
from enum import IntEnum

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Hashes, Ints, Objects, changes, mix, objects, where
from unstencil.language.pieces import read_as_shown
from unstencil.page import Gap, Hint, Tree, tags
from unstencil.records.align.excerpt import Excerpt
from unstencil.records.align.flow import Flow
from unstencil.records.align.routes import Routes

LONGEST_STRUCK = 40

_ADDRESSED = tags.any_of("a img")
_SEPARATORS = frozenset(
    ["", *"|·•,;/\\-–—:()[]›»«‹<>*.、，│", "...", "…", "--", "),", "] [", "][", ") (", "||", "::", ")."]
)


class Kind(IntEnum):
    TEXT = 0
    HIDDEN = 1
    LINK = 2
    IMAGE = 3


@dataclass(frozen=True)
class Values:
    """One entry for each value, in page order."""

    node: Ints  # where it starts
    owner: Ints  # the element that holds it; for a bare text at the top of a record, that text
    record: Ints
    kind: Ints
    text: Objects
    struck: Bools  # crossed out, as an old price is
    caption: Objects  # or ""
    path: Hashes  # values may share a column only if they share this

    def __len__(self) -> int:
        return len(self.node)

    def keep(self, kept: Bools) -> "Values":
        return Values(*(getattr(self, field.name)[kept] for field in fields(self)))


def recurring_texts(excerpt: Excerpt) -> Bools:
    """The text nodes that so many records share that the template must have written them."""
    tree = excerpt.tree
    texts = where(tree.is_text)
    numbers = arrays.number(tree.text[texts].tolist())[1]
    recurs = np.zeros(len(tree), dtype=np.bool_)
    recurs[texts] = np.bincount(numbers)[numbers] >= max(2, 0.4 * excerpt.count)
    return recurs


def cut_values(excerpt: Excerpt, routes: Routes, flow: Flow) -> Values:
    tree = excerpt.tree
    # Hidden text never joins visible text.
    dissolved = tree.under(flow.dissolves[routes.of]) & ~(tree.hides & ~tree.hidden[tree.parent])
    owner_of = arrays.nearest(~(dissolved | tree.is_text), tree.parent)
    splits_lines = flow.splits_lines[routes.of]
    is_field = ~(dissolved & flow.is_running[routes.of[owner_of]])
    addressed, labelled = where(is_field & _ADDRESSED[tree.tag]), where(is_field & (tree.text_within == 0))
    addressed = addressed[excerpt.address[addressed].astype(np.bool_)]
    labelled = labelled[excerpt.label[labelled].astype(np.bool_)]
    is_link = tree.tag[addressed] == tags.CODE["a"]
    parts = [
        (Kind.TEXT, *_runs_of_text(tree, tree.is_text & ~tree.hidden, owner_of, splits_lines)),
        (Kind.HIDDEN, *_runs_of_text(tree, tree.is_text & tree.hidden, owner_of, splits_lines)),
        (Kind.HIDDEN, labelled, excerpt.label[labelled]),
        (Kind.LINK, addressed[is_link], excerpt.address[addressed[is_link]]),
        (Kind.IMAGE, addressed[~is_link], excerpt.address[addressed[~is_link]]),
    ]
    kinds, nodes, texts = zip(*parts, strict=True)
    order = np.concatenate(nodes).argsort(kind="stable")
    node, text = np.concatenate(nodes)[order], np.concatenate(texts)[order]
    kind = arrays.ints(kinds).repeat(list(map(len, nodes)))[order]
    owner = np.where(tree.is_text[node], owner_of[node], node)
    struck = tree.under(tree.hinted(Hint.STRUCK) & (tree.parent >= 0) & (tree.text_within < LONGEST_STRUCK))[node]
    path = mix(routes.hash[owner], kind * 2 + struck)
    return Values(node, owner, excerpt.record[node], kind, text, struck, np.full(len(node), "", dtype=object), path)


def _runs_of_text(tree: Tree, texts: Bools, owner_of: Ints, splits_lines: Bools) -> tuple[Ints, Objects]:
    """Where each value starts, and its text. A value is a run of text nodes with one owner."""
    leaves = where(texts)
    if not len(leaves):
        return leaves, objects([])
    leaves, text = read_as_shown(tree, leaves)
    owner = owner_of[leaves]
    starts = changes(owner)
    starts[1:] |= (tree.gaps_between(leaves) >= Gap.LINE) & splits_lines[owner[1:]]
    joined = list(map(str.strip, replace(tree, text=text).join(leaves, starts)))
    # A dash between two links is punctuation. A dash alone in a table's cell is its value.
    fills_cell = tags.CELL[tree.tag[owner[starts]]] & (tree.end[owner[starts]] == owner[starts] + 2)
    kept = fills_cell | ~arrays.bools(map(_SEPARATORS.__contains__, joined), len(joined))
    return leaves[starts][kept], objects(joined)[kept]
