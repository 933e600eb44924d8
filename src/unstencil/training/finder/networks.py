"""Fit the small networks of `records/find/network.py` by gradient descent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Ints
from unstencil.records.find.network import Network

# Given the scores of some rows, those rows, and where each group of them starts: the loss's slope for each score.
Slope: TypeAlias = Callable[[Array, Ints, Ints], Array]

RATE = 0.01
MOMENTUM, SECOND_MOMENTUM = 0.9, 0.99  # Adam's
LEAST_SPREAD = 0.15  # a feature that hardly varies must not be blown up


@dataclass(frozen=True)
class Plan:
    """How one network is trained."""

    members: int  # so many are trained apart, and their scores averaged
    units: int  # of each
    steps: int
    batch: int  # groups of rows
    decay: float
    dropout: float  # the share of features that each step does without, so that none is relied on


def fit_network(features: Array, sizes: Ints, slope: Slope, plan: Plan) -> Network:
    """The rows of `features` come in groups of `sizes`, which a batch takes whole."""
    mean, spread = features.mean(axis=0), features.std(axis=0) + LEAST_SPREAD
    scaled = ((features - mean) / spread).astype(np.float32)
    members = [_descend(scaled, sizes, slope, plan, np.random.default_rng(seed)) for seed in range(plan.members)]
    hidden = np.hstack([member.hidden for member in members])
    weights = hidden[:-1] / spread[:, None]
    output = [*(member.output[:-1] for member in members), sum(member.output[-1:] for member in members)]
    return Network(
        np.vstack([weights, hidden[-1] - mean @ weights], dtype=np.float32),
        np.concatenate(output, dtype=np.float32) / plan.members,
    )


def _descend(features: Array, sizes: Ints, slope: Slope, plan: Plan, chance: np.random.Generator) -> Network:
    width, stops = features.shape[1], sizes.cumsum()
    hidden = (chance.standard_normal((width + 1, plan.units)) / np.sqrt(width)).astype(np.float32)
    output = (chance.standard_normal(plan.units + 1) / plan.units).astype(np.float32)
    moments = [np.zeros((2, *each.shape), dtype=np.float32) for each in (hidden, output)]
    for step in range(1, plan.steps + 1):
        groups = chance.integers(len(sizes), size=plan.batch)
        rows, group = arrays.spans(stops[groups] - sizes[groups], stops[groups])
        kept = (chance.random((plan.batch, width), dtype=np.float32) >= plan.dropout) / np.float32(1 - plan.dropout)
        inputs = features[rows] * kept[group]
        units = np.maximum(inputs @ hidden[:-1] + hidden[-1], 0)
        of_scores = slope(units @ output[:-1] + output[-1], rows, arrays.where(arrays.changes(group)))
        of_scores = (of_scores / plan.batch).astype(np.float32)
        of_units = np.outer(of_scores, output[:-1]) * (units > 0)
        slopes = np.vstack([inputs.T @ of_units, of_units.sum(axis=0)]), np.append(of_scores @ units, of_scores.sum())
        rate = RATE * (1 - step / (plan.steps + 1))
        for weights, gradient, (first, second) in zip((hidden, output), slopes, moments, strict=True):
            gradient[:-1] += plan.decay * weights[:-1]
            first += (1 - MOMENTUM) * (gradient - first)
            second += (1 - SECOND_MOMENTUM) * (gradient * gradient - second)
            weights -= rate * first / (1 - MOMENTUM**step) / (np.sqrt(second / (1 - SECOND_MOMENTUM**step)) + 1e-6)
    return Network(hidden, output)


def logistic_slope(labels: Array, weights: Array, noise: float) -> Slope:
    """For rows that are each right or wrong. `noise` keeps a mislabelled row from pulling without bound."""
    weights, sign = weights / weights.mean(), np.where(labels, 1, -1)

    def slope(scores: Array, rows: Ints, _: Ints) -> Array:
        right = (1 + np.tanh(sign[rows] * scores / 2)) / 2
        return np.asarray(-sign[rows] * weights[rows] * (1 - right) * right / (right + noise))

    return slope


def choice_slope(merit: Array, weights: Array, noise: float) -> Slope:
    """For groups of which one row is chosen: raise the chance that a softmax falls on one of high merit."""
    weights = weights / weights.mean()

    def slope(scores: Array, rows: Ints, firsts: Ints) -> Array:
        sizes = arrays.run_lengths(firsts, len(rows))
        chance = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(sizes))
        chance /= np.add.reduceat(chance, firsts).repeat(sizes)
        expected = np.add.reduceat(chance * merit[rows], firsts).repeat(sizes)
        return np.asarray(weights[rows] * chance * (expected - merit[rows]) / (expected + noise))

    return slope
