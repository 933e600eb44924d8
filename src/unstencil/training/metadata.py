"""Fit the weights of the evidence for a page's title, author and date."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

import numpy as np
from scipy.optimize import minimize

from unstencil import arrays
from unstencil.arrays import Floats
from unstencil.content.classifier import classify
from unstencil.content.metadata import KINDS, Metadata
from unstencil.content.metadata.candidates import ANY, DOUBT, Candidates, letters
from unstencil.errors import InputError
from unstencil.files import whole_file
from unstencil.page.embedded import Embedded
from unstencil.page.trimming import trimmed
from unstencil.training.corpus import Example

FOLDS = 10
PENALTY = 0.3
# A value is given once the odds on it reach these. Labels leave out much that is right, so the true chance is higher.
LEAST_ODDS = {"title": 0.1, "author": 0.6, "date": 0.3}

Weights = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Lesson:
    example: Example
    kind: str
    candidates: Candidates  # with all the evidence, also where a part of it settles the field
    in_use: Candidates

    def is_right(self, value: str | None) -> bool:
        if self.kind == "author":
            names, got = list(map(letters, self.example.labels["authors"])), letters(value or "")
            return all(name in got for name in names) and len(got) <= len("and".join(names))
        return letters(value or "") == letters(self.example.labels[self.kind])


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    lessons: list[Lesson] = []
    for example in examples:
        if kinds := [kind for kind in KINDS if example.labels.get("authors" if kind == "author" else kind)]:
            page = trimmed(example.page)
            read = partial(Metadata, page, Embedded(page), classify(page))
            thorough, usual = read(thorough=True), read()
            lessons += (Lesson(example, kind, thorough.candidates(kind), usual.candidates(kind)) for kind in kinds)
    if {lesson.kind for lesson in lessons if lesson.candidates.values} != set(KINDS):
        raise InputError('Training needs pages with "title", "authors" and "date" in gold.jsonl.')
    return lessons


def fit(lessons: Sequence[Lesson]) -> Weights:
    return {kind: _fit([each for each in lessons if each.kind == kind and each.candidates.values]) for kind in KINDS}


def cross_validate(lessons: Sequence[Lesson]) -> dict[str, float]:
    """For each field, the share of the labelled pages that are right, and the share that are left empty."""
    fitted = [fit([each for each in lessons if each.example.fold(FOLDS) != fold]) for fold in range(FOLDS)]
    values = [(each, each.in_use.best(fitted[each.example.fold(FOLDS)][each.kind])) for each in lessons]
    figures = {}
    for kind in KINDS:
        figures[kind] = fmean(each.is_right(value) for each, value in values if each.kind == kind)
        figures[f"{kind}.empty"] = fmean(value is None for each, value in values if each.kind == kind)
    return figures


def save(weights: Weights, path: str | os.PathLike[str]) -> None:
    with whole_file(path) as stream:
        stream.write(f"{json.dumps(weights, indent=1)}\n".encode())


def _fit(lessons: Sequence[Lesson]) -> dict[str, float]:
    """A softmax over each page's candidates and the empty value, which scores zero and is right where none is."""
    rows = [(page, each, key) for page, each in enumerate(lessons) for key in each.candidates.values]
    names = sorted({ANY, *(name for _, each, key in rows for name in each.candidates.evidence[key])})
    has = np.array([[name in each.candidates.evidence[key] for name in names] for _, each, key in rows], dtype=float)
    page = arrays.ints(page for page, _, _ in rows)
    is_right = arrays.bools(each.is_right(each.candidates.values[key]) for _, each, key in rows)
    is_empty = arrays.sums(page, is_right, len(lessons)) == 0

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(has.reshape(-1, len(names)) @ weights)
        total, right = (
            arrays.sums(page, odds, len(lessons)) + 1,
            arrays.sums(page, odds * is_right, len(lessons)) + is_empty,
        )
        slope = (odds / total[page] - odds * is_right / right[page]) @ has.reshape(-1, len(names))
        return np.log(total / right).sum() + PENALTY * weights @ weights, slope + 2 * PENALTY * weights

    signs = [(None, None) if name == ANY else (None, 0) if name.startswith(DOUBT) else (0, None) for name in names]
    weights = minimize(loss, np.zeros(len(names)), bounds=signs, jac=True, method="L-BFGS-B").x
    weights[names.index(ANY)] -= np.log(LEAST_ODDS[lessons[0].kind])
    return dict(zip(names, weights.round(2).tolist(), strict=True))
