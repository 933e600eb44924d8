"""Train the network, with dropout of its facts so that no single one is relied on."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from unstencil import arrays
from unstencil.arrays import Array, Ints, where
from unstencil.columns.meaning.evidence import SOURCES
from unstencil.columns.meaning.model import MEANINGS, SLIGHT, UNKNOWN, VERDICTS, Model, softmax
from unstencil.training.names.lessons import FOLDS, Lesson
from unstencil.training.names.variants import variants_of

FEWEST_SITES = 2  # that have a fact, or it could only be learned by heart
UNKNOWN_WEIGHT = 0.6  # a field that matches no label often has a meaning all the same

NETWORKS = 2  # trained apart and joined, which steadies the chances
HIDDEN_UNITS = 96
EPOCHS = 12
BATCH = 128
STEP = 0.005
FIRST_SPREAD = 0.1
MEMORY = 0.95
DAMPING = 0.1
DECAY = 0.12  # in the first epoch
FACT_DROPOUT = 0.4
UNIT_DROPOUT = 0.2
MARKUP_DROPOUT = 0.25  # of the fields lose all their class words, as on a site with generated classes

_OF_MARKUP = re.compile(r"[cm]:|(?:last )?(?:outer class|class|mark)[:=]|hint:")


def fit(lessons: Sequence[Lesson]) -> Model:
    sites = Counter(fact for fact, _ in {(fact, lesson.site) for lesson in lessons for fact in lesson.facts})
    facts = ["", *sorted({fact for fact, count in sites.items() if count >= FEWEST_SITES} | VERDICTS.keys())]
    lessons = [*lessons, *variants_of(lessons)]
    blank = Model(arrays.objects(facts), *[np.zeros(0)] * 3)
    known = [blank.numbers(lesson.facts) for lesson in lessons]
    edges = arrays.totals_before(arrays.ints(map(len, known)))
    inputs = sparse.csr_array((np.ones(edges[-1], np.float32), np.concatenate(known), edges), (len(known), len(facts)))
    right = np.array([[meaning in lesson.meanings for meaning in MEANINGS] for lesson in lessons])
    weights = np.array(
        [each.weight * (UNKNOWN_WEIGHT if each.meanings[0] in {UNKNOWN, SLIGHT} else 1) for each in lessons], np.float32
    )
    networks = [_Network(facts, seed).fitted(inputs, right, weights) for seed in range(NETWORKS)]
    hidden, output, direct = zip(*networks, strict=True)
    return Model(blank.facts, np.hstack(hidden), np.vstack(output) / NETWORKS, np.mean(direct, axis=0))


def cross_validate(lessons: Sequence[Lesson]) -> dict[str, float]:
    """The share of the fields of unseen sites whose likeliest meaning is right."""
    right = total = 0.0
    for fold in range(FOLDS):
        model = fit([lesson for lesson in lessons if lesson.fold != fold])
        held_out = [lesson for lesson in lessons if lesson.fold == fold]
        best = model.chances([lesson.facts for lesson in held_out]).argmax(axis=1)
        right += sum(
            lesson.weight * (MEANINGS[each] in lesson.meanings) for lesson, each in zip(held_out, best, strict=True)
        )
        total += sum(lesson.weight for lesson in held_out)
    return {"names.right": right / total}


class _Network:
    """One hidden layer, a direct path beside it, and a shared weight for each source of verdicts."""

    def __init__(self, facts: list[str], seed: int) -> None:
        self._chance = np.random.default_rng(seed)
        self._of_facts = _Weights(
            np.hstack([self._noise(len(facts), HIDDEN_UNITS) / 3, 0 * self._noise(len(facts), len(MEANINGS))])
        )
        self._output, self._shared = _Weights(self._noise(HIDDEN_UNITS, len(MEANINGS))), _Weights(np.ones(len(SOURCES)))
        self._source, self._meaning = np.array([VERDICTS.get(fact, (-1, -1)) for fact in facts]).T
        self._is_markup = arrays.bools(map(_OF_MARKUP.match, facts))

    def _noise(self, *shape: int) -> Array:
        return self._chance.normal(0, FIRST_SPREAD, shape)

    def fitted(self, inputs: Any, right: Array, weights: Array) -> tuple[Array, Array, Array]:
        batches = -(-len(right) // BATCH)
        for epoch in range(EPOCHS):
            for number, batch in enumerate(np.array_split(self._chance.permutation(len(right)), batches)):
                size = STEP * (1 - (epoch + number / batches) / EPOCHS)
                self._step(self._thinned(inputs[batch]), right[batch], weights[batch], size)
            for each in (self._of_facts, self._output):
                each.values *= 1 - DECAY * (1 - epoch / EPOCHS)
        hidden, direct = np.hsplit(self._rows(np.arange(inputs.shape[1])), [HIDDEN_UNITS])
        return hidden, self._output.values, direct

    def _rows(self, facts: Ints) -> Array:
        """The weights of these facts, with the shared ones added."""
        rows, verdicts = self._of_facts.values[facts], where(self._source[facts] >= 0)
        rows[verdicts, HIDDEN_UNITS + self._meaning[facts[verdicts]]] += self._shared.values[
            self._source[facts[verdicts]]
        ]
        return rows

    def _thinned(self, inputs: Any) -> Any:
        is_bare = (self._chance.random(inputs.shape[0]) < MARKUP_DROPOUT).repeat(np.diff(inputs.indptr))
        kept = (self._chance.random(inputs.nnz) >= FACT_DROPOUT) & ~(is_bare & self._is_markup[inputs.indices])
        inputs.data = np.where(inputs.indices == 0, 1, kept / (1 - FACT_DROPOUT)).astype(np.float32)
        inputs.eliminate_zeros()
        return inputs

    def _step(self, inputs: Any, right: Array, weights: Array, size: float) -> None:
        """Only the weights of the batch's own facts move."""
        facts, places = np.unique(inputs.indices, return_inverse=True)
        inputs = sparse.csr_array((inputs.data, places, inputs.indptr))
        hidden, direct = np.hsplit(inputs @ self._rows(facts), [HIDDEN_UNITS])
        gate = (
            (hidden > 0)
            * (self._chance.random(hidden.shape, np.float32) >= UNIT_DROPOUT)
            / np.float32(1 - UNIT_DROPOUT)
        )
        chances = softmax(hidden * gate @ self._output.values + direct)
        wanted = (chances + 1e-9) * right
        error = (chances - wanted / wanted.sum(axis=1, keepdims=True)) * weights[:, None]
        slopes = inputs.T @ np.hstack([error @ self._output.values.T * gate, error])
        verdicts = where(self._source[facts] >= 0)
        of_verdicts = slopes[verdicts, HIDDEN_UNITS + self._meaning[facts[verdicts]]]
        self._shared.move(arrays.sums(self._source[facts[verdicts]], of_verdicts, len(SOURCES)), size)
        self._output.move((hidden * gate).T @ error, size)
        self._of_facts.move(slopes, size, facts)


class _Weights:
    """Each takes steps in proportion to its recent slopes (RMSProp)."""

    def __init__(self, values: Array) -> None:
        self.values = values.astype(np.float32)
        self._squares = np.zeros_like(self.values)

    def move(self, slopes: Array, size: float, rows: Ints | slice = slice(None)) -> None:
        self._squares[rows] = squares = MEMORY * self._squares[rows] + (1 - MEMORY) * slopes * slopes
        self.values[rows] -= size * slopes / (np.sqrt(squares) + DAMPING)
