"""Fit the model that tells what a column means, to lists whose fields are labelled."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import Any

import numpy as np
from scipy import sparse

from unstencil import arrays
from unstencil.arrays import Array
from unstencil.columns.echoes import find_echoes
from unstencil.columns.excerpt import lift
from unstencil.columns.field import Field
from unstencil.columns.finishing import may_be_interface
from unstencil.columns.meaning.evidence import SOURCES, describe
from unstencil.columns.meaning.model import INTERFACE, MEANINGS, UNKNOWN, VERDICTS, Model, softmax
from unstencil.records.align import align
from unstencil.records.find.regions import Search, main_region
from unstencil.training.corpus import Example

FOLDS = 5
VIEWS = 3  # of each list: the whole, and some of its records, as a shorter page would have
FEWEST_IN_VIEW = 4
FEWEST_SITES = 2  # that have a fact, or it could only be learned by heart
STATED = 0.4  # of the lessons are drawn for `_with_stated_meanings`
AGREEING = 0.6  # of a field's cells equal those of its label

NETWORKS = 3  # trained apart and joined, which steadies the chances
HIDDEN_UNITS = 48
EPOCHS = 12
BATCH = 128
STEP = 0.01
DECAY = 0.05
FACT_DROPOUT = 0.25
UNIT_DROPOUT = 0.2
MARKUP_DROPOUT = 0.25  # of the fields lose all their class words, as on a site with generated classes

_ALIASES = {
    "author_reputation": "reputation",
    "author_rank": "author_role",
    "promotion": "discount",
    "sponsored": "badge",
    "monthly_payment": "unit_price",
    "installments": "unit_price",
    "experience_level": "experience",
}
_SORTS = ("sort:text", "sort:number", "sort:date")
_LOOK_ALIKE = (
    "author publisher category brand color seller company role job_type location venue subtitle language condition "
    "author_role author_location last_author".split(),
    "reviews comments views votes rooms bedrooms bathrooms id sku author_posts reputation".split(),
    "date last_date deadline author_joined".split(),
)
_STATEMENTS = (
    ("mark={}", "last mark={}"),
    ("class={}", "last class={}"),
    ("captioned", "caption={}", "whole caption={}"),
    ("beside={}", "whole caption={}"),
)
_STATES_A_MEANING = re.compile(
    r"[combl]:|(?:last |whole )?(?:outer class|class|mark|caption|beside|link|unit)[:=]|hint:|w:|before|after"
)
_NOT_A_LETTER = re.compile(r"[\W_]+")
_OF_MARKUP = re.compile(r"[com]:|(?:last )?(?:outer class|class|mark)[:=]|hint:")


@dataclass(frozen=True)
class Lesson:
    site: str
    fold: int
    facts: set[str]
    meanings: tuple[str, ...]  # any of these is right
    weight: float


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    return [lesson for example in examples if example.labels.get("records") for lesson in _lessons_of(example)]


def _lessons_of(example: Example) -> Iterator[Lesson]:
    region, chance = main_region(Search(example.page)), random.Random(example.name)
    for view in range(VIEWS if len(region) > FEWEST_IN_VIEW else bool(len(region))):
        size = chance.randint(FEWEST_IN_VIEW, min(len(region), 20)) if view else len(region)
        first = chance.randrange(len(region) - size + 1)
        fields = align(lift(example.page, region.start[first : first + size], region.stop[first : first + size]))
        echoes = find_echoes(fields)
        texts = [field for field in fields if field.is_text and not field.inner and field not in echoes]
        labels = _Labels(example.labels["records"], texts)
        for field, facts in zip(texts, describe(texts, [each for each in fields if not each.is_text]), strict=True):
            if meanings := labels.meanings_of(field):
                yield Lesson(example.site, example.fold(FOLDS), facts, meanings, (1 + 3 * field.filled) / 4)


def _plain(cell: Any) -> str:
    return _NOT_A_LETTER.sub("", (" ".join(map(str, cell)) if isinstance(cell, list) else str(cell or "")).casefold())


class _Labels:
    """A page's labelled records, paired with the rows that its fields have."""

    def __init__(self, records: Sequence[Mapping[str, Any]], fields: Sequence[Field]) -> None:
        holders = defaultdict(set)
        for number, record in enumerate(records):
            for cell in record.values():
                holders[_plain(cell)[:60]].add(number)
        votes: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
        for field in fields:
            for row, cell in field.cells.items():
                for number in (found := holders.get(_plain(cell)[:60], ()) if _plain(cell) else ()):
                    votes[row][number] += 1 / len(found)
        self._record = {
            row: records[max(each, key=each.__getitem__)] for row, each in votes.items() if max(each.values()) >= 1
        }

    def meanings_of(self, field: Field) -> tuple[str, ...]:
        """None where it is only a part of a labelled value, or its rows have no labels."""
        rows = [row for row in field.cells if row in self._record][:30]
        equal, partly = Counter[str](), Counter[str]()
        for row in rows:
            own = _plain(field.cells[row])
            for name, cell in self._record[row].items():
                if own and (label := _plain(cell)) and not name.partition("|")[0].endswith(("url", "image")):
                    items = map(_plain, cell) if isinstance(cell, list) else ()
                    equal[name] += _is_same(own, label) or own in items
                    partly[name] += len(own) > 3 and (own in label or (len(label) > 3 and label in own))
        if not rows or 2 * len(self._record) < field.rows:
            return ()
        names = [name for name, count in equal.items() if count >= max(AGREEING * len(rows), max(equal.values()))]
        if names:
            firsts = [_ALIASES.get(first := name.partition("|")[0], first) for name in names]
            others = [each for name in names for each in name.split("|")]
            return (
                tuple(filter(MEANINGS.__contains__, firsts))
                or tuple(filter(MEANINGS.__contains__, others))
                or (UNKNOWN,)
            )
        if may_be_interface(field) and (field.is_fixed or not any(partly.values())):
            return (INTERFACE,)
        return () if max(partly.values(), default=0) >= AGREEING * len(rows) else (UNKNOWN,)


