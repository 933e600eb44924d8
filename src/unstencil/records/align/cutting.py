"""Cut records into values: texts as a reader sees them, links and images, each with its path."""

import re
from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, changes, where
from unstencil.columns.excerpt import Excerpt
from unstencil.columns.splitting import LINE, cut_at
from unstencil.columns.text import Text
from unstencil.columns.values import LOOSE_ENDS, PUNCTUATION, Kind, Value, trimmed
from unstencil.language.amounts import has_a_score
from unstencil.language.phrases import captions
from unstencil.page import Tree, tags
from unstencil.records.align.markup import Markup
from unstencil.records.align.paths import Paths

LONGEST_RATING = 80
SHORT = 25

_DIGIT = re.compile(r"\d")
_ADDRESSED = tags.any_of("a img")


def cut_values(excerpt: Excerpt, paths: Paths, markup: Markup) -> list[Value]:
    """In page order."""
    tree = excerpt.tree
    # Hidden text never joins visible text.
    dissolved = tree.under(markup.dissolves[paths.of]) & ~(tree.hides & ~tree.hidden[tree.parent])
    dissolved &= ~tree.under(markup.stands_out[paths.of])
    owner_of = arrays.nearest(~(dissolved | tree.is_text), tree.parent)
    is_field = ~(dissolved & markup.is_running[paths.of[owner_of]])
    is_field[_lead_pictures(excerpt, owner_of, is_field)] = True
    addressed = where(is_field & _ADDRESSED[tree.tag] & excerpt.address.astype(np.bool_))
    is_link = tree.tag[addressed] == tags.CODE["a"]

    def made(kind: Kind, texts: list[str], start: Ints, node: Ints, end: Ints, owner: Ints) -> Iterator[Value]:
        path = (paths.of[owner] * len(Kind) + kind) * 2 + excerpt.struck[node]
        places = (each.tolist() for each in (start, node, end, owner, path))
        return map(Value, excerpt.record[node].tolist(), repeat(kind), texts, *places)

    values: list[Value] = []
    for kind in (Kind.TEXT, Kind.HIDDEN)[: 1 + bool(tree.hides.any())]:
        text = excerpt.text_of(kind)
        first, last, owner = _runs(tree, text, owner_of)
        start, stop = text.offset[first], text.offset[last] + text.length[last]
        strings = list(map(text.whole.__getitem__, map(slice, start.tolist(), stop.tolist())))
        runs = made(kind, strings, start, first, last + 1, owner)
        values += _tidied(tree, runs, markup.splits_lines[paths.of[owner]])
    for kind, nodes, texts in (
        (Kind.LABEL, _labelled(excerpt, paths, is_field), excerpt.label),
        (Kind.LINK, addressed[is_link], excerpt.address),
        (Kind.IMAGE, addressed[~is_link], excerpt.address),
    ):
        values += made(kind, texts[nodes].tolist(), excerpt.shown.offset[nodes], nodes, nodes + 1, nodes)
    return sorted(values, key=attrgetter("node"))


def _lead_pictures(excerpt: Excerpt, owner_of: Ints, is_field: Bools) -> Ints:
    """A picture in running text is no field, unless most records open their text with one."""
    tree = excerpt.tree
    inside = where(~is_field & tree.is_tag("img"))
    leading: Ints = inside[tree.text_before[inside] == tree.text_before[owner_of[inside]]]
    return leading if 2 * len(set(excerpt.record[leading].tolist())) > excerpt.count else leading[:0]


def _runs(tree: Tree, text: Text, owner_of: Ints) -> tuple[Ints, Ints, Ints]:
    """For each run of text nodes with one owner: its first node, its last, and that owner."""
    nodes, owner = text.nodes, owner_of[text.nodes]
    # A price in pieces belongs to the element around all of them.
    heads = np.maximum(nodes.searchsorted(text.absorbed) - 1, 0)
    while len(short := where((tree.end[owner[heads]] <= text.absorbed) & (tree.parent[owner[heads]] >= 0))):
        owner[heads[short]] = owner_of[tree.parent[owner[heads[short]]]]
    starts = changes(owner)
    return nodes[starts], nodes[arrays.following(starts, True)], owner[starts]


def _tidied(tree: Tree, runs: Iterator[Value], splits_lines: Bools) -> Iterator[Value]:
    for value, by_lines in zip(runs, splits_lines.tolist(), strict=True):
        text = value.text
        if text in PUNCTUATION:
            # A dash between two links is punctuation. A dash alone in a table's cell is its value.
            if text and tags.CELL[tree.tag[value.owner]] and tree.end[value.owner] == value.owner + 2:
                yield value
        elif by_lines and LINE in text:
            yield from cut_at(value, (LINE,))
        elif text[0] in LOOSE_ENDS or text[-1] in LOOSE_ENDS:
            value.cut_to(*trimmed(text))
            yield from [value] * (value.text not in PUNCTUATION)
        else:
            yield value


def _labelled(excerpt: Excerpt, paths: Paths, is_field: Bools) -> Ints:
    """Star ratings and the like have their value in an attribute. Only numbers tell them from icons' captions."""
    tree = excerpt.tree
    is_once = (np.bincount(paths.of) <= excerpt.count)[paths.of]
    nodes = where(is_field & is_once & ~tags.OPAQUE[tree.tag] & excerpt.label.astype(np.bool_))
    has_more = _ADDRESSED[tree.tag[nodes]] | (tree.text_within[nodes] > 0)
    labelled = list(zip(excerpt.label[nodes].tolist(), has_more.tolist(), strict=True))
    counting = {each for each in set(labelled) if _counts(*each)}
    return nodes[arrays.bools(map(counting.__contains__, labelled), len(labelled))]


def _counts(label: str, has_more: bool) -> bool:
    """The label of a link, a picture or a text mostly says that again, so there only a score counts."""
    if len(label) > LONGEST_RATING or not _DIGIT.search(label):
        return False
    return not has_more or has_a_score(label) or (len(label) < SHORT and "rating" in captions().within(label))
