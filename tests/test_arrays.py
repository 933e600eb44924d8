"""Each index trick against its plain definition."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from unstencil import arrays


@st.composite
def trees(draw):
    """Each node's parent, in pre-order, and a mark on some nodes."""
    parents, open_nodes = [-1], [0]
    for node in range(1, draw(st.integers(1, 30))):
        del open_nodes[draw(st.integers(1, len(open_nodes))) :]
        parents.append(open_nodes[-1])
        open_nodes.append(node)
    return parents, draw(st.lists(st.booleans(), min_size=len(parents), max_size=len(parents)))


def lineage(parents, node):
    return [] if node < 0 else [node, *lineage(parents, parents[node])]


@given(trees())
def test_tree_tricks(tree):
    parents, marks = tree
    lineages = [lineage(parents, node) for node in range(len(parents))]
    marked = np.array(marks)
    end = arrays.subtree_ends(np.array([parents.count(node) for node in range(len(parents))]))

    assert end.tolist() == [node + sum(node in each for each in lineages) for node in range(len(parents))]
    assert arrays.depths(end).tolist() == [len(each) - 1 for each in lineages]
    assert arrays.parents(arrays.depths(end)).tolist() == parents
    assert arrays.covered(marked, end).tolist() == [marked[each].any() for each in lineages]
    assert arrays.below(marked, end).tolist() == [marked[each[1:]].any() for each in lineages]
    assert arrays.sum_over_ancestors(marked * 1, end).tolist() == [marked[each].sum() for each in lineages]
    nearest = [next((node for node in each if marks[node]), 0) for each in lineages]
    assert arrays.nearest(marked, np.array(parents)).tolist() == nearest


@given(st.lists(st.integers(0, 6), min_size=1))
def test_numbering(items):
    distinct, numbers = arrays.number(items)
    assert distinct == list(dict.fromkeys(items))
    assert [distinct[number] for number in numbers] == items

    classes, firsts = arrays.classes_of(arrays.mix(np.array(items), np.array(items)))
    assert firsts[classes].tolist() == [items.index(item) for item in items]


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 5)), min_size=1))
def test_spans(pairs):
    starts, sizes = np.array(pairs).T
    index, span = arrays.spans(starts, starts + sizes)
    expected = [(at, number) for number, (start, size) in enumerate(pairs) for at in range(start, start + size)]
    assert list(zip(index.tolist(), span.tolist(), strict=True)) == expected


@given(st.lists(st.lists(st.integers(0, 9), min_size=1), min_size=1))
def test_joined_positions_are_moved_by_their_offsets(parts):
    offsets = [10 * place for place in range(len(parts) + 1)]
    expected = [value + offset for part, offset in zip(parts, offsets, strict=False) for value in part]
    assert arrays.joined(list(map(np.array, parts)), offsets).tolist() == expected
