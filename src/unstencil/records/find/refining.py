"""Finish the chosen list: whole records, no header row, and a last record that ends where the others do."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, following, preceding, where
from unstencil.page import Tree, tags
from unstencil.records.find.signals import Signals

MOST = 0.8
MOST_EXTRA_SIBLINGS = 40


def refine(signals: Signals, start: Ints, stop: Ints, genuine: Bools) -> tuple[Ints, Ints]:
    tree = signals.tree
    is_single = stop == tree.end[start]
    if is_single.all() and (tree.tag[start] == tags.CODE["tr"]).all():
        genuine = _data_rows(tree, start, genuine)
    start, stop, is_single = start[genuine], stop[genuine], is_single[genuine]
    if is_single.all():
        start = _widened(tree, start)
        return start, tree.end[start]
    if (stop > tree.end[start]).any():
        return start, _with_last_ended(signals, start, stop)
    return start, stop


def _widened(tree: Tree, start: Ints) -> Ints:
    """Climb while each record is alone in its parent: the list may have been found by its titles."""
    while len(start) > 1:
        parent = tree.parent[start]
        can_climb = (preceding(tree.end[start], -1) <= parent) & (tree.end[parent] <= following(start, len(tree) + 1))
        if can_climb.mean() < MOST:
            break
        # A parent much larger than the others holds something else as well.
        size = tree.text_within[parent] - tree.text_within[start]
        usual = np.sort(size[can_climb])[(can_climb.sum() - 1) // 2]
        can_climb &= size <= 5 * usual + 200
        if can_climb.mean() < MOST:
            break
        start = np.where(can_climb, parent, start)
    return start


def _data_rows(tree: Tree, rows: Ints, genuine: Bools) -> Bools:
    """Under headers every row of cells is data, however unlike the others. A header is never data."""
    is_data_cell, is_header_cell = tree.is_tag("td"), tree.is_tag("th")
    data_cells = np.bincount(tree.parent[is_data_cell], minlength=len(tree))[rows]
    section = tree.parent[rows]
    is_header = (data_cells == 0) | (tree.tag[section] == tags.CODE["thead"])
    table = tree.parent[section]
    has_headers = np.isin(table, tree.parent[tree.parent[tree.parent[is_header_cell]]])
    if has_headers.any():
        kept = genuine | (has_headers & np.isin(section, section[genuine]) & (data_cells > 1))
    else:
        kept = genuine.copy()
        kept[0] &= not _is_plain_header(tree, rows)
    kept &= ~is_header
    return kept if kept.any() else genuine


def _is_plain_header(tree: Tree, rows: Ints) -> bool:
    """Whether the first row has only words, also above a column of numbers."""
    cells = [[tree.text_of(cell) for cell in tree.children(row)] for row in rows[:1].tolist()]
    if len(rows) < 3 or len(cells[0]) < 2 or any(character.isdigit() for text in cells[0] for character in text):
        return False
    cells += [[tree.text_of(cell) for cell in tree.children(row)] for row in rows[1:6].tolist()]
    return any(
        head and all(len(text) < 25 and any(map(str.isdigit, text)) for text in below)
        for head, *below in zip(*cells, strict=False)
    )


def _with_last_ended(signals: Signals, start: Ints, stop: Ints) -> Ints:
    """A run with no anchor after it goes on while its siblings are of the kinds that the other records hold."""
    tree = signals.tree
    parent = tree.parent[start]
    is_open = (following(start, -1) != stop) | (following(parent, -1) != parent)
    if is_open.mean() > 0.5:
        return stop
    place = signals.sibling_place
    inner, record = arrays.spans(place[start[~is_open]], place[stop[~is_open]])
    members = signals.by_parent[inner]
    kinds = signals.kind[members].tolist()
    known, most = set(kinds), int(np.bincount(record).max())
    longest = (tree.text_before[stop] - tree.text_before[start])[~is_open].max()
    stop = stop.copy()
    for each in where(is_open).tolist():
        node, limit = int(tree.end[start[each]]), min(tree.end[parent[each]], following(start, len(tree))[each])
        for _ in range(min(most - 1, MOST_EXTRA_SIBLINGS)):
            if node >= limit or (int(signals.kind[node]) not in known and tags.BLOCK[tree.tag[node]]):
                break
            grown = tree.text_before[tree.end[node]] - tree.text_before[start[each]]
            if grown > 3 * longest + 1000 and node >= stop[each]:
                break
            node = int(tree.end[node])
        stop[each] = min(node, limit)  # the next record may lie inside this one
    return stop
