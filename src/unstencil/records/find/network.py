"""The small neural networks that rank lists and judge records, and their one file of weights."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from unstencil.arrays import Array, Floats

WEIGHTS = Path(__file__).with_name("ranker.npz")


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectified units. Its scores are log odds."""

    hidden: Array  # a row for each feature, and a last one for the bias
    output: Array  # an entry for each unit, and a last one for the bias

    def scores(self, features: Array) -> Floats:
        """One score for each row of features."""
        units = features @ self.hidden[:-1]
        units += self.hidden[-1]
        return np.asarray(np.maximum(units, 0, out=units) @ self.output[:-1] + self.output[-1])


@dataclass(frozen=True)
class Ranker:
    """All that finding has learned."""

    ranking: Network  # which of a page's candidates is the best list
    detection: Network  # whether that one is a main list at all
    membership: Network  # whether an element is one of its records

    def save(self, path: Path) -> None:
        layers = {
            f"{name}_{layer}": weights for name, each in vars(self).items() for layer, weights in vars(each).items()
        }
        np.savez_compressed(path, **layers)


@cache
def shipped_ranker() -> Ranker:
    with np.load(WEIGHTS) as saved:
        return Ranker(*(Network(saved[f"{each.name}_hidden"], saved[f"{each.name}_output"]) for each in fields(Ranker)))
