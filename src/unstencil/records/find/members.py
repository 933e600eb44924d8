"""Which elements are a list's records. Its typical records are the model that each of the others is compared with.

That takes in a lead item, a card that is sold out and a section in another container, and leaves out an advert.
"""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, Ints, ratio, where
from unstencil.page import Hint, Role, tags
from unstencil.records.find.amounts import Amounts
from unstencil.records.find.network import Network
from unstencil.records.find.region import Ranges
from unstencil.records.find.signals import Signals

SAMPLED_RECORDS = 30
SIZE_RANGE = 6  # how many times larger or smaller than a usual record an element elsewhere may be
LEAD_DISTANCE = 4  # in records' lengths, before the first
BUILT_ALIKE = 0.8
TO_STAY, TO_JOIN = -1.5, 0.5  # log odds; in doubt, the list stays as it was found

_OWN = arrays.ints([Hint.ADVERT, Role.RECORD, Role.BROWSING | Hint.MENU, Hint.TITLE | Hint.HEADER])[:, None]
_AROUND = arrays.ints([Role.FURNITURE | Hint.HEADER, Hint.SIDEBAR, Hint.RELATED, Hint.ADVERT, Role.BROWSING])[:, None]


class Applicants:
    """A list's typical records, followed by whatever else on the page could be one of its records."""

    def __init__(self, signals: Signals, amounts: Amounts, typical: Ranges, intruders: Ranges) -> None:
        self._signals, self._tree, self._amounts, self._typical = signals, signals.tree, amounts, typical
        self._sample = typical[np.arange(0, len(typical), 1 + len(typical) // SAMPLED_RECORDS)]
        self._is_parent = np.zeros(len(self._tree), dtype=np.bool_)
        self._is_parent[self._tree.parent[typical.start]] = True
        self._usual_text = float(np.sort(self._text(self._sample))[len(self._sample) // 2])
        are_elements = (typical.stop == self._tree.end[typical.start]).all()
        self.ranges = typical + (self._elements_elsewhere() if are_elements else intruders)
        self.is_typical = np.arange(len(self.ranges)) < len(typical)
        self._is_sibling = self._is_parent[self._tree.parent[self.ranges.start]]
        self._likeness = self._shared_signals()
        self._shared_classes = self._classes()
        rows = [self._likeness, self._shared_classes[None], self._markup(), self._place(), *self._makeup()]
        self.features = np.concatenate(rows, dtype=np.float32).T

    def admitted(self, network: Network) -> Ranges:
        """The records, in page order. Of two that overlap, the likelier stays."""
        scores = network.scores(self.features)
        # Whatever was learned, a row that a reader sees among the others, and that is built like them, is never lost.
        held, explained, title = self._likeness[:3]
        is_shown = ~self._signals.hidden[self.ranges.start]
        is_alike = (np.minimum(held, explained) >= BUILT_ALIKE) | (
            np.minimum(title, self._shared_classes) >= BUILT_ALIKE
        )
        is_sure = self._is_sibling & is_shown & is_alike
        is_admitted = (scores > np.where(self.is_typical, TO_STAY, TO_JOIN)) | is_sure
        if not (is_admitted & self.is_typical).any():
            return self._typical
        others, taken = where(is_admitted & ~self.is_typical), np.zeros(len(self._tree), dtype=np.bool_)
        for other in others[np.lexsort((-scores[others], ~is_sure[others]))].tolist():
            nodes = slice(self.ranges.start[other], self.ranges.stop[other])
            is_admitted[other] = not taken[nodes].any()
            taken[nodes] |= is_admitted[other]
        records = self.ranges[is_admitted]
        return records[records.start.argsort()]

    def _text(self, ranges: Ranges) -> Ints:
        return np.asarray(self._tree.text_before[ranges.stop] - self._tree.text_before[ranges.start])

    def _share_alike(self, values: Array, nodes: Ints) -> Floats:
        """For each of the nodes, the share of typical records that have its value."""
        return np.asarray((values[nodes] == values[self._sample.start, None]).sum(axis=0) / len(self._sample))

    def _elements_elsewhere(self) -> Ranges:
        signals, tree, typical = self._signals, self._tree, self._typical
        is_sibling = self._is_parent[tree.parent] & (tree.text_within > tree.length)
        is_possible = is_sibling.copy()
        is_possible[signals.wrappers] = True
        nodes = where(is_possible)
        nodes = nodes[~typical.overlap(nodes, tree.end[nodes])]
        text, model = tree.text_within[nodes], typical.start[len(typical) // 2]
        distance = tree.text_before[typical.start[0]] - tree.text_before[tree.end[nodes]]
        is_akin = (
            (signals.path[nodes] == signals.path[model])
            | (signals.kind[nodes] == signals.kind[model])
            | (distance >= 0) & (distance < LEAD_DISTANCE * self._usual_text)
            | (nodes > typical.start[0]) & (nodes < typical.stop[-1])
        )
        is_sized = (text * SIZE_RANGE > self._usual_text) & (text < SIZE_RANGE * self._usual_text)
        nodes = nodes[is_sibling[nodes] | is_akin & is_sized]
        return Ranges(nodes, tree.end[nodes])

    def _shared_signals(self) -> Floats:
        """How much of a usual record each holds, how much of it is usual, and how usual its title is.

        Each is measured thrice: by the leaves' signals, by their tags alone, and by their own elements alone.
        """
        signals, tree, ranges = self._signals, self._tree, self.ranges
        first, stop = signals.leaves_before[ranges.start], signals.leaves_before[ranges.stop]
        leaf, holder = arrays.spans(first, stop)
        node = signals.leaves[leaf]
        by_tags = (tree.tag[node] * len(tags.NAMES) + tree.tag[tree.parent[node]]) * len(tags.NAMES)
        by_tags += tree.tag[tree.parent[tree.parent[node]]]
        rows, typical = [], len(self._typical)
        is_title = self._amounts.is_title[leaf]
        for keys in (signals.leaf_hash[leaf], arrays.mix(by_tags, by_tags), signals.kind[tree.parent[node]]):
            order, is_new = arrays.sort_by_key(keys)
            signal, record = is_new.cumsum() - 1, holder[order]
            is_distinct = is_new | arrays.changes(record)
            support = np.bincount(signal, is_distinct & (record < typical))
            share = (support[signal] - (record < typical)) / np.maximum(typical - (record < typical), 1)
            shares = share * is_distinct, share
            held, explained = (np.bincount(record, each, len(ranges)) for each in shares)
            title = arrays.maxima(record, share * is_title[order], len(ranges))
            rows += [ratio(held, held[:typical].mean()), ratio(explained, stop - first), title]
        return np.minimum(rows, 1.5)

    def _classes(self) -> Floats:
        """The share that each has of the classes that all the typical records have."""
        common = set.intersection(*(set(each.split()) for each in self._tree.classes[self._sample.start].tolist()))
        if not common:
            return np.zeros(len(self.ranges))
        attributes, number = arrays.number(self._tree.classes[self.ranges.start].tolist())
        return np.asarray(
            arrays.ints(len(common.intersection(each.split())) for each in attributes)[number] / len(common)
        )

    def _markup(self) -> Array:
        signals, tree, start, sample = self._signals, self._tree, self.ranges.start, self._sample.start
        opening = signals.leaf_signal.take(signals.leaves_before[:-1], mode="clip")
        alike = [tree.tag, signals.kind, tree.style, signals.path, tree.depth, signals.hidden, opening]
        own, around = np.bitwise_or.reduce(tree.hints[sample]), np.bitwise_and.reduce(signals.context[sample])
        middle = sample[len(sample) // 2]
        return np.concatenate(
            [
                [self._share_alike(values, start) for values in alike],
                _OWN & tree.hints[start] != 0,
                _AROUND & (signals.context[start] & ~around) != 0,
                [
                    self.is_typical,
                    self._is_sibling,
                    signals.kind[tree.parent[start]] == signals.kind[tree.parent[middle]],
                    around & ~signals.context[start] != 0,
                    own & tree.hints[start] != 0,
                    signals.hidden[start],
                    tree.token[start] != 0,
                    tree.tag[start] == tags.CODE["tr"],
                    self.ranges.stop != tree.end[start],
                ],
            ]
        )

    def _place(self) -> Array:
        """How far each lies from the typical records on either side, in records' lengths."""
        position, typical, ranges = self._tree.text_before, self._typical, self.ranges
        earlier, later = typical.stop.searchsorted(ranges.start, side="right"), typical.start.searchsorted(ranges.stop)
        is_first, is_last = earlier == 0, later == len(typical)
        since = np.where(is_first, np.inf, position[ranges.start] - position[typical.stop[earlier - 1]])
        until = np.where(is_last, np.inf, position[typical.start.take(later, mode="clip")] - position[ranges.stop])
        nearness = 1 / (1 + np.array([since, until]) / self._usual_text)
        counts = np.log([len(typical), 1 + len(where((self._likeness[0] > BUILT_ALIKE) & ~self.is_typical))])
        return np.concatenate([nearness, [is_first, is_last], counts[:, None].repeat(len(ranges), axis=1)])

    def _makeup(self) -> list[Array]:
        """For each kind of amount: how much more or less each has than a usual record."""
        amounts = np.log1p(self._amounts.between(self.ranges.start, self.ranges.stop))
        typical = amounts[:, : len(self._typical)]
        difference = np.clip(amounts - typical.sum(axis=1, keepdims=True) / typical.shape[1], -3, 3)
        have_any: Bools = typical > 0
        lacks = (amounts == 0) * (have_any.sum(axis=1, keepdims=True) / typical.shape[1]) ** 2
        regularity = self._likeness[:2, : typical.shape[1]].mean(axis=1, keepdims=True).repeat(len(self.ranges), axis=1)
        return [difference, lacks, regularity]
