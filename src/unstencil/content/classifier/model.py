"""Scoring with numpy. A linear SVM makes a first guess, and each later SVM revises it in the light of the rest."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from unstencil.arrays import Array, Floats, where
from unstencil.content.classifier.context import chances, context
from unstencil.content.classifier.features import Description, Matrix
from unstencil.errors import InputError
from unstencil.files import whole_file

WEIGHTS = Path(__file__).with_name("weights.npz")
FORMAT = 1  # changes with the features
ROUNDS = 2
HOPELESS = -1.0  # a leaf with a lower first score is not worth revising
CLEAR = 0.4  # a score this far from zero leaves little doubt
SETTLED = 0.05  # of the content; with less in doubt than that, a page needs no more rounds
BATCH = 12  # rows; on a larger product BLAS starts threads, which double the CPU time of a page

_STEPS = 1000  # token weights are stored as whole thousandths, which compress well


@dataclass(frozen=True)
class Guesser:
    tokens: Array  # a row of weights for each kind of token
    features: Array  # the last weight is the bias

    def guess(self, description: Description) -> tuple[Floats, Matrix]:
        """The scores, and the features with what each kind of token adds to them."""
        size = description.matrix.shape[1]
        parts = np.array([each.weigh(row, size) for each, row in zip(description.tokens, self.tokens, strict=True)])
        scores = parts.sum(axis=0) + self.features[:-1] @ description.matrix + self.features[-1]
        return scores, np.concatenate([description.matrix, parts], dtype=np.float32)


@dataclass(frozen=True)
class Reviser:
    """An SVM over the features and a learned nonlinear map of them. Biases follow the weights of the features."""

    mapping: Array
    mapped: Array
    direct: Array

    def revise(self, matrix: Matrix) -> Floats:
        features, size = matrix.shape
        batches = np.zeros((-(-size // BATCH), BATCH, features + 1), dtype=np.float32)
        rows = batches.reshape(-1, features + 1)
        rows[:size, :-1], rows[:, -1] = matrix.T, 1
        scores = np.maximum(batches @ self.mapping, 0) @ self.mapped + batches @ self.direct
        return np.asarray(scores.ravel()[:size], dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Classifier:
    guesser: Guesser
    revisers: Sequence[Reviser]

    def judge(self, description: Description) -> Floats:
        """Each leaf's chance of being content."""
        scores, matrix = self.guesser.guess(description)
        doubtful = where(scores > HOPELESS)
        matrix, total = matrix.take(doubtful, axis=1), np.full(len(scores), -np.inf)
        total[doubtful] = 0
        rounds, words = 0, description.groups.words[doubtful]
        for rounds, reviser in enumerate(self.revisers, 1):  # noqa: B007
            around = context(description, scores).take(doubtful, axis=1)
            scores[doubtful] = revised = reviser.revise(np.concatenate([matrix, around]))
            total += scores
            if words @ (np.abs(revised) < CLEAR) < SETTLED * (words @ (revised > 0)):
                break
        return chances(total / rounds)

    def save(self, path: str | os.PathLike[str]) -> None:
        weights = {"tokens": (self.guesser.tokens * _STEPS).round().astype(np.int16), "features": self.guesser.features}
        weights |= {each.name: np.array([getattr(r, each.name) for r in self.revisers]) for each in fields(Reviser)}
        with whole_file(path) as stream:
            np.savez_compressed(stream, allow_pickle=False, format=FORMAT, **weights)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Classifier":
        """Read the weights that `python -m unstencil.training content` wrote."""
        try:
            with np.load(path) as stored:
                if stored["format"] != FORMAT:
                    raise InputError(f"{path}: these weights are for another version of unstencil. Train again.")
                weights = {name: stored[name].astype(np.float32) for name in stored}
            revisers = map(Reviser, *(weights[each.name] for each in fields(Reviser)))
            return cls(Guesser(weights["tokens"] / _STEPS, weights["features"]), tuple(revisers))
        except OSError as error:
            raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError, EOFError, BadZipFile):
            raise InputError(f"{path}: not a content model. Make one with python -m unstencil.training.") from None


@cache
def shipped_classifier() -> Classifier:
    return Classifier.load(WEIGHTS)
