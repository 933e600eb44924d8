"""Fit the content classifier to pages whose main text is known."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from statistics import fmean
from typing import Any, TypeVar

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier

from unstencil import arrays
from unstencil.arrays import Array, Bools, Ints
from unstencil.content.blocks import Leaves
from unstencil.content.classifier.context import context
from unstencil.content.classifier.features import Description
from unstencil.content.classifier.model import ROUNDS, Classifier, Guesser, Reviser
from unstencil.content.classifier.selection import select
from unstencil.content.classifier.tokens import BITS, Tokens, shared_bucket
from unstencil.errors import InputError
from unstencil.training.corpus import Example
from unstencil.training.labels import label_leaves, word_f1, words_of

Model = TypeVar("Model")

SEED = 0
FOLDS = 10
INNER_FOLDS = 4
FEWEST_SITES = 10
SAMPLES = 160_000
HEAVIEST_PAGE = 4.0  # times its main text; a tiny main text would otherwise outweigh many pages
HEAVIEST_LEAF = 0.15
TOKEN_SCALES = (0.4, 1.1)  # a larger scale is a smaller penalty
MAPS = 3
MAP_SIZE = 32


@dataclass(frozen=True, eq=False)
class Lesson:
    example: Example
    leaves: Leaves
    description: Description
    is_content: Bools
    weight: Array  # what a mistake on each leaf costs the page's F1


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    lessons = []
    for example in examples:
        if not isinstance(text := example.labels.get("text"), str):
            raise InputError(f'{example.name}: its line in gold.jsonl needs the main text as "text".')
        page = example.page.unparsed()
        if len(leaves := Leaves(page.tree, page.rendering)):
            description, labels = Description(page, leaves), label_leaves(leaves.texts, text)
            weight = arrays.ints(len(words_of(each)) for each in leaves.texts) / max(len(words_of(text)), 50)
            weight = np.minimum(weight / max(1, weight.sum() / HEAVIEST_PAGE), HEAVIEST_LEAF)
            leaves.tree = leaves.tree.detached()
            lessons.append(Lesson(example, leaves, description, labels > 0.5, weight))
    if len({lesson.example.site for lesson in lessons}) < FEWEST_SITES:
        raise InputError(f"Training needs pages with text from at least {FEWEST_SITES} sites. Add more.")
    return lessons


def fit(lessons: Sequence[Lesson]) -> Classifier:
    """Each stage learns from the scores that the one before gives to sites that it has not seen."""
    chosen = _sample(lessons)
    labels = np.concatenate([lesson.is_content[leaves] for lesson, leaves in zip(lessons, chosen, strict=True)])
    folds = _folds(lessons, INNER_FOLDS)
    fold_of_sample = folds.repeat(list(map(len, chosen)))

    def sampled(matrices: Iterable[Array]) -> Array:
        return np.concatenate([matrix.T[leaves] for matrix, leaves in zip(matrices, chosen, strict=True)])

    def held_out(learn: Callable[[Any, Bools], Model], samples: Any) -> list[Model]:
        """For each lesson, a model that was fitted without its site."""
        models = [learn(samples[fold_of_sample != k], labels[fold_of_sample != k]) for k in range(INNER_FOLDS)]
        return [models[fold] for fold in folds]

    descriptions = [lesson.description for lesson in lessons]
    features = sampled(each.matrix for each in descriptions)
    mean = features.mean(axis=0)
    samples = sparse.hstack([*_token_matrices(descriptions, chosen), sparse.csr_matrix(features - mean)]).tocsr()

    def learn_guesser(samples: Any, labels: Bools) -> Guesser:
        return _fit_guesser(samples, labels, mean)

    guesser, revisers = learn_guesser(samples, labels), []
    scores, matrices = zip(*map(Guesser.guess, held_out(learn_guesser, samples), descriptions), strict=True)
    for remaining in reversed(range(ROUNDS)):
        inputs = list(map(np.concatenate, zip(matrices, map(context, descriptions, scores), strict=True)))
        revisers.append(_fit_reviser(samples := sampled(inputs), labels))
        if remaining:
            scores = tuple(map(Reviser.revise, held_out(_fit_reviser, samples), inputs))
    return Classifier(guesser, tuple(revisers))


def cross_validate(lessons: Sequence[Lesson], examples: Sequence[Example]) -> dict[str, float]:
    """The mean word F1 on unseen sites, of all pages and of each kind."""
    texts, folds = {}, _folds(lessons, FOLDS)
    for fold in range(FOLDS):
        classifier = fit(list(compress(lessons, folds != fold)))
        for lesson in compress(lessons, folds == fold):
            leaves, description = lesson.leaves, lesson.description
            kept = select(
                lesson.example.page.unparsed(), leaves, classifier.judge(description), description.groups.words
            )
            texts[lesson.example.name] = leaves.text_of(kept)
    scores = defaultdict(list)
    for example in examples:  # also those with no text, which taught nothing
        score = word_f1(Counter(words_of(example.labels["text"])), texts.get(example.name, ""))
        for name in {"all", example.labels.get("kind", "all")}:
            scores[name].append(score)
    return {name: fmean(values) for name, values in sorted(scores.items())}


def _folds(lessons: Sequence[Lesson], count: int) -> Ints:
    sites, site = arrays.number([lesson.example.site for lesson in lessons])
    return np.random.default_rng(SEED).permutation(len(sites))[site] % count


def _sample(lessons: Sequence[Lesson]) -> list[Ints]:
    """Leaves drawn in proportion to their weights. Gradient descent is steadier on these than on weighted samples."""
    rate, chance = SAMPLES / sum(lesson.weight.sum() for lesson in lessons), np.random.default_rng(SEED)
    drawn = (np.floor(rate * lesson.weight.cumsum() + chance.random()).astype(np.int64) for lesson in lessons)
    return [np.arange(len(totals)).repeat(np.diff(totals, prepend=0)) for totals in drawn]


def _token_matrices(descriptions: Sequence[Description], chosen: Sequence[Ints]) -> list[Any]:
    def as_matrix(tokens: Tokens, leaves: Ints) -> Any:
        sample, token = arrays.spans(leaves.searchsorted(tokens.start), leaves.searchsorted(tokens.stop))
        buckets = np.concatenate([tokens.bucket[token], shared_bucket(tokens.bucket[token])])
        cells = np.tile(tokens.value[token], 2), (np.tile(sample, 2), buckets)
        return sparse.csr_matrix(cells, shape=(len(leaves), 2**BITS), dtype=np.float32)

    return [
        scale * sparse.vstack(list(map(as_matrix, (each.tokens[kind] for each in descriptions), chosen)))
        for kind, scale in enumerate(TOKEN_SCALES)
    ]


def _fit_svm(samples: Any, labels: Bools, step: float) -> tuple[Array, float]:
    """The loss is a squared hinge, made linear far on the wrong side so that a wrong label cannot pull hard."""
    svm = SGDClassifier("modified_huber", alpha=1e-3, average=True, learning_rate="constant", eta0=step)
    svm.set_params(max_iter=5, tol=None, random_state=SEED).fit(samples, labels)
    return svm.coef_[0], svm.intercept_[0]


def _fit_guesser(samples: Any, labels: Bools, mean: Array) -> Guesser:
    weights, bias = _fit_svm(samples, labels, 0.002)
    tokens, features = np.split(weights, [len(TOKEN_SCALES) * 2**BITS])
    tokens = tokens.reshape(len(TOKEN_SCALES), -1) * np.array(TOKEN_SCALES)[:, None]
    tokens += tokens[:, shared_bucket(np.arange(2**BITS))]
    return Guesser(tokens, np.append(features, bias - features @ mean))


def _fit_reviser(samples: Array, labels: Bools) -> Reviser:
    """The map is the hidden layers of a few small networks, each trained briefly on the same task."""
    mean = samples.mean(axis=0)
    centred = samples - mean
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        networks = [
            MLPClassifier(
                (MAP_SIZE,), alpha=0.1, batch_size=256, learning_rate_init=0.002, max_iter=2, random_state=SEED + number
            ).fit(centred, labels)
            for number in range(MAPS)
        ]
    mapping = np.hstack([network.coefs_[0] for network in networks])
    offset = np.concatenate([network.intercepts_[0] for network in networks])
    weights, bias = _fit_svm(np.hstack([np.maximum(centred @ mapping + offset, 0), centred]), labels, 0.0005)
    mapped, direct = np.split(weights, [len(offset)])
    return Reviser(np.vstack([mapping, offset - mean @ mapping]), mapped, np.append(direct, bias - direct @ mean))
