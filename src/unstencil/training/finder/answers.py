"""Find a page's labelled records among its nodes, to say how good any list that is cut from it is."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from unstencil import arrays
from unstencil.arrays import Floats, Ints, where
from unstencil.page import Tree
from unstencil.records.find.region import Ranges

FOUND_SHARE = 0.7  # of a record's words, weighted by rarity, that its row must hold
SWALLOWED_SHARE = 0.95

_WORD = re.compile(r"[\u2e80-\ud7af]|[^\W\d_\u2e80-\ud7af]+|\d+")
_ADDRESS = re.compile(r"(?:https?:|data:|\.*/)\S*$")
_LINK_FIELD = re.compile(r"(?:^|_)(?:url|images?)(?:\||$)")


@dataclass(frozen=True)
class Answer:
    """The labelled records of one page."""

    in_nodes: csr_array  # for each node, the labelled words that it has
    weights: csr_array  # for each word, its share of each record

    @classmethod
    def of(cls, tree: Tree, records: Sequence[Mapping[str, Any]], ignored: Sequence[str] = ()) -> "Answer":
        of_nodes = [_words(text) if text else set() for text in tree.text.tolist()]
        shown = set().union(*of_nodes)
        fields = (
            [v for name, v in each.items() if name not in ignored and not _LINK_FIELD.search(name)] for each in records
        )
        wanted = [_words(" ".join(_texts(values))) & shown for values in fields]
        spread = Counter(word for words in wanted for word in sorted(words))
        column = {word: place for place, word in enumerate(spread)}
        weights = _marks(wanted, column) / np.array([*spread.values()])
        weights = weights / np.maximum(weights.sum(axis=1), 1e-9)[:, None]
        return cls(_marks(of_nodes, column), csr_array(weights.T))

    def __len__(self) -> int:
        return int(self.weights.shape[1])

    def of_nodes(self, nodes: Ints) -> "Answer":
        """For a page that is made of these nodes."""
        return Answer(self.in_nodes[nodes], self.weights)

    def narrowed(self, rows: Ranges, records: Ints, gone: Ints) -> "Answer":
        """Less the records that are gone, and the words that the others' rows no longer have."""
        weights = self.weights.toarray()
        weights[:, records] *= self._words(rows).toarray().T
        weights = np.delete(weights, gone, axis=1)
        return Answer(self.in_nodes, csr_array(arrays.ratio(weights, weights.sum(axis=0))))

    def held(self, rows: Ranges) -> Floats:
        """For each row, the share that it holds of each record."""
        return np.asarray((self._words(rows) @ self.weights).toarray())

    def _words(self, rows: Ranges) -> csr_array:
        bounds = self.in_nodes.indptr.astype(np.int64)
        places, row = arrays.spans(bounds[rows.start], bounds[rows.stop])
        size = (len(rows), self.in_nodes.shape[1])
        return csr_array((np.ones(len(row), dtype=np.bool_), (row, self.in_nodes.indices[places])), shape=size)

    def pairs(self, rows: Ranges) -> Ints:
        """Each row's own record, or -1. A row that also holds a record that has no row has none."""
        held = self.held(rows)
        record_of, has_row = np.full(len(rows), -1), np.zeros(len(self), dtype=np.bool_)
        row, record = np.nonzero(held >= FOUND_SHARE)
        order = np.lexsort((np.abs(record - row), -held[row, record].round(6)))
        for each_row, each_record in zip(row[order].tolist(), record[order].tolist(), strict=True):
            if record_of[each_row] < 0 and not has_row[each_record]:
                record_of[each_row], has_row[each_record] = each_record, True
        record_of[held[:, where(~has_row)].max(axis=1, initial=0) >= SWALLOWED_SHARE] = -1
        return record_of

    def found(self, rows: Ranges) -> float:
        """The F1 of the rows."""
        return 2 * int(np.count_nonzero(self.pairs(rows) >= 0)) / (len(rows) + len(self))


def _marks(sets: Sequence[set[str]], column: Mapping[str, int]) -> csr_array:
    places = [sorted(column[word] for word in words if word in column) for words in sets]
    indices = arrays.ints(place for row in places for place in row)
    bounds = arrays.totals_before(arrays.ints(map(len, places)))
    return csr_array((np.ones(len(indices)), indices, bounds), shape=(len(sets), len(column)))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(each)
    elif value and not _ADDRESS.match(str(value)):
        yield str(value)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
