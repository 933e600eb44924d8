"""Finish the chosen list: whole records, no header row, and a last record that ends where the others do."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, following, preceding, where
from unstencil.page import Tree, tags
from unstencil.records.find.region import Ranges
from unstencil.records.find.signals import Signals

MOST = 0.8
MOST_EXTRA_SIBLINGS = 40
MOST_OPENINGS = 3
MOST_GROWTH, SLACK = 5, 200  # a wrapper may add so many times the text that the others add, and so many characters
LONGEST_LAST, LAST_SLACK = 3, 1000  # the same for the last record, against the longest of the others
LONGEST_NUMBER = 25  # characters
SAMPLED_ROWS = 5

_ROW = tags.CODE["tr"]


def whole_records(signals: Signals, start: Ints, stop: Ints) -> Ranges:
    tree = signals.tree
    if (stop == tree.end[start]).all():
        start = widened(tree, start)
        return Ranges(start, tree.end[start])
    if (stop > tree.end[start]).any():
        return _with_openings(signals, start, _with_last_ended(signals, start, stop))
    return Ranges(start, stop)


def with_swallowed(signals: Signals, records: Ranges) -> Ranges:
    """A tag that one record leaves open makes children of the records after it."""
    tree, last = signals.tree, int(records.start[-1])
    inside = np.arange(last + 1, min(records.stop[-1], tree.end[last]))
    inner = inside[(tree.parent[inside] == last) & (signals.kind[inside] == signals.kind[last])]
    alike = where(signals.kind[records.start[0] : last] == signals.kind[last]) if len(inner) else inner
    if not (len(inner) and tree.token[last]) or len(alike) != len(records) - 1:
        return records
    start = np.concatenate([records.start, inner])
    return Ranges(start, np.concatenate([records.stop[:-1], inner[:1], tree.end[inner]]))


def data_rows(tree: Tree, records: Ranges) -> Ranges:
    """In a table with headers every row of cells is data, however unlike the others. A header is never data."""
    if not ((tree.tag[records.start] == _ROW) & (records.stop == tree.end[records.start])).all():
        return records
    is_record, is_used, has_headers = np.zeros((3, len(tree)), dtype=np.bool_)
    is_record[records.start] = is_used[tree.parent[records.start]] = True
    rows = where((tree.tag == _ROW) & is_used[tree.parent])
    rows = rows[is_record[rows] | ~records.overlap(rows, tree.end[rows])]
    has_headers[tree.parent[tree.parent[tree.parent[tree.is_tag("th")]]]] = True
    section, kept = tree.parent[rows], is_record[rows]
    data_cells = np.bincount(tree.parent[tree.is_tag("td")], minlength=len(tree))[rows]
    if (is_headed := has_headers[tree.parent[section]]).any():
        kept |= is_headed & (data_cells > 1) & (tree.text_within[rows] > 0) & ~tree.hides[rows]
    else:
        kept[0] &= not _is_plain_header(tree, rows)
    kept &= (data_cells > 0) & (tree.tag[section] != tags.CODE["thead"])
    return Ranges(rows[kept], tree.end[rows[kept]]) if kept.any() else records


def with_copies_joined(tree: Tree, records: Ranges) -> Ranges:
    """A card that is written once for wide screens and once for narrow ones is one record."""
    first, second = records.start[::2], records.start[1::2]
    if len(first) != len(second) or len(first) < 2 or ((parent := tree.parent[first]) != tree.parent[second]).any():
        return records
    are_copies = (tree.text_within[first] == tree.text_within[second]) & (tree.style[first] != tree.style[second])
    return Ranges(parent, tree.end[parent]) if are_copies.all() and arrays.changes(parent).all() else records


def widened(tree: Tree, start: Ints) -> Ints:
    """Climb while each record is alone in its parent: the list may have been found by its titles."""
    while len(start) > 1:
        parent = tree.parent[start]
        can_climb = (preceding(tree.end[start], -1) <= parent) & (tree.end[parent] <= following(start, len(tree) + 1))
        if can_climb.mean() < MOST:
            break
        # A parent much larger than the others holds something else as well.
        size = tree.text_within[parent] - tree.text_within[start]
        usual = np.sort(size[can_climb])[(can_climb.sum() - 1) // 2]
        can_climb &= size <= MOST_GROWTH * usual + SLACK
        if can_climb.mean() < MOST:
            break
        start = np.where(can_climb, parent, start)
    return start


def _is_plain_header(tree: Tree, rows: Ints) -> bool:
    """Whether the first row has only words, also above a column of numbers."""
    cells = [[tree.text_of(cell) for cell in tree.children(row)] for row in rows[:1].tolist()]
    if len(rows) < 3 or len(cells[0]) < 2 or any(character.isdigit() for text in cells[0] for character in text):
        return False
    cells += [[tree.text_of(cell) for cell in tree.children(row)] for row in rows[1 : 1 + SAMPLED_ROWS].tolist()]
    return any(
        head and all(len(text) < LONGEST_NUMBER and any(map(str.isdigit, text)) for text in below)
        for head, *below in zip(*cells, strict=False)
    )


def _with_openings(signals: Signals, start: Ints, stop: Ints) -> Ranges:
    """An element that stands before every record, and not at the end of the last, opens them: a picture, or a date."""
    tree = signals.tree
    closing = where(tree.parent[start[-1] : stop[-1]] == tree.parent[start[-1]])[-1] + start[-1]
    for _ in range(MOST_OPENINGS):
        before = signals.by_parent[signals.sibling_place[start] - 1]
        kind = signals.kind[before]
        opens = (tree.parent[before] == tree.parent[start]) & (kind == kind[0]) & (before > preceding(start, 0))
        has_leaves = signals.leaves_before[start] > signals.leaves_before[before]
        if not (opens & has_leaves).all() or signals.kind[closing] == kind[0] or tree.is_text[before[0]]:
            break
        start = before
    return Ranges(start, np.minimum(stop, following(start, len(tree))))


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
    stop, limits = stop.copy(), np.minimum(tree.end[parent], following(start, len(tree)))
    for each in where(is_open).tolist():
        node, limit = int(tree.end[start[each]]), limits[each]
        for _ in range(min(most - 1, MOST_EXTRA_SIBLINGS)):
            if node >= limit or (int(signals.kind[node]) not in known and tags.BLOCK[tree.tag[node]]):
                break
            grown = tree.text_before[tree.end[node]] - tree.text_before[start[each]]
            if grown > LONGEST_LAST * longest + LAST_SLACK and node >= stop[each]:
                break
            node = int(tree.end[node])
        stop[each] = min(node, limit)  # the next record may lie inside this one
    return stop
