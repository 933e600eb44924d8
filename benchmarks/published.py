"""Tag path clustering exactly as the paper states it, to show what each repair adds."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from unstencil.columns.table import Table
from unstencil.records.extraction import region_table
from unstencil.records.find.regions import Region
from unstencil.records.find.signals import similarity
from unstencil.records.find.spectral import clusters

MOST_SIGNALS = 150  # every pair is compared


def extract_as_published(page):
    tree, by_path = page.tree, defaultdict(list)
    for node, path in enumerate(tree.paths(tree.tag.view(np.uint64)).tolist()):
        if not tree.is_text[node]:
            by_path[path].append(node)
    signals = sorted(map(np.array, by_path.values()), key=len, reverse=True)[:MOST_SIGNALS]
    matrix = np.eye(len(signals))
    for one, other in combinations(range(len(signals)), 2):
        first, second = signals[one], signals[other]
        interleaving = max(_unevenness(first, second), _unevenness(second, first))
        matrix[one, other] = matrix[other, one] = similarity(abs(first.mean() - second.mean()), interleaving)
    # A cluster of three or more is a data region. Its outermost signal that repeats starts the records.
    regions = [
        [signals[each] for each in cluster if len(signals[each]) > 1]
        for cluster in clusters(matrix)
        if len(cluster) >= 3
    ]
    starts = [min(region, key=lambda signal: tree.depth[signal[0]]) for region in regions if region]
    if not starts:
        return Table()
    weights = np.array([_weights(tree, start) for start in starts])
    start = starts[(weights / np.maximum(weights.max(axis=0), 1e-9)).sum(axis=1).argmax()]
    return region_table(page, Region(start, tree.end[start], "as published"))


def _unevenness(dividing, divided):
    counts = np.bincount(dividing.searchsorted(divided))
    return counts[counts > 0].var()


def _weights(tree, start):
    """Area, with text standing in for it; centrality; and values per record."""
    centre = tree.text_before[start].mean() / max(tree.text_before[-1], 1)
    return tree.text_within[start].sum(), 0.5 - abs(centre - 0.5), tree.count_within(tree.is_text)[start].mean()