def _is_same(own: str, label: str) -> bool:
    """But for a caption, a scale or a cut-off end."""
    short, long = sorted((own, label), key=len)
    if len(short) > 40 and (short[:30] in long or short[-30:] in long):
        return 2 * len(short) > len(long)
    rest = long.replace(short, "", 1)
    is_captioned = (
        len(rest) <= 20 and not any(map(str.isdigit, rest.replace("of5", ""))) and (own is long or short.isdigit())
    )
    return short in long and (not rest or is_captioned)


def _with_stated_meanings(lessons: Sequence[Lesson]) -> list[Lesson]:
    """A copy of some lessons in which the markup or a caption states another meaning that the values could have.

    Few labelled pages show that what a page states beats what its values look like.
    """
    chance, stated = random.Random(0), []
    for lesson in chance.sample(lessons, int(STATED * len(lessons))):
        group = next((each for each in _LOOK_ALIKE if lesson.meanings[0] in each), None)
        if lesson.meanings[0] == UNKNOWN:
            group = next((each for sort, each in zip(_SORTS, _LOOK_ALIKE, strict=True) if sort in lesson.facts), None)
        if group:
            meaning, facts = chance.choice(group), set(filterfalse(_STATES_A_MEANING.match, lesson.facts))
            facts.update(each.format(meaning) for each in chance.choice(_STATEMENTS))
            stated.append(replace(lesson, facts=facts, meanings=(meaning,)))
    return [*lessons, *stated]


