"""Fit the reviser by gradient descent. scikit-learn has no model in which samples hear of one another."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from scipy import sparse

from unstencil.arrays import Array, Bools
from unstencil.content.classifier.network import Neighbourhoods, Network

STATE = 64
MESSAGE = 8
EPOCHS = 10
FEWEST_STEPS = 300
PAGES_A_STEP = 8
LEARNING_RATE = 0.003
DECAY = 0.1
DROPOUT = 0.25
_MOMENTUM, _VARIANCE_MOMENTUM = 0.9, 0.99


@dataclass(frozen=True)
class Sample:
    """The leaves of a page, or of several."""

    features: Array
    around: Neighbourhoods
    is_content: Bools
    weight: Array


def fit_network(samples: Sequence[Sample], seed: int) -> Network:
    """Adam with decoupled weight decay, and a learning rate that falls to zero."""
    chance = np.random.default_rng(seed)
    mean = np.mean([sample.features.mean(axis=0) for sample in samples], axis=0)
    network = _initial(len(mean), samples[0].around.start.shape[1], chance)
    weights = _matrices(network)
    firsts, seconds = ([np.zeros_like(each) for each in weights] for _ in range(2))
    steps = max(EPOCHS * len(samples) // PAGES_A_STEP, FEWEST_STEPS)
    order = np.concatenate([chance.permutation(len(samples)) for _ in range(1 + steps * PAGES_A_STEP // len(samples))])
    for step, pages in enumerate(order[: steps * PAGES_A_STEP].reshape(steps, -1), 1):
        batch = _joined([samples[page] for page in pages])
        # A page's leaves all lose the same features, or its neighbours would make up for each leaf's loss.
        kept = (chance.random((len(pages), len(mean))) >= DROPOUT) / np.float32(1 - DROPOUT)
        kept = kept.repeat([len(samples[page].features) for page in pages], axis=0)
        slopes = _matrices(gradient(network, replace(batch, features=(batch.features - mean) * kept)))
        rate = LEARNING_RATE * min(step / (0.05 * steps), 1 - step / steps)
        for weight, slope, first, second in zip(weights, slopes, firsts, seconds, strict=True):
            first += (1 - _MOMENTUM) * (slope - first)
            second += (1 - _VARIANCE_MOMENTUM) * (slope * slope - second)
            weight -= rate * (first / (np.sqrt(second / (1 - _VARIANCE_MOMENTUM**step)) + 1e-6) + DECAY * weight)
    network.read[-1] -= mean @ network.read[:-1]
    return network


def gradient(network: Network, sample: Sample) -> Network:
    """Of the squared hinge loss, made linear far on the wrong side so that a wrong label cannot pull hard."""
    first = np.maximum(_affine(sample.features, network.read), 0)
    heard = sample.around.means(_affine(first, network.send))
    change = np.maximum(_affine(first, network.keep) + _affine(heard, network.hear), 0)
    sign = np.where(sample.is_content, 1, -1).astype(np.float32)[:, None]
    error = -sign * np.clip(1 - sign * _affine(first + change, network.margin), 0, 2) * sample.weight[:, None]

    slopes = Network(*map(np.empty_like, _matrices(network)))
    of_state = _back(first + change, error, network.margin, slopes.margin)
    of_change = of_state * (change > 0)
    of_heard = _back(heard, of_change, network.hear, slopes.hear)
    of_state += _back(first, of_change, network.keep, slopes.keep)
    of_state += _back(first, _spread(of_heard, sample.around), network.send, slopes.send)
    _note_slope(sample.features, of_state * (first > 0), slopes.read)
    return slopes


def _affine(rows: Array, matrix: Array) -> Array:
    return np.asarray(rows @ matrix[:-1] + matrix[-1])


def _note_slope(inputs: Array, of_outputs: Array, slope: Array) -> None:
    slope[:-1], slope[-1] = inputs.T @ of_outputs, of_outputs.sum(axis=0)


def _back(inputs: Array, of_outputs: Array, matrix: Array, slope: Array) -> Array:
    """Fill in the matrix's slope, and return the slope of its inputs."""
    _note_slope(inputs, of_outputs, slope)
    return np.asarray(of_outputs @ matrix[:-1].T)


def _edges(around: Neighbourhoods) -> Any:
    """A column for each range, with its scale where it starts and the opposite where it stops."""
    rows, values = np.stack([around.start, around.stop], axis=-1), np.stack([around.scale, -around.scale], axis=-1)
    columns = np.arange(0, rows.size + 1, 2)
    return sparse.csc_matrix((values.ravel(), rows.ravel(), columns), shape=(len(around.members) + 1, rows.size // 2))


def _spread(of_means: Array, around: Neighbourhoods) -> Array:
    """`Neighbourhoods.means` backwards: each member gets its share of the slope of every range that holds it."""
    edges = _edges(around)
    of_members = (edges @ of_means.reshape(edges.shape[1], -1)).cumsum(axis=0)[:-1]
    columns = np.arange(len(around.members) + 1)
    return np.asarray(sparse.csc_matrix((around.weight, around.members, columns)) @ of_members)


def _initial(features: int, neighbourhoods: int, chance: np.random.Generator) -> Network:
    def drawn(*shape: int) -> Array:
        return chance.normal(0, shape[-2] ** -0.5, shape).astype(np.float32)

    return Network(
        read=drawn(features + 1, STATE),
        send=drawn(STATE + 1, MESSAGE),
        keep=drawn(STATE + 1, STATE) / 2,
        hear=drawn(neighbourhoods * MESSAGE + 1, STATE) / 2,
        margin=drawn(STATE + 1, 1) / 4,
    )


def _matrices(network: Network) -> list[Array]:
    return [getattr(network, each.name) for each in fields(Network)]


def _joined(samples: Sequence[Sample]) -> Sample:
    parts, leaves, members = [], 0, 0
    for sample in samples:
        around = sample.around
        ranges = (around.members + leaves, around.weight, around.start + members, around.stop + members, around.scale)
        parts.append((sample.features, sample.is_content, sample.weight, *ranges))
        leaves, members = leaves + len(sample.features), members + len(around.members)
    features, is_content, weight, *joined = map(np.concatenate, zip(*parts, strict=True))
    return Sample(features, Neighbourhoods(*joined), is_content, weight)
