"""What stands between a list's records: the headings of its sections, and what is skipped."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.page import Hint, Role, Tree, tags
from unstencil.records.find.region import Ranges, Region, Skipped
from unstencil.records.find.signals import Signals

LONGEST_HEADING = 120  # characters
LONGEST_LEAD_IN = 1000  # characters between a section's heading and its first record

_NO_SECTIONS = arrays.ints([])


def region_of(signals: Signals, records: Ranges, reason: str) -> Region:
    tree = signals.tree
    gaps = Ranges(records.stop[:-1], records.start[1:])
    gaps = gaps[tree.text_before[gaps.stop] > tree.text_before[gaps.start]]
    section = _sections(signals, records, gaps) if len(gaps) else _NO_SECTIONS
    return Region(records.start, records.stop, reason, section, _skipped(signals, records, gaps, section))


def _sections(signals: Signals, records: Ranges, gaps: Ranges) -> Ints:
    """Each record's heading, if headings of one kind stand before the first record and between later ones."""
    tree, first = signals.tree, records.start[0]
    lead_in = tree.text_before.searchsorted(tree.text_before[first] - LONGEST_LEAD_IN)
    nodes, gap = arrays.spans(np.append(lead_in, gaps.start), np.append(first, gaps.stop))
    text = tree.text_within[nodes]
    is_short = (text > 0) & (text <= LONGEST_HEADING) & ~tree.is_text[nodes] & ~signals.hidden[nodes]
    # With no heading tag, a date or a letter heads a section if it is all that stands between two records.
    is_alone = (gap == 0) | (text == np.append(0, tree.text_before[gaps.stop] - tree.text_before[gaps.start])[gap])
    is_plain = is_alone & (tree.count_within(tree.is_text)[nodes] == 1) & (tree.hints[nodes] & Role.CONTROL == 0)
    is_heading = tags.HEADING[tree.tag[nodes]]
    is_foreign = signals.context[nodes] & ~signals.context[first] & Role.ASIDE != 0
    possible = where(is_short & (is_heading | is_plain) & ~is_foreign & ~records.overlap(nodes, tree.end[nodes]))
    nodes, gap, is_heading = nodes[possible], gap[possible], is_heading[possible]
    kind, firsts = arrays.classes_of(signals.path[nodes] + signals.kind[nodes] * ~is_heading)
    begins_gap = np.zeros(len(nodes), dtype=np.bool_)
    begins_gap[arrays.classes_of(arrays.mix(kind, gap))[1]] = True
    sections = np.bincount(kind, begins_gap) * (gap[firsts] == 0)
    for best in np.lexsort((-sections, ~is_heading[firsts])).tolist():
        if sections[best] > 1:
            headings = nodes[kind == best]
            section = headings[headings.searchsorted(records.start) - 1]
            if len({tree.text_of(heading) for heading in set(section.tolist())}) > 1:
                return np.asarray(section)
    return _NO_SECTIONS


def _skipped(signals: Signals, records: Ranges, gaps: Ranges, section: Ints) -> tuple[Skipped, ...]:
    """The text between the records, less the sections' headings, and a table's rows above and below them."""
    tree = signals.tree
    if len(records) and tree.tag[records.start[0]] == tags.CODE["tr"]:
        above, below = tree.parent[records.start[[0]]], tree.end[tree.parent[records.start[[-1]]]]
        gaps = Ranges(above + 1, records.start[:1]) + gaps + Ranges(records.stop[-1:], below)
    gaps = gaps[gaps.stop > gaps.start]
    if not len(gaps):
        return ()
    headings = section[arrays.changes(section)]
    headings = headings[gaps.overlap(headings, tree.end[headings])]
    start, stop = np.sort(np.append(gaps.start, tree.end[headings])), np.sort(np.append(gaps.stop, headings))
    shown_before = arrays.totals_before(tree.length * ~signals.hidden)
    is_shown = shown_before[stop] > shown_before[start]
    pieces = zip(start[is_shown].tolist(), stop[is_shown].tolist(), strict=True)
    return tuple(_explained(tree, *piece) for piece in pieces)


def _explained(tree: Tree, start: int, stop: int) -> Skipped:
    hints, tag = int(np.bitwise_or.reduce(tree.hints[start:stop])), tree.tag[start:stop]
    if hints & Hint.ADVERT:
        return Skipped(start, stop, "advert")
    if hints & (Role.BROWSING | Role.CONTROL | Role.FURNITURE):
        return Skipped(start, stop, "interface")
    is_header = (tag == tags.CODE["th"]).any() or tags.HEADING[tag].any()
    return Skipped(start, stop, "header" if is_header else "other")
