"""A linear SVM guesses from a leaf's features and tokens. A second revises each guess in the light of the rest."""

import os
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from unstencil.arrays import Array, Bools, Floats, clipped
from unstencil.content.classifier.company import neighbourhoods
from unstencil.content.classifier.features import Description
from unstencil.content.classifier.network import Neighbourhoods, Network, affine
from unstencil.errors import InputError
from unstencil.files import whole_file

WEIGHTS = Path(__file__).with_name("weights.npz")
FORMAT = 3  # changes with the features
HOPELESS = -1.0  # a leaf with a lower first score is not worth revising,
NEAR_BEST = 0.5  # unless none on its page scores this much more

_STEPS = 1000  # token weights are stored as whole thousandths, which compress well


@dataclass(frozen=True)
class Guess:
    is_open: Bools  # for each leaf: whether it may be content
    features: Array  # a row for each open leaf: its features, what each kind of token adds to its score, and that score
    around: Neighbourhoods


@dataclass(frozen=True)
class Guesser:
    tokens: Array  # a row of weights for each kind of token
    features: Array  # the last weight is the bias

    def guess(self, description: Description) -> Guess:
        stack, size = description.stack, len(description.stack)
        parts = np.array([each.weigh(row, size) for each, row in zip(description.tokens, self.tokens, strict=True)])
        scores = np.add.reduce(parts) + affine(description.matrix.T, self.features[:, None])[:, 0]
        is_open = scores > np.minimum(np.maximum.reduceat(scores, stack.firsts) - NEAR_BEST, HOPELESS)[stack.page]
        features = np.concatenate([description.matrix, parts, clipped(scores[None], -2, 2)], dtype=np.float32)
        return Guess(is_open, features.T[is_open], neighbourhoods(description.groups, is_open))


@dataclass(frozen=True, eq=False)
class Classifier:
    """A trained model that tells a page's content from the rest. `Classifier.load` reads one from a file."""

    guesser: Guesser
    reviser: Network

    def judge(self, description: Description) -> Floats:
        """Each leaf's chance of being content."""
        guess = self.guesser.guess(description)
        chance = np.zeros(len(guess.is_open))
        # Under a squared hinge loss, a score of -1 to 1 is linear in the chance of content.
        chance[guess.is_open] = (clipped(self.reviser.scores(guess.features, guess.around), -1, 1) + 1) / 2
        return chance

    def save(self, path: str | os.PathLike[str]) -> None:
        weights = {"tokens": (self.guesser.tokens * _STEPS).round().astype(np.int16), "features": self.guesser.features}
        with whole_file(path) as stream:
            np.savez_compressed(stream, allow_pickle=False, format=FORMAT, **weights, **vars(self.reviser))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Classifier":
        """Read the weights that `python -m unstencil.training content` wrote."""
        try:
            with np.load(path) as stored:
                if stored["format"] != FORMAT:
                    raise InputError(f"{path}: these weights are for another version of unstencil. Train again.")
                weights = {name: stored[name].astype(np.float32) for name in stored}
            reviser = Network(*(weights[each.name] for each in fields(Network)))
            return cls(Guesser(weights["tokens"] / _STEPS, weights["features"]), reviser)
        except OSError as error:
            raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError, EOFError, BadZipFile):
            raise InputError(f"{path}: not a content model. Make one with python -m unstencil.training.") from None


@cache
def shipped_classifier() -> Classifier:
    return Classifier.load(WEIGHTS)
