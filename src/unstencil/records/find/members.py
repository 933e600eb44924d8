"""Which elements are a list's records. Its typical records are the model that each of the others is compared with.

That takes in a lead item, a card that is sold out and a section in another container, and leaves out an advert.
"""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, where
from unstencil.caching import cached_property
from unstencil.page import Hint, Role, tags
from unstencil.records.find.amounts import Amounts
from unstencil.records.find.network import Network
from unstencil.records.find.region import Ranges
from unstencil.records.find.signals import Signals

MODEL_RECORDS = 16
SIZE_RANGE = 6  # how many times larger or smaller than a usual record an element elsewhere may be
LEAD_DISTANCE = 2  # in records' lengths, before the first
BUILT_ALIKE = 0.8
TO_STAY, TO_JOIN = -1.5, 0.3  # log odds; in doubt, a typical record stays and another element stays out
WIDEST_DIFFERENCE = 3  # in logarithms

_OWN = arrays.ints([Hint.ADVERT, Role.RECORD, Role.BROWSING | Hint.MENU, Hint.TITLE | Hint.HEADER])[:, None]
_AROUND = arrays.ints([Role.FURNITURE | Hint.HEADER, Hint.SIDEBAR, Hint.RELATED, Hint.ADVERT, Role.BROWSING])[:, None]
_ELSEWHERE = Role.FURNITURE | int(Hint.SIDEBAR | Hint.FILTER)


