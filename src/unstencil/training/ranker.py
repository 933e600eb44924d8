"""Fit the record finder to pages whose records are labelled, and to articles, which have no main list."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from unstencil import arrays
from unstencil.errors import InputError
from unstencil.records.find.network import Network, Ranker
from unstencil.records.find.region import Ranges
from unstencil.records.find.regions import Search, main_region
from unstencil.training.corpus import Example
from unstencil.training.finder.lessons import FOLDS, Lesson, answer_of, has_no_list, lessons_of
from unstencil.training.finder.networks import Plan, choice_slope, fit_network, logistic_slope

RANKING = Plan(members=5, units=24, steps=600, batch=32, decay=0.06, dropout=0.15)
DETECTION = Plan(members=6, units=24, steps=1200, batch=128, decay=0.001, dropout=0.4)
MEMBERSHIP = Plan(members=3, units=32, steps=2500, batch=512, decay=0.0003, dropout=0.05)
LABEL_NOISE = 0.01
MISS_COST = 20.0  # to overlook a list is worse than to offer one that was not wanted
LEANING = 1.2  # log odds towards a list: unseen lists score lower than those that were learned
GOOD = 0.4  # merit from which a candidate stands for its page's list


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    """A page whose records were labelled is not taught again as a page without a list."""
    lessons: list[Lesson] = []
    seen = set()
    for example in examples:
        if (identity := example.labels.get("url") or example.name) not in seen or "records" in example.labels:
            seen.add(identity)
            lessons += lessons_of(example)
    with_list = {each.fold for each in lessons if each.members}
    if min(len(with_list), len({each.fold for each in lessons if each.merit is None})) < 2:
        raise InputError('Training needs pages with "records" and pages without a list, each from several sites.')
    return lessons


def fit(lessons: Sequence[Lesson]) -> Ranker:
    ranking = fit_ranking(lessons)
    return Ranker(ranking, fit_detection(lessons, ranking), fit_membership(lessons))


def fit_ranking(lessons: Sequence[Lesson]) -> Network:
    taught = [(each, each.merit) for each in lessons if each.merit is not None and each.merit.any()]
    sizes = arrays.ints(len(merit) for _, merit in taught)
    weights = np.repeat([each.weight for each, _ in taught], sizes)
    slope = choice_slope(np.concatenate([merit for _, merit in taught]), weights, LABEL_NOISE)
    return fit_network(np.vstack([each.features.matrix for each, _ in taught]), sizes, slope, RANKING)


def fit_detection(lessons: Sequence[Lesson], ranking: Network) -> Network:
    """It learns from each page's winner: the best of the right candidates, or of all where there is no list."""
    winners, has_list, weights = [], [], []
    for lesson in lessons:
        scores = ranking.scores(lesson.features.matrix)
        if lesson.merit is not None:
            scores[lesson.merit < GOOD] = -np.inf
        if np.isfinite(scores.max()):
            winners.append(lesson.features.with_page(int(scores.argmax())))
            has_list.append(lesson.merit is not None)
            weights.append(lesson.weight * (MISS_COST if has_list[-1] else 1))
    slope = logistic_slope(np.array(has_list), np.array(weights), LABEL_NOISE)
    network = fit_network(np.array(winners), np.ones(len(winners), dtype=np.int64), slope, DETECTION)
    network.output[-1] += LEANING
    return network


def fit_membership(lessons: Sequence[Lesson]) -> Network:
    taught = [each for lesson in lessons for each in lesson.members]
    labels = np.concatenate([each.is_record for each in taught])
    slope = logistic_slope(labels, np.concatenate([each.weight for each in taught]), LABEL_NOISE)
    features = np.vstack([each.features for each in taught])
    return fit_network(features, np.ones(len(labels), dtype=np.int64), slope, MEMBERSHIP)


def fit_by_fold(lessons: Sequence[Lesson]) -> list[Ranker]:
    return [fit([each for each in lessons if each.fold != fold]) for fold in range(FOLDS)]


def cross_validate(lessons: Sequence[Lesson], examples: Iterable[Example]) -> dict[str, float]:
    """For each folder: the F1 of the records found, and the share of pages with no list that were left alone."""
    rankers, scores = fit_by_fold(lessons), defaultdict(list)
    for example in examples:
        folder = example.name.partition("/")[0]
        region = main_region(Search(example.page, ranker=rankers[example.fold(FOLDS)]))
        if example.labels.get("records"):
            scores[f"{folder}.found"].append(answer_of(example).found(Ranges(region.start, region.stop)))
        elif has_no_list(example):
            scores[f"{folder}.no_list"].append(float(not len(region)))
    return {name: fmean(values) for name, values in sorted(scores.items())}
