"""Each candidate's cluster: the signals that keep step with its anchor, and how much of it each record holds."""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Floats, ratio, sums
from unstencil.caching import cached_property
from unstencil.records.find.cutting import Candidates
from unstencil.records.find.signals import Signals, interleave

IN_CLUSTER = 0.5  # σ against the anchor
INTRUDER = 0.4  # a record with less of the cluster than this is an advert, a heading or a promotion
MAJORITY = 0.5  # a signal that more records have is in the cluster, however often it occurs in each
NEARLY_ALL = 0.8
LONGEST_FIELD_RUN = 3  # a signal that a record holds more often is a list of its own


@dataclass(frozen=True)
class Clusters:
    # One entry for each record:
    held: Floats  # how much of the cluster it holds; a usual record has 1
    explained: Floats  # the mean, over its leaves, of the share of other records that have the leaf's signal
    in_step: Floats  # the mean, over its leaves, of their signals' σ against the anchor
    repeats: Floats  # how often it holds a cluster signal; a row of three cards has 3
    once: Floats  # the share of its cluster signals that it holds exactly once
    listed: Floats  # the share of its leaves that are in lists of their own
    # One entry for each candidate:
    size: Floats  # the cluster's signals, each counted by the share of records that have it
    required: Floats  # the signals that nearly every record has
    single: Floats  # those of them that never occur twice in a record

    @cached_property
    def is_typical(self) -> Bools:
        return self.held >= INTRUDER


def find_clusters(signals: Signals, candidates: Candidates) -> Clusters:
    owner, lists, records = candidates.owner, len(candidates), len(candidates.owner)
    first, stop = signals.leaves_before[candidates.start], signals.leaves_before[candidates.stop]
    leaf, record = arrays.spans(first, stop)
    found = interleave(owner, record, signals.leaf_signal[leaf])

    share = ratio(found.support - 1, np.bincount(owner)[found.anchor] - 1)
    weight = share * ((found.similarity > IN_CLUSTER) | (share > MAJORITY))
    weight_here = weight[found.pair]
    held = sums(found.segment, weight_here, records)
    usual = ratio(sums(owner, held * held, lists), sums(owner, held, lists))
    occurrences = sums(found.pair, found.count, len(share))
    required = share > NEARLY_ALL
    return Clusters(
        held=np.where(usual[owner] > 0, ratio(held, usual[owner]), 1),
        explained=ratio(sums(found.segment, share[found.pair] * found.count, records), stop - first),
        in_step=ratio(sums(found.segment, found.similarity[found.pair] * found.count, records), stop - first),
        repeats=ratio(sums(found.segment, weight_here * found.count, records), held),
        once=ratio(sums(found.segment, weight_here * (found.count == 1), records), held),
        listed=ratio(sums(found.segment, found.count * (found.count > LONGEST_FIELD_RUN), records), stop - first),
        size=sums(found.anchor, weight, lists),
        required=sums(found.anchor, required, lists),
        single=sums(found.anchor, required & (occurrences == found.support), lists),
    )