def fit(lessons: Sequence[Lesson]) -> Model:
    lessons = _with_stated_meanings(lessons)
    sites = Counter(fact for fact, _ in {(fact, lesson.site) for lesson in lessons for fact in lesson.facts})
    facts = ["", *sorted({fact for fact, count in sites.items() if count >= FEWEST_SITES} | VERDICTS.keys())]
    blank = Model(arrays.objects(facts), *[np.zeros(0)] * 3)
    known = [blank.numbers(lesson.facts) for lesson in lessons]
    edges = arrays.totals_before(arrays.ints(map(len, known)))
    inputs = sparse.csr_array((np.ones(edges[-1], np.float32), np.concatenate(known), edges), (len(known), len(facts)))
    right = np.array([[meaning in lesson.meanings for meaning in MEANINGS] for lesson in lessons])
    weights = np.array([lesson.weight for lesson in lessons], dtype=np.float32)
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
    """One hidden layer, a direct path beside it, and a shared weight for each source of verdicts. Trained by Adam."""

    def __init__(self, facts: list[str], seed: int) -> None:
        self._chance = chance = np.random.default_rng(seed)
        shapes = (
            (len(facts), HIDDEN_UNITS),
            (HIDDEN_UNITS, len(MEANINGS)),
            (len(facts), len(MEANINGS)),
            (len(SOURCES),),
        )
        self._weights = [
            (chance.standard_normal(shape) * spread).astype(np.float32)
            for shape, spread in zip(shapes, (0.03, 0.1, 0, 0), strict=True)
        ]
        self._weights[3] += 1
        self._moments = [[np.zeros_like(each) for each in self._weights] for _ in range(2)]
        verdicts = [(number, *VERDICTS[fact]) for number, fact in enumerate(facts) if fact in VERDICTS]
        self._fact, self._source, self._meaning = np.array(verdicts).T
        self._is_markup = arrays.bools(map(_OF_MARKUP.match, facts))

    def fitted(self, inputs: Any, right: Array, weights: Array) -> tuple[Array, Array, Array]:
        steps = EPOCHS * -(-len(right) // BATCH)
        batches = (
            order[low : low + BATCH]
            for _ in range(EPOCHS)
            for order in [self._chance.permutation(len(right))]
            for low in range(0, len(right), BATCH)
        )
        for step, batch in enumerate(batches, 1):
            self._step(
                self._slopes(self._thinned(inputs[batch]), right[batch], weights[batch]),
                step,
                STEP * (1 - step / steps),
            )
        return self._weights[0], self._weights[1], self._direct()

    def _direct(self) -> Array:
        direct: Array = self._weights[2].copy()
        direct[self._fact, self._meaning] += self._weights[3][self._source]
        return direct

    def _thinned(self, inputs: Any) -> Any:
        is_bare = (self._chance.random(inputs.shape[0]) < MARKUP_DROPOUT).repeat(np.diff(inputs.indptr))
        kept = (self._chance.random(inputs.nnz) >= FACT_DROPOUT) & ~(is_bare & self._is_markup[inputs.indices])
        inputs.data = np.where(inputs.indices == 0, 1, kept / (1 - FACT_DROPOUT)).astype(np.float32)
        return inputs

    def _slopes(self, inputs: Any, right: Array, weights: Array) -> list[Array]:
        hidden = inputs @ self._weights[0]
        gate = ((hidden > 0) * (self._chance.random(hidden.shape) >= UNIT_DROPOUT) / (1 - UNIT_DROPOUT)).astype(
            np.float32
        )
        hidden *= gate
        chances = softmax(hidden @ self._weights[1] + inputs @ self._direct())
        wanted = (chances + 1e-9) * right
        error = ((chances - wanted / wanted.sum(axis=1, keepdims=True)) * weights[:, None]).astype(np.float32)
        direct = inputs.T @ error
        shared = arrays.sums(self._source, direct[self._fact, self._meaning], len(SOURCES))
        return [inputs.T @ (error @ self._weights[1].T * gate), hidden.T @ error, direct, shared]

    def _step(self, slopes: list[Array], step: int, size: float) -> None:
        for weight, slope, mean, square in zip(self._weights, slopes, *self._moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weight -= size * (mean / (np.sqrt(square / (1 - 0.99**step)) + 0.1) + DECAY * weight * (weight.ndim > 1))
