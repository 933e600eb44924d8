"""Fit the content classifier to pages whose main text is known."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress
from statistics import fmean
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import SGDClassifier

from unstencil import arrays
from unstencil.arrays import Array, Bools, Ints
from unstencil.content import extract_content
from unstencil.content.classifier.features import Description
from unstencil.content.classifier.model import Classifier, Guesser
from unstencil.content.classifier.tokens import BITS, Tokens, shared_bucket
from unstencil.training.corpus import Example
from unstencil.training.labels import word_f1, words_of
from unstencil.training.lessons import Lesson
from unstencil.training.network import Sample, fit_network

SEED = 0
FOLDS = 10
INNER_FOLDS = 4
SAMPLES_A_PAGE = 80
TOKEN_SCALES = (0.4, 1.1)  # a larger scale is a smaller penalty


def fit(lessons: Sequence[Lesson]) -> Classifier:
    """The reviser learns from the guesses of models that have not seen the site, as they will be in use."""
    folds = _folds(lessons, INNER_FOLDS)
    is_real = arrays.bools(not lesson.change for lesson in lessons)  # altered pages mislead a linear model
    choices = [folds[is_real] != fold for fold in range(-1, INNER_FOLDS)]
    guesser, *held_out = fit_guessers(list(compress(lessons, is_real)), choices)
    samples = [sample_of(lesson, held_out[fold]) for lesson, fold in zip(lessons, folds, strict=True)]
    return Classifier(guesser, fit_network(samples, SEED))


def sample_of(lesson: Lesson, guesser: Guesser) -> Sample:
    guess = guesser.guess(lesson.description)
    return Sample(guess.features, guess.around, lesson.is_content[guess.is_open], lesson.weight[guess.is_open])


def held_out_texts(lessons: Sequence[Lesson], examples: Sequence[Example], count: int) -> dict[str, str]:
    """Each page's text by name, from a model that has not seen its site."""
    folds, texts = _folds(lessons, count), {}
    for fold in range(count):
        classifier = fit(list(compress(lessons, folds != fold)))
        unseen = {lesson.example.site for lesson in compress(lessons, folds == fold)}
        for example in (each for each in examples if each.site in unseen):
            texts[example.name] = extract_content(example.page, classifier=classifier).text
    return texts


def cross_validate(lessons: Sequence[Lesson], examples: Sequence[Example]) -> dict[str, float]:
    """The mean word F1 on unseen sites, of all pages and of each kind."""
    texts = held_out_texts(lessons, examples, FOLDS)
    scores = defaultdict(list)
    for example in (each for each in examples if "text" in each.labels):  # also blank pages, which taught nothing
        score = word_f1(Counter(words_of(example.labels["text"])), texts.get(example.name, ""))
        for name in {"all", example.labels.get("kind", "all")}:
            scores[name].append(score)
    return {name: fmean(values) for name, values in sorted(scores.items())}


def fit_guessers(lessons: Sequence[Lesson], choices: Sequence[Bools]) -> list[Guesser]:
    """One for each choice of lessons."""
    drawn, descriptions = _draw(lessons), [lesson.description for lesson in lessons]
    labels = np.concatenate([lesson.is_content[leaves] for lesson, leaves in zip(lessons, drawn, strict=True)])
    features = np.concatenate([each.matrix.T[leaves] for each, leaves in zip(descriptions, drawn, strict=True)])
    mean = features.mean(axis=0)
    samples = sparse.hstack([*_token_matrices(descriptions, drawn), sparse.csr_matrix(features - mean)]).tocsr()
    rows = (chosen.repeat(list(map(len, drawn))) for chosen in choices)
    return [_fit_guesser(samples[each], labels[each], mean) for each in rows]


def _folds(lessons: Sequence[Lesson], count: int) -> Ints:
    sites, site = arrays.number([lesson.example.site for lesson in lessons])
    return np.random.default_rng(SEED).permutation(len(sites))[site] % count


def _draw(lessons: Sequence[Lesson]) -> list[Ints]:
    """Leaves drawn in proportion to their weights. Gradient descent is steadier on these than on weighted samples."""
    rate, chance = SAMPLES_A_PAGE / fmean(lesson.weight.sum() for lesson in lessons), np.random.default_rng(SEED)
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


def _fit_guesser(samples: Any, labels: Bools, mean: Array) -> Guesser:
    """The loss is a squared hinge, made linear far on the wrong side so that a wrong label cannot pull hard."""
    svm = SGDClassifier("modified_huber", alpha=1e-3, average=True, learning_rate="constant", eta0=0.002)
    svm.set_params(max_iter=3, tol=None, random_state=SEED).fit(samples, labels)
    tokens, features = np.split(svm.coef_[0], [len(TOKEN_SCALES) * 2**BITS])
    tokens = tokens.reshape(len(TOKEN_SCALES), -1) * np.array(TOKEN_SCALES)[:, None]
    tokens += tokens[:, shared_bucket(np.arange(2**BITS))]
    return Guesser(tokens, np.append(features, svm.intercept_[0] - features @ mean))
