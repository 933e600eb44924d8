"""Fit the record ranker to pages whose records are labelled, and to articles, which have no main list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from unstencil import arrays
from unstencil.arrays import Floats, where
from unstencil.records.find.features import Features
from unstencil.records.find.ranking import Ranker, data_tables
from unstencil.records.find.regions import Rivals
from unstencil.training.corpus import Example

FOLDS = 10
FOUND_SHARE = 0.7
RANKING_PENALTY = 4.0
DETECTION_PENALTY = 10.0
LABEL_NOISE = 0.01  # keeps a mislabelled page from pulling without bound
MISS_COST = 20.0  # to overlook a list is worse than to offer one that was not wanted

_KINDS_WITHOUT_A_LIST = {"article", "documentation"}
_WORD = re.compile(r"[\u2e80-\ud7af]|[^\W\d\u2e80-\ud7af]+|\d+")


@dataclass(frozen=True)
class Lesson:
    name: str
    fold: int
    features: Features
    found: Floats | None  # each candidate's F1; None for a page with no main list


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    lessons = []
    for example in examples:
        records = example.labels.get("records")
        if records is None and example.labels.get("kind") not in _KINDS_WITHOUT_A_LIST:
            continue
        rivals = Rivals(example.page)
        # An article with a long table is no example of a page with nothing to extract.
        if not len(rivals) or (records is None and data_tables(rivals.features, 0.1).any()):
            continue
        found = _score_candidates(rivals, records) if records else None
        lessons.append(Lesson(example.name, example.fold(FOLDS), rivals.features, found))
    return lessons


def fit(lessons: Sequence[Lesson]) -> Ranker:
    teaching = [(each.features, each.found) for each in lessons if each.found is not None and each.found.max() > 0.4]
    ranker = Ranker(_fit_ranking(teaching), np.zeros(0))
    winners = np.array([each.features.matrix[ranker.best(each.features)] for each in lessons])
    has_list = np.array([each.found is not None for each in lessons])
    is_clear = np.array([each.found is None or each.found[ranker.best(each.features)] > 0.4 for each in lessons])
    mean, scale = winners.mean(axis=0), winners.std(axis=0) + 0.1
    model = LogisticRegression(C=1 / DETECTION_PENALTY, class_weight={True: MISS_COST, False: 1}, max_iter=1000)
    model.fit(((winners - mean) / scale)[is_clear], has_list[is_clear])
    weights = model.coef_[0] / scale
    return Ranker(ranker.ranking, np.append(weights, model.intercept_[0] - weights @ mean))


def fit_by_fold(lessons: Sequence[Lesson]) -> list[Ranker]:
    return [fit([each for each in lessons if each.fold != fold]) for fold in range(FOLDS)]


def cross_validate(lessons: Sequence[Lesson]) -> dict[str, float]:
    """For each folder: the F1 of the records found, and the share of pages with no list that were left alone."""
    rankers, scores = fit_by_fold(lessons), defaultdict(list)
    for lesson in lessons:
        ranker, folder = rankers[lesson.fold], lesson.name.partition("/")[0]
        best = ranker.best(lesson.features)
        is_taken = ranker.is_main_list(lesson.features, best)
        if lesson.found is None:
            scores[f"{folder}.no_list"].append(float(not is_taken))
        else:
            scores[f"{folder}.found"].append(lesson.found[best] * is_taken)
    return {name: fmean(values) for name, values in sorted(scores.items())}


def _fit_ranking(pages: Sequence[tuple[Features, Floats]]) -> Floats:
    """Maximise the chance that a softmax over each page's candidates falls on a good one."""
    matrix = np.vstack([features.matrix for features, _ in pages])
    scale = matrix.std(axis=0) + 0.1
    matrix = (matrix - matrix.mean(axis=0)) / scale
    merit = np.concatenate([_merit(features, found) for features, found in pages])
    page = np.arange(len(pages)).repeat([len(found) for _, found in pages])
    firsts = where(arrays.changes(page))

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = matrix @ weights
        chance = np.exp(scores - np.maximum.reduceat(scores, firsts)[page])
        chance /= np.add.reduceat(chance, firsts)[page]
        expected = np.add.reduceat(chance * merit, firsts)
        slope = matrix.T @ (chance * (expected[page] - merit) / (expected[page] + LABEL_NOISE))
        penalty = RANKING_PENALTY * weights
        return float(penalty @ weights / 2 - np.log(expected + LABEL_NOISE).sum()), slope + penalty

    return np.asarray(minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x / scale)


def _merit(features: Features, found: Floats) -> Floats:
    """Near 1 only for the best candidates, and among those for the ones that hold whole records."""
    text = features["text_of_page"]
    return np.asarray((found / found.max()) ** 8 * np.minimum(text / text[found >= found.max() - 0.03].max(), 1))


def _score_candidates(rivals: Rivals, records: Sequence[Mapping[str, object]]) -> Floats:
    """The F1 of each candidate, where a row finds a record if it holds most of its words, weighted by rarity."""
    wanted = [
        _words(" ".join(str(value) for name, value in record.items() if value and not name.endswith("_url")))
        for record in records
    ]
    spread = Counter(word for words in wanted for word in words)
    column = {word: place for place, word in enumerate(spread)}

    def as_matrix(texts: Sequence[set[str]]) -> Floats:
        matrix = np.zeros((len(texts), len(column)))
        for row, words in zip(matrix, texts, strict=True):
            row[[column[word] for word in words if word in column]] = 1
        return matrix

    weights = as_matrix(wanted) / list(spread.values())
    weights = arrays.ratio(weights, weights.sum(axis=1, keepdims=True))
    tree, scores = rivals.signals.tree, []
    for number in range(len(rivals)):
        region = rivals.region(number)
        nodes, record = arrays.spans(region.start, region.stop)
        is_text = tree.is_text[nodes]
        rows = [_words(text) for text in tree.join(nodes[is_text], arrays.changes(record[is_text]))]
        scores.append(2 * _pairs(weights @ as_matrix(rows).T) / (len(rows) + len(records)))
    return np.array(scores)


def _pairs(held: Floats) -> int:
    """How many records have a row of their own. A row that also holds a record that has none does not count."""
    row_of: dict[int, int] = {}
    taken: set[int] = set()
    records, rows = np.nonzero(held >= FOUND_SHARE)
    for each in np.lexsort((np.abs(records - rows), -held[records, rows].round(6))):
        if records[each] not in row_of and rows[each] not in taken:
            row_of[records[each]] = rows[each]
            taken.add(rows[each])
    swallows = np.delete(held, list(row_of), axis=0).max(axis=0, initial=0) >= 0.95
    return sum(not swallows[row] for row in taken)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
