"""The SVM that revises the first guess. Its kernel is a small network, in which each leaf hears of those around it."""

from dataclasses import dataclass

import numpy as np

from unstencil.arrays import Array, Ints, totals_before

# On a larger product BLAS starts threads, which double the CPU time of a page.
MOST_MULTIPLICATIONS = 2**18


@dataclass(frozen=True)
class Neighbourhoods:
    """Each leaf has several: the leaf before, its container, the leaves with its path, and so on.

    Each is a range of `members`, so that the means over all of them are differences of one running total.
    """

    members: Ints  # leaves
    weight: Array  # of each member
    start: Ints  # for each leaf and each of its neighbourhoods
    stop: Ints
    scale: Array  # one over the weight of that range

    def means(self, values: Array) -> Array:
        """For each leaf, the means of the leaves' values over its neighbourhoods, side by side."""
        totals = totals_before(values[self.members] * self.weight[:, None])  # in double precision, for long pages
        means = (totals.take(self.stop, axis=0) - totals.take(self.start, axis=0)).astype(np.float32)
        means *= self.scale[:, :, None]
        return means.reshape(len(values), -1)


@dataclass(frozen=True)
class Network:
    """Matrices have their bias as their last row."""

    read: Array  # features -> state
    send: Array  # state -> message
    keep: Array  # state -> change of state
    hear: Array  # the neighbourhoods' mean messages -> change of state
    margin: Array  # state -> score

    def scores(self, features: Array, around: Neighbourhoods) -> Array:
        state = np.maximum(affine(features, self.read), 0)
        heard = around.means(affine(state, self.send))
        state += np.maximum(affine(state, self.keep) + affine(heard, self.hear), 0)
        return affine(state, self.margin)[:, 0]


def affine(rows: Array, matrix: Array) -> Array:
    step = MOST_MULTIPLICATIONS // matrix.size
    if not (whole := len(rows) // step * step):
        return np.asarray(rows @ matrix[:-1] + matrix[-1])
    product = np.empty((len(rows), matrix.shape[1]), dtype=np.float32)
    batches = rows[:whole].reshape(-1, step, rows.shape[1])
    np.matmul(batches, matrix[:-1], out=product[:whole].reshape(-1, step, matrix.shape[1]))
    np.matmul(rows[whole:], matrix[:-1], out=product[whole:])
    product += matrix[-1]
    return product
