"""What each labelled page teaches the record finder."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from zlib import crc32

import numpy as np

from unstencil.arrays import Array, Floats, ratio, where
from unstencil.page import Tree
from unstencil.records.find.features import Features
from unstencil.records.find.members import Membership
from unstencil.records.find.regions import Search, has_large_table
from unstencil.training.corpus import Example
from unstencil.training.finder import variants
from unstencil.training.finder.answers import FOUND_SHARE, SWALLOWED_SHARE, Answer
from unstencil.training.finder.variants import ListPage

FOLDS = 5
RIGHT = 0.85  # F1 from which a candidate shows where the labelled records lie
USABLE = 0.5  # and from which it teaches which elements belong to it
SHARPNESS = 8  # a candidate with nine tenths of the best F1 has under half its merit
VARIANT_WEIGHT = 0.12
MOST_TAUGHT = 3  # candidates of one page that teach membership
MOST_TYPICAL = 8  # of a candidate's typical records that are right, so many are taught

_WITHOUT_A_LIST = {"article", "documentation"}


@dataclass(frozen=True)
class Members:
    """Elements that may be records of one candidate."""

    features: Array
    is_record: Array
    weight: Floats


@dataclass(frozen=True)
class Lesson:
    """One page, or one variant of it."""

    name: str
    fold: int
    weight: float
    features: Features
    merit: Floats | None  # of each candidate, up to 1; None for a page with no main list
    members: list[Members] = field(default_factory=list)


def has_no_list(example: Example) -> bool:
    labels = example.labels
    return not labels["records"] if "records" in labels else labels.get("kind", "article") in _WITHOUT_A_LIST


def answer_of(example: Example) -> Answer:
    return Answer.of(example.page.tree, example.labels["records"], example.labels.get("optional", ()))


def lessons_of(example: Example) -> Iterator[Lesson]:
    page, labels = example.page, example.labels
    chance = np.random.default_rng(crc32(example.name.encode()))
    if not len(search := Search(page)):
        return
    if labels.get("records"):
        yield from _of_labelled_list(example, search, chance)
    elif has_no_list(example):
        yield from _of_page_without_list(example, search, chance)


def _of_page_without_list(example: Example, search: Search, chance: np.random.Generator) -> Iterator[Lesson]:
    if has_large_table(search):  # no example of a page with nothing to extract
        return
    yield Lesson(example.name, example.fold(FOLDS), 1, search.features, None)
    tree = example.page.tree
    plain = variants.only_text(tree) if chance.integers(3) == 0 else variants.without_hints(tree)
    for variant in (plain, variants.only_form(tree, chance)):
        if variant and len(search := Search(variants.page_with(variant, example.page))):
            yield Lesson(example.name, example.fold(FOLDS), 1, search.features, None)


def _of_labelled_list(example: Example, search: Search, chance: np.random.Generator) -> Iterator[Lesson]:
    answer = answer_of(example)
    lesson, found = _lesson(example, 1, search, answer, chance)
    yield lesson
    if found.max() < RIGHT or lesson.merit is None:
        return
    rows = search.typical_records(int(lesson.merit.argmax()))
    records = answer.pairs(rows)
    for variant in _variants(ListPage(example.page.tree, answer, rows[records >= 0], records[records >= 0]), chance):
        tree = variants.without_hints(variant.tree) if chance.integers(3) == 0 else variant.tree
        tree = variants.without_links(tree) if chance.integers(5) == 0 else tree
        if len(search := Search(variants.page_with(tree, example.page))):
            yield _lesson(example, VARIANT_WEIGHT, search, variant.answer, chance)[0]


def _variants(page: ListPage, chance: np.random.Generator) -> list[ListPage]:
    short = variants.shortened(page, chance)

    def either() -> ListPage:
        sized = variants.shortened(page, chance) if chance.integers(2) else page
        return variants.shallow(sized) if chance.integers(2) else sized

    return [
        variants.unwrapped(variants.shallow(variants.only_list(page) if chance.integers(2) else page), chance),
        variants.thinned(short, chance),
        variants.thinned(variants.restyled(variants.richer_first(either(), chance), chance), chance),
        variants.led(variants.restyled(variants.richer_first(either(), chance), chance)),
        variants.led(variants.restyled(variants.shallow(short), chance)),
        variants.introduced(either(), chance),
        variants.sectioned(page, chance),
        variants.distracted(variants.only_list(variants.shallow(short)), chance),
        variants.introduced(variants.only_list(short), chance) if chance.integers(2) else variants.only_list(either()),
    ]


def _lesson(
    example: Example, weight: float, search: Search, answer: Answer, chance: np.random.Generator
) -> tuple[Lesson, Floats]:
    tree = search.signals.tree
    lists = [search.typical_records(number) for number in range(len(search))]
    found = np.array([answer.found(rows) for rows in lists])
    # Of the candidates that find the records, the best hold all of each.
    text = np.array([(tree.text_before[rows.stop] - tree.text_before[rows.start]).mean() for rows in lists])
    wholeness = np.minimum(text / text[found >= found.max() - 0.03].max(), 1)
    merit = ratio(found, found.max()) ** SHARPNESS * wholeness * (found.max() >= USABLE)
    usable = where((found >= USABLE) & (wholeness > RIGHT) & (found.max() >= USABLE))
    taught = [int(merit.argmax()), *chance.permutation(usable[usable != merit.argmax()])][
        : min(MOST_TAUGHT, len(usable))
    ]
    members = [_members(tree, search.membership(number), answer, chance) for number in taught]
    return Lesson(example.name, example.fold(FOLDS), weight, search.features, merit, members), found


def _members(tree: Tree, membership: Membership, answer: Answer, chance: np.random.Generator) -> Members:
    """A typical record is right if it has a labelled one. Each that is left goes to the likeliest element with it."""
    ranges, is_typical = membership.ranges, membership.is_typical
    record_of = answer.pairs(membership.typical)
    is_record, weight = np.zeros(len(ranges), dtype=np.bool_), np.ones(len(ranges))
    is_record[is_typical] = record_of[membership.typical.start.searchsorted(ranges.start[is_typical])] >= 0
    others = where(~is_typical)
    held = answer.held(ranges[others])[:, np.setdiff1d(np.arange(len(answer)), record_of)]
    held[(held >= SWALLOWED_SHARE).sum(axis=1) > 1] = 0
    start = ranges.start[others]
    merit = (tree.classes[start] == tree.classes[ranges.start[0]]) * (tree.token[start] != 0) - 2.0 * tree.hidden[start]
    for shares in held.T:
        if len(holders := where(shares >= FOUND_SHARE)):
            best = others[holders[(merit[holders] + shares[holders]).argmax()]]
            is_record[best] = True
            # Its wrappers and copies are not wrong, but a part of it is.
            weight[others[holders]] = (start[holders] > ranges.start[best]) & (start[holders] < ranges.stop[best])
    weight[is_record] = 1
    weight[chance.permutation(where(is_record & is_typical))[MOST_TYPICAL:]] = 0
    # A page that is wrong or right a hundred times over is still one page.
    for kind in (is_typical & ~is_record, ~is_typical & is_record):
        weight[kind] = min(1, MOST_TYPICAL / 2 / max(kind.sum(), 1))
    used = weight > 0
    return Members(membership.features[used], is_record[used], weight[used])
