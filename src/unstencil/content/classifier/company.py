"""The neighbourhoods of each leaf that is still in doubt after the first guess."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, totals_before, where
from unstencil.content.classifier.groups import Groups
from unstencil.content.classifier.network import Neighbourhoods

_WINDOWS = np.array([[-1, 1, -5, 1], [0, 2, 0, 6]])[:, :, None]  # starts, then stops, from the leaf


def neighbourhoods(groups: Groups, is_open: Bools) -> Neighbourhoods:
    """The other leaves send nothing, but their weight counts: a leaf amid menus hears little."""
    stack, leaves, weight = groups.stack, where(is_open), np.sqrt(groups.words)
    by_path, path_edges = arrays.stable_order(groups.path), len(stack) + totals_before(groups.on_each_path)
    members = np.concatenate([stack.place, by_path])
    containers, path = groups.around[:3, leaves], groups.path[leaves]
    page_start, page_stop = stack.page_start[leaves], stack.page_stop[leaves]
    windows = np.minimum(np.maximum(leaves + _WINDOWS, page_start), page_stop)
    edges = np.array(
        [
            [*windows[0], *groups.start[containers], path_edges[path], page_start, leaves],
            [*windows[1], *groups.stop[containers], path_edges[path + 1], leaves, page_stop],
        ]
    ).transpose(0, 2, 1)
    is_member = is_open[members]
    weight_before = totals_before(weight[members] * np.where(is_member, 1, 0.3))[edges]
    start, stop = totals_before(is_member)[edges]
    members = members[is_member]
    scale = arrays.ratio(stop > start, weight_before[1] - weight_before[0]).astype(np.float32)
    return Neighbourhoods(arrays.run_numbers(is_open)[members], weight[members].astype(np.float32), start, stop, scale)
