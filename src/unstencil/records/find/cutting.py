"""From anchors to records: each occurrence of an anchor starts one."""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Floats, Ints, changes, following, maxima, ratio, sums, where
from unstencil.page import Role, tags
from unstencil.records.find.signals import Signals

MOST_CANDIDATES = 14
MOST_PASSED_OVER = 56
CROWDED = 0.8  # what is left of a list's weight for each heavier one in the same place
MOST_TEXT, MOST_FIELDS = 400, 12  # more adds nothing to a record's weight
TEXT_EXPONENT, FIELD_EXPONENT = 0.6, 0.8  # many short records outweigh a few long ones
FILLED_GAPS = 0.4  # the share of gaps between anchors that must hold text for a record to have several siblings
FIELD_WEIGHT = 0.25  # what is left of a group's weight when it is only a field of some other group
FURNITURE_WEIGHT = 0.3  # and when it is hidden, or lies in a menu, a footer or an overlay
ARTICLE_WEIGHT = 8  # or a blog's few long posts are crowded out by their own paragraphs
USUAL_RUN_SLACK = 0.2  # siblings; one long run among many does not make the usual run longer


@dataclass(frozen=True)
class Anchors:
    """Groups of elements, each in page order. Each group is a guess at where the records of a list start."""

    node: Ints
    group: Ints


@dataclass(frozen=True)
class Candidates:
    """Possible lists. Record `i` is the nodes from `start[i]` up to `stop[i]`, and belongs to list `owner[i]`."""

    start: Ints
    stop: Ints
    owner: Ints

    def __len__(self) -> int:
        return int(self.owner[-1]) + 1 if len(self.owner) else 0

    def keep(self, records: Bools) -> "Candidates":
        return Candidates(self.start[records], self.stop[records], self.owner[records])


def cut_records(signals: Signals, anchors: Anchors, most: int = MOST_CANDIDATES) -> Candidates:
    """Make two lists of each group, and keep the heaviest: a record is its anchor alone, or runs to the next one."""
    tree, start, group = signals.tree, anchors.node, anchors.group
    if not len(start):
        return Candidates(start, start, group)
    groups = int(group[-1]) + 1
    is_last = following(group, -1) != group
    next_start = np.where(is_last, len(tree), following(start, 0))
    parent = tree.parent[start]
    next_is_sibling = (following(parent, -1) == parent) & ~is_last
    own_stop = np.minimum(tree.end[start], next_start)  # a comment stops where its first reply starts

    sibling_gaps = sums(group, next_is_sibling, groups)
    holds_text = next_is_sibling & (tree.text_before[next_start] > tree.text_before[own_stop])
    is_followed = ~next_is_sibling & (tree.text_before[tree.end[parent]] > tree.text_before[own_stop])
    filled = sums(group, holds_text, groups)
    # Text after a single anchor is an unusual record or an advert, and no part of the record before it.
    extends = where(((filled > FILLED_GAPS * sibling_gaps) & (filled + sums(group, is_followed, groups) > 1))[group])
    run_stop = _stops_of_runs(signals, start[extends], group[extends], next_is_sibling[extends])

    is_field = (sibling_gaps == 0) & _all_equal(signals.path[parent] + signals.kind[parent], group, groups)
    last = start[is_last]
    is_furniture = (signals.context[last] & Role.FURNITURE != 0) | signals.hidden[last]
    factor = np.where(is_field, FIELD_WEIGHT, 1.0) * np.where(is_furniture, FURNITURE_WEIGHT, 1.0)
    factor *= np.where(tree.tag[last] == tags.CODE["article"], ARTICLE_WEIGHT, 1.0)
    both = Candidates(
        np.concatenate([start, start[extends]]),
        np.concatenate([own_stop, np.minimum(run_stop, next_start[extends])]),
        np.concatenate([group, group[extends] + groups]),
    )
    return _heaviest(signals, both, np.concatenate([factor, factor]), most)


def overlapping(first: Ints, last: Ints) -> Bools:
    """For each two lists, given the nodes that they reach from and to: whether they cover mostly the same nodes."""
    shared = np.minimum(last, last[:, None]) - np.maximum(first, first[:, None])
    return np.asarray(2 * shared > np.maximum(last - first, (last - first)[:, None]))


def _stops_of_runs(signals: Signals, start: Ints, group: Ints, next_is_sibling: Bools) -> Ints:
    """A run reaches the next anchor. With none beside it, it takes as many siblings as the others do."""
    tree, place = signals.tree, signals.sibling_place[start]
    siblings = (following(place, 0) - place) * next_is_sibling
    groups = int(group.max(initial=0)) + 1
    mean = ratio(sums(group, siblings, groups), sums(group, next_is_sibling, groups))
    usual = np.ceil(mean - USUAL_RUN_SLACK).astype(np.int64)
    last = signals.by_parent.take(place + np.where(next_is_sibling, siblings, usual[group]) - 1, mode="clip")
    parent = tree.parent[start]
    return np.where(tree.parent[last] == parent, tree.end[last], tree.end[parent])


def _all_equal(values: arrays.Hashes, group: Ints, groups: int) -> Bools:
    return np.asarray(sums(group, changes(values) & ~changes(group), groups) == 0)


def _heaviest(signals: Signals, candidates: Candidates, factor: Floats, most: int) -> Candidates:
    tree, owner, size = signals.tree, candidates.owner, len(factor)
    text = tree.text_before[candidates.stop] - tree.text_before[candidates.start]
    first_leaf, stop_leaf = signals.leaves_before[candidates.start], signals.leaves_before[candidates.stop]
    mass = (
        np.minimum(text, MOST_TEXT) ** TEXT_EXPONENT * np.minimum(stop_leaf - first_leaf, MOST_FIELDS) ** FIELD_EXPONENT
    )
    weight = (sums(owner, mass, size) - maxima(owner, mass, size)) * factor

    # Several groups often cut the same leaves in the same places. The heaviest stands for them all.
    has_text, cuts = text > 0, np.zeros(size, dtype=np.uint64)
    np.add.at(cuts, owner, arrays.mix(first_leaf, stop_leaf) * has_text)
    order = np.argsort(-weight, kind="stable")
    best = order[np.sort(arrays.classes_of(cuts[order])[1])[: most + MOST_PASSED_OVER]]
    best = best[weight[best] > 0]
    # One large menu can be cut in dozens of ways, which must not crowd out a short list elsewhere.
    first, last = candidates.start[owner.searchsorted(best)], candidates.stop[owner.searchsorted(best, "right") - 1]
    heavier_there = (overlapping(first, last) & (weight[best] > weight[best, None])).sum(axis=1)
    chosen = np.zeros(size, dtype=np.bool_)
    chosen[best[np.argsort(-weight[best] * CROWDED**heavier_there, kind="stable")[:most]]] = True
    kept = where(chosen[owner] & has_text)
    return Candidates(candidates.start[kept], candidates.stop[kept], chosen.cumsum()[owner[kept]] - 1)