class Membership:
    """Judges `ranges`: a few typical records, which are the model, then the doubtful ones, then other elements."""

    def __init__(self, signals: Signals, amounts: Amounts, typical: Ranges, doubtful: Bools, intruders: Ranges) -> None:
        self._signals, self._tree, self._amounts, self.typical = signals, signals.tree, amounts, typical
        in_model = np.zeros(len(typical), dtype=np.bool_)
        in_model[:: 1 + len(typical) // MODEL_RECORDS] = True
        self._model, self._unjudged = typical[in_model], typical[~in_model & ~doubtful]
        self._is_parent = np.zeros(len(self._tree), dtype=np.bool_)
        self._is_parent[self._tree.parent[typical.start]] = True
        text = self._tree.text_before[self._model.stop] - self._tree.text_before[self._model.start]
        self._usual_text = float(np.sort(text)[len(text) // 2])
        others = self._other_elements() if (typical.stop == self._tree.end[typical.start]).all() else intruders
        self._is_settled = not len(others) and not doubtful.any()
        self.ranges = self._model + typical[doubtful & ~in_model] + others
        self.is_typical = np.arange(len(self.ranges)) < len(self.ranges) - len(others)

    def records(self, network: Network) -> Ranges:
        """In page order. Of two that overlap, the likelier stays."""
        if self._is_settled:
            return self.typical
        scores, is_sure = self._shared_among_twins(network.scores(self.features)), self._built_alike()
        is_record = (scores > np.where(self.is_typical | self._may_lead(), TO_STAY, TO_JOIN)) | is_sure
        if not (is_record & self.is_typical).any():
            return self.typical
        others, taken = where(is_record & ~self.is_typical), np.zeros(len(self._tree), dtype=np.bool_)
        for other in others[np.lexsort((-scores[others], ~is_sure[others]))].tolist():
            nodes = slice(self.ranges.start[other], self.ranges.stop[other])
            is_record[other] = not taken[nodes].any()
            taken[nodes] |= is_record[other]
        records = self._unjudged + self.ranges[is_record]
        return records[records.start.argsort()]

    @cached_property
    def features(self) -> Array:
        place, (difference, lacks) = self._place, self._makeup
        is_complete = lacks.max(axis=0) < BUILT_ALIKE
        held, explained = self._likeness[-3:-1]
        nearness_to_next, is_first = place[1:3]
        leads = nearness_to_next * is_first * ~self.is_typical * held
        joint = np.array([self._shared_classes, is_complete, leads, leads * is_complete, leads * explained])
        rows = [self._likeness, joint, self._markup(), place, difference, lacks]
        return np.concatenate(rows, dtype=np.float32).T

    def _shared_among_twins(self, scores: Floats) -> Floats:
        """The like items of another container are a section of this list or a list of their own, never half of each."""
        tree, start, held_by_tags = self._tree, self.ranges.start, self._likeness[3]
        twins = where(~self.is_typical & ~self._is_parent[tree.parent[start]] & (held_by_tags > BUILT_ALIKE))
        if len(twins) > 1:
            _, group = np.unique(
                arrays.mix(self._signals.kind[start[twins]], tree.parent[start[twins]]), return_inverse=True
            )
            scores[twins] = (np.bincount(group, scores[twins]) / np.bincount(group))[group]
        return scores

    def _may_lead(self) -> Bools:
        """A lead item touches the first record, and has a heading and every kind of field that the records have."""
        position, lacks = self._tree.text_before, self._makeup[1]
        touches = position[self.ranges.stop] == position[self.typical.start[0]]
        return np.asarray(
            touches & (lacks.max(axis=0) < BUILT_ALIKE) & (self._amounts.named(self._sizes)["headings"] > 0)
        )

    def _built_alike(self) -> Bools:
        """Whatever was learned, what a reader sees among the records, and is built like them, is one."""
        signals, tree, start = self._signals, self._tree, self.ranges.start
        held, explained, title, *_, held_by_elements, _, title_by_elements = self._likeness
        has_same_fields = np.minimum(held_by_elements, title_by_elements) * (tree.tag[start] == tree.tag[start[0]])
        likeness = np.max([np.minimum(held, explained), np.minimum(title, self._shared_classes)], axis=0)
        is_sibling = self._is_parent[tree.parent[start]]
        # Its section's heading may stand between it and the next record.
        is_close = (
            (self._place[:2].max(axis=0) > 0.5) & (signals.path[start] == signals.path[start[0]]) & ~self.is_typical
        )
        is_alike = (likeness >= BUILT_ALIKE) & (is_sibling | is_close)
        is_alike |= (has_same_fields >= BUILT_ALIKE) & is_sibling & (tree.token[start[0]] != 0)
        return np.asarray(is_alike & ~signals.hidden[start])

    def _other_elements(self) -> Ranges:
        """The records' siblings; and what is about their size, and like them, or among them, or just before them."""
        signals, tree, typical = self._signals, self._tree, self.typical
        is_sibling = self._is_parent[tree.parent] & (tree.text_within > tree.length)
        model = typical.start[len(typical) // 2]
        # A record that is alone in its section is no wrapper: the element around it has the same leaves.
        is_possible = is_sibling | (signals.kind == signals.kind[model]) & (signals.path == signals.path[model])
        is_possible[signals.wrappers] = True
        is_sized = (tree.text_within > self._usual_text / SIZE_RANGE) & (
            tree.text_within < self._usual_text * SIZE_RANGE
        )
        nodes = where(is_sibling | is_possible & is_sized)
        nodes = nodes[~typical.overlap(nodes, tree.end[nodes])]
        end = tree.end[nodes]
        lead_in = tree.text_before[typical.start[0]] - LEAD_DISTANCE * self._usual_text
        is_akin = (signals.path[nodes] == signals.path[model]) | (signals.kind[nodes] == signals.kind[model])
        is_near = (tree.text_before[end] > lead_in) & (nodes < typical.stop[-1])
        leaves = signals.leaves_before[end] - signals.leaves_before[nodes]
        usual_leaves = signals.leaves_before[tree.end[model]] - signals.leaves_before[model]
        is_apart = signals.context[nodes] & (_ELSEWHERE & ~signals.context[model]) != 0
        nodes = nodes[is_sibling[nodes] | (is_akin | is_near) & (3 * leaves > usual_leaves) & ~is_apart]
        return Ranges(nodes, tree.end[nodes])

    @cached_property
    def _likeness(self) -> Floats:
        """How much of a usual record each holds, how much of it is usual, and how usual its title is.

        Each is measured thrice: by the leaves' signals, by their tags alone, and by their own elements alone.
        """
        signals, tree, size, model = self._signals, self._tree, len(self.ranges), len(self._model)
        first, stop = signals.leaves_before[self.ranges.start], signals.leaves_before[self.ranges.stop]
        leaf, holder = arrays.spans(first, stop)
        node = signals.leaves[leaf]
        element = tree.parent[node]
        by_tags = arrays.mix(tree.tag[node] * len(tags.NAMES) + tree.tag[element], tree.tag[tree.parent[element]])
        order, is_new = arrays.sort_by_key(np.concatenate([signals.leaf_hash[leaf], by_tags, signals.kind[element]]))
        measure, place = np.divmod(order, len(leaf))
        signal, record = is_new.cumsum() - 1, holder[place]
        is_distinct, in_model = is_new | arrays.changes(record), record < model
        # The share of the model's records that have the signal, leaving out the one that is judged.
        share = (np.bincount(signal, is_distinct & in_model)[signal] - in_model) / np.maximum(model - in_model, 1)
        cell = measure * size + record
        held = np.bincount(cell, share * is_distinct, 3 * size).reshape(3, size)
        explained = np.bincount(cell, share, 3 * size).reshape(3, size) / np.maximum(stop - first, 1)
        title = arrays.maxima(cell, share * self._amounts.is_title[leaf[place]], 3 * size).reshape(3, size)
        held = np.minimum(arrays.ratio(held * model, held[:, :model].sum(axis=1, keepdims=True)), 1.5)
        return np.concatenate([held, explained, title], axis=1).reshape(-1, size)

    @cached_property
    def _shared_classes(self) -> Floats:
        """The share that each has of the classes that all the model's records have."""
        attributes = self._tree.classes[self.ranges.start].tolist()
        common = set.intersection(*(set(each.split()) for each in set(attributes[: len(self._model)])))
        shared = {each: len(common.intersection(each.split())) for each in set(attributes)}
        return np.asarray(arrays.ints(map(shared.__getitem__, attributes)) / max(len(common), 1))

    def _markup(self) -> Array:
        signals, tree, start, model = self._signals, self._tree, self.ranges.start, len(self._model)
        parent, hints, context, tag = tree.parent[start], tree.hints[start], signals.context[start], tree.tag[start]
        opening = signals.leaf_signal.take(signals.leaves_before[start], mode="clip")
        hashes = np.array([signals.kind[start], tree.style[start], signals.path[start], signals.kind[parent]])
        traits = np.concatenate([hashes.view(np.int64), [tag, tree.depth[start], signals.hidden[start], opening]])
        usual_hints, usual_context = np.bitwise_or.reduce(hints[:model]), np.bitwise_and.reduce(context[:model])
        marks = [
            self.is_typical,
            self._is_parent[parent],
            usual_context & ~context != 0,
            usual_hints & hints != 0,
            signals.hidden[start],
            tree.token[start] != 0,
            tag == tags.CODE["tr"],
            self.ranges.stop != tree.end[start],
        ]
        alike = (traits[:, None, :] == traits[:, :model, None]).sum(axis=1) / model
        return np.concatenate([alike, _OWN & hints != 0, _AROUND & (context & ~usual_context) != 0, marks])

    @cached_property
    def _place(self) -> Array:
        """How near each lies to the typical records on either side, and how many others are like it."""
        position, typical, ranges = self._tree.text_before, self.typical, self.ranges
        earlier, later = typical.stop.searchsorted(ranges.start, side="right"), typical.start.searchsorted(ranges.stop)
        since = position[ranges.start] - position[typical.stop[earlier - 1]]
        until = position[typical.start.take(later, mode="clip")] - position[ranges.stop]
        is_outermost = np.array([earlier == 0, later == len(typical)])
        nearness = ~is_outermost / (1 + np.abs([since, until]) / self._usual_text)
        others_alike = len(where((self._likeness[0] > BUILT_ALIKE) & ~self.is_typical))
        of_list = [
            *np.log1p([len(typical), others_alike]),
            self._likeness[1, : len(self._model)].sum() / len(self._model),
        ]
        return np.concatenate([nearness, is_outermost, np.array(of_list)[:, None].repeat(len(ranges), axis=1)])

    @cached_property
    def _sizes(self) -> Floats:
        return np.log1p(self._amounts.between(self.ranges.start, self.ranges.stop))

    @cached_property
    def _makeup(self) -> list[Array]:
        """For each kind of amount: how much more or less each has than a usual record, and whether it lacks it."""
        amounts, model = self._sizes, len(self._model)
        difference = amounts - amounts[:, :model].sum(axis=1, keepdims=True) / model
        lacks = (amounts == 0) * ((amounts[:, :model] > 0).sum(axis=1, keepdims=True) / model) ** 2
        return [np.minimum(np.maximum(difference, -WIDEST_DIFFERENCE), WIDEST_DIFFERENCE), lacks]
