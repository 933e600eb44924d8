"""Train the ranker that picks a page's item values: a softmax over each field's candidates, with "none" among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from unstencil import arrays
from unstencil.arrays import Floats
from unstencil.items.candidates import Candidate, Evidence
from unstencil.items.keys import key_of, number_in
from unstencil.items.ranking import SHARED, Ranker
from unstencil.items.stated import Stated
from unstencil.items.view import View
from unstencil.items.vocabulary import FIELDS, ItemKind
from unstencil.training.corpus import Example

FOLDS = 5
PAGES_OF_SITE = 4
PAGES_WITHOUT_ITEM = 150
SHARED_PENALTY = 0.5
OWN_PENALTY = 1.0
LEAST_WEIGHT = 0.005  # a smaller one is not worth keeping
UNFOUND = 0.3  # the weight of a lesson whose label is among no candidates
STALE = 1.17  # times the real number

# Weights are drawn towards these, and not towards zero. They say what a hundred pages are too few to show.
PRIOR = {
    (SHARED, "schema alone"): 2.5,
    (SHARED, "script alone"): 3.0,
    (SHARED, "head alone"): 1.0,
    ("kind", f"is {ItemKind.EVENT}"): 3.0,
    ("kind", f"is {ItemKind.RECIPE}"): 3.0,
    (SHARED, "aside"): -1.0,
    (SHARED, "caption fits"): 1.0,
    (SHARED, "words fit"): 1.0,
    (SHARED, "hidden"): -1.0,
    (SHARED, "is a fragment"): -1.0,
    (SHARED, "is an action"): -1.0,
    (SHARED, "kind is stated"): 3.0,
    (SHARED, "names a place"): 2.0,
    (SHARED, "has postcode"): 2.0,
    ("price", "struck"): -3.0,
    ("old_price", "struck"): 2.0,
    ("old_price", "crossed out"): 2.0,
    ("salary", "sentence fits"): 4.0,
    ("salary", "found as range"): 1.5,
    ("rating", "in FORM"): -2.0,
    **{("rating", f"block over {size}"): -1.0 for size in (1500, 5000)},
    **{
        (field, f"{where} says {meaning}"): -1.5
        for field in ("price", "old_price")
        for where in ("before", "after")
        for meaning in ("shipping", "instalment", "discount", "net", "unit_price")
    },
    **{("price", f"{where} says old_price"): -1.5 for where in ("before", "class")},
}

_OTHER_NAMES = {
    "name": "title",
    "model": "title",
    "manufacturer": "brand",
    "address": "location",
    "date_posted": "date",
}
_KNOWN = {"title", *(field for fields in FIELDS.values() for field in fields)}
_STALE = ("price", "rating", "reviews")
_SELF_LABELLED = ("title", "price", "brand", "sku", "rating", "reviews", "availability")


class Variant(Enum):
    """Most labelled pages state their values, so each is also taught without them, and with wrong ones."""

    AS_IT_IS = auto()
    SHOWN_ONLY = auto()
    STALE = auto()


@dataclass(frozen=True)
class Lesson:
    name: str
    fold: int
    field: str
    variant: Variant
    candidates: list[Candidate]
    accepted: frozenset[str]  # keys; empty where the page has no such value
    is_scored: bool  # whether a person or a model labelled it, and not the page's own data


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    """The other fields are judged by where they stand to the title, so a ranker of titles comes first."""
    pages = [(each, View(each.page)) for each in _spread(examples) if each.page.tree.text_within[0]]
    titles = fit([lesson for page in pages for lesson in _lessons(*page, None)])
    return [lesson for page in pages for lesson in _lessons(*page, titles)]


def fit(lessons: Sequence[Lesson]) -> Ranker:
    column: defaultdict[tuple[str, str], int] = defaultdict(lambda: len(column))
    prior = {column[key]: weight for key, weight in PRIOR.items()}
    rows = [
        [column[owner, name] for name in each.features for owner in (SHARED, lesson.field)]
        for lesson in lessons
        for each in lesson.candidates
    ]
    edges = arrays.totals_before(arrays.ints(map(len, rows)))
    matrix = csr_matrix((np.ones(edges[-1]), np.concatenate(rows), edges), (len(rows), len(column)))
    sizes = arrays.ints(len(lesson.candidates) for lesson in lessons)
    starts, group = arrays.totals_before(sizes)[:-1], np.arange(len(lessons)).repeat(sizes)
    targets = list(map(_target, lessons))
    is_right = arrays.bools(right for rights, _ in targets for right in rights)
    importance = np.array([weight for _, weight in targets])
    penalty = np.array([SHARED_PENALTY if owner == SHARED else OWN_PENALTY for owner, _ in column])
    centre = np.array([prior.get(number, 0.0) for number in range(len(column))])

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = matrix @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[group]) + 1e-30
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_right, starts)
        slope = matrix.T @ (importance[group] * odds * (1 / total[group] - is_right / right[group]))
        pull = penalty * (weights - centre)
        return float(importance @ np.log(total / right) + pull @ (weights - centre) / 2), slope + pull

    found: defaultdict[str, dict[str, float]] = defaultdict(dict)
    fitted = minimize(loss, centre, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    for (owner, name), weight in zip(column, fitted.tolist(), strict=True):
        if abs(weight) >= LEAST_WEIGHT:
            found[owner][name] = round(weight, 3)
    return Ranker(dict(found))


def held_out(lessons: Sequence[Lesson]) -> Iterator[tuple[Lesson, Candidate]]:
    """Each scored lesson, with the choice of a ranker that has not seen its site."""
    for fold in range(FOLDS):
        ranker = fit([each for each in lessons if each.fold != fold] or lessons)
        scored = (each for each in lessons if each.fold == fold and each.is_scored)
        yield from ((each, ranker.choose(each.field, each.candidates)) for each in scored)


def cross_validate(lessons: Sequence[Lesson]) -> dict[str, float]:
    """F1 by field, in which an invented value counts as wrong."""
    right, given = Counter[str](), Counter[str]()
    for lesson, chosen in held_out(lessons):
        variant = lesson.variant.name.lower()
        for name in (f"{variant}.{lesson.field}", *[f"{variant}.all"] * (lesson.field != "kind")):
            right[name] += 2 * (chosen.key in lesson.accepted)
            given[name] += bool(chosen.key) + bool(lesson.accepted)
    return {name: right[name] / given[name] for name in sorted(given) if given[name]}


def _target(lesson: Lesson) -> tuple[list[bool], float]:
    right = [each.key in lesson.accepted for each in lesson.candidates]
    if any(right):
        return right, 1.0
    if all(each.key for each in lesson.candidates):  # nothing is right, so nothing is learned
        return [True] * len(right), 0.0
    return [not each.key for each in lesson.candidates], UNFOUND if lesson.accepted else 1.0


def _spread(examples: Iterable[Example]) -> Iterator[Example]:
    """A few pages of each site, so that none decides the weights."""
    taken, without_item = Counter[str](), 0
    for example in examples:
        is_bare = not example.labels.get("fields") and _kind(example) != ItemKind.PRODUCT
        site = example.labels.get("template") or example.site
        if is_bare and (taken[site] or not _kind(example) or without_item == PAGES_WITHOUT_ITEM):
            continue
        taken[site], without_item = taken[site] + 1, without_item + is_bare
        yield from [example] * (taken[site] <= PAGES_OF_SITE)


def _kind(example: Example) -> ItemKind | None:
    stated, fields = example.labels.get("kind"), example.labels.get("fields") or {}
    if stated:
        return next((kind for kind in ItemKind if kind == stated), ItemKind.OTHER)
    return ItemKind.JOB if "company" in fields else ItemKind.PRODUCT if "price" in fields else None


def _lessons(example: Example, view: View, titles: Ranker | None) -> Iterator[Lesson]:
    """Where a field has no label, what the page states stands in for one, and is then hidden from the ranker."""
    written = {_OTHER_NAMES.get(field, field): values for field, values in (example.labels.get("fields") or {}).items()}
    kind, stated = _kind(example), Stated(example.page)
    if kind == ItemKind.OTHER and stated.kinds:
        return
    free = {
        field: values
        for field in _SELF_LABELLED
        if (values := [each.text for each in stated.values[field] if each.source == "schema"])
    }
    for variant in Variant if stated.kinds else [Variant.AS_IT_IS]:
        labels = written if variant == Variant.AS_IT_IS else free | written
        for field, candidates, accepted in _questions(Evidence(view, _altered(example, variant)), labels, kind, titles):
            is_shown = (
                not accepted or field == "kind" or any(each.mention and each.key in accepted for each in candidates)
            )
            is_taught = {
                Variant.AS_IT_IS: True,
                Variant.SHOWN_ONLY: is_shown,
                Variant.STALE: is_shown and field in _STALE,
            }
            if is_taught[variant]:
                is_scored = field in written or field == "kind"
                yield Lesson(example.name, example.fold(FOLDS), field, variant, candidates, accepted, is_scored)


def _altered(example: Example, variant: Variant) -> Stated:
    stated = Stated(example.page)
    if variant == Variant.SHOWN_ONLY:
        stated.forget()
    for field in _STALE if variant == Variant.STALE else ():
        stale = (each._replace(text=f"{(number_in(each.text) or 1) / STALE:.2f}") for each in stated.values[field])
        stated.values[field] = list(stale)
    return stated


def _questions(
    evidence: Evidence, labels: dict[str, list[str]], kind: ItemKind | None, titles: Ranker | None
) -> Iterator[tuple[str, list[Candidate], frozenset[str]]]:
    accepted = {field: frozenset(filter(None, (key_of(field, each) for each in labels[field]))) for field in labels}
    candidates = evidence.of("title")
    if "title" in accepted:
        yield "title", candidates, accepted["title"]
    if titles is None:
        return
    evidence.settle("title", titles.choose("title", candidates))
    if kind:
        yield "kind", evidence.kinds(), frozenset([kind])
    for field in sorted(accepted.keys() & _KNOWN - {"title"}, key=lambda field: (field != "price", field)):
        yield field, (candidates := evidence.of(field)), accepted[field]
        if right := [each for each in candidates if each.key in accepted[field]]:
            evidence.settle(field, right[0])
