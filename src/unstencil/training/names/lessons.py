"""Fields with their meanings, from lists whose records are labelled, and from lists whose columns are."""

import json
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

from unstencil.arrays import Ints
from unstencil.columns.echoes import find_echoes
from unstencil.columns.excerpt import lift
from unstencil.columns.field import Field
from unstencil.columns.meaning.evidence import describe
from unstencil.columns.meaning.model import SLIGHT, UNKNOWN
from unstencil.page.cutout import select
from unstencil.records.align import align
from unstencil.records.find.regions import Search, main_region
from unstencil.training.corpus import Example, read_examples
from unstencil.training.names.made_up import made_up_lists
from unstencil.training.names.records import LabelledRecords
from unstencil.wrappers.reading import extents

FOLDS = 5
VIEWS = 3  # of each list: the whole, and some of its records, as a shorter page would have
FEWEST_IN_VIEW = 4
MOST_IN_VIEW = 20
MOST_LABELLED = 40  # records of a list whose columns are labelled
MADE_UP_WEIGHT = 1.5  # such a list has one view

Judge: TypeAlias = Callable[[Sequence[Field]], Callable[[Field], tuple[str, ...]]]


@dataclass(frozen=True)
class Lesson:
    site: str
    fold: int | None  # None for a made-up list, which is never scored
    facts: set[str]
    meanings: tuple[str, ...]  # any of these is right
    weight: float


def lessons_from(examples: Iterable[Example]) -> list[Lesson]:
    lessons: list[Lesson] = []
    for example in examples:
        if example.labels.get("records") and len(region := main_region(Search(example.page))):
            lessons += _lessons(example, region.start, region.stop, partial(_by_records, example.labels))
    return lessons


def further_lessons(labels: Path, corpus: Path) -> list[Lesson]:
    """From the project's own labels: `columns.jsonl` for pages of the corpus, and `made-up-lists.txt`."""
    examples = cache(lambda folder: {each.name.rpartition("/")[2]: each for each in read_examples(corpus / folder)})
    lessons: list[Lesson] = []
    for line in map(json.loads, (labels / "columns.jsonl").read_text(encoding="utf-8").splitlines()):
        folder, _, name = line["page"].rpartition("/")
        example = examples(folder)[name]
        start = select(example.page, line["record"])[:MOST_LABELLED]
        stop = extents(example.page.tree, start, line["siblings"])
        lessons += _lessons(example, start, stop, partial(_by_values, line["columns"]), views=2)
    for example in made_up_lists(labels / "made-up-lists.txt"):
        start, judge = select(example.page, "li"), partial(_by_records, example.labels)
        for lesson in _lessons(example, start, example.page.tree.end[start], judge, views=1):
            lessons.append(Lesson(lesson.site, None, lesson.facts, lesson.meanings, MADE_UP_WEIGHT * lesson.weight))
    return lessons


def fingerprint(text: str) -> str:
    """Labels hold these in place of a page's words."""
    return f"{crc32(' '.join(text.split()).encode()):08x}"


def _by_records(labels: dict[str, Any], fields: Sequence[Field]) -> Callable[[Field], tuple[str, ...]]:
    return LabelledRecords(labels["records"], labels.get("optional", ()), fields).meanings_of


def _by_values(columns: list[list[str]], _: Sequence[Field]) -> Callable[[Field], tuple[str, ...]]:
    """A labelled column is its meaning and the fingerprints of a few of its values."""

    def meanings_of(field: Field) -> tuple[str, ...]:
        own = set(map(fingerprint, field.texts))
        shares = [(len(own.intersection(values)) / len(values), meaning) for meaning, *values in columns]
        best = max(shares, default=(0, ""))[0]
        meanings = {meaning for share, meaning in shares if share == best > 0}
        return (UNKNOWN, SLIGHT) if meanings == {UNKNOWN} else tuple(meanings) if len(meanings) == 1 else ()

    return meanings_of


def _lessons(example: Example, start: Ints, stop: Ints, judge: Judge, views: int = VIEWS) -> Iterator[Lesson]:
    chance = random.Random(example.name)
    for view in range(views if len(start) > FEWEST_IN_VIEW else bool(len(start))):
        size = chance.randint(FEWEST_IN_VIEW, min(len(start), MOST_IN_VIEW)) if view else len(start)
        first = chance.randrange(len(start) - size + 1)
        fields = align(lift(example.page, start[first : first + size], stop[first : first + size]))
        echoes = find_echoes(fields)
        texts = [field for field in fields if field.is_text and not field.inner and field not in echoes]
        meanings_of = judge(texts)
        for field, facts in zip(texts, describe(texts, [each for each in fields if not each.is_text]), strict=True):
            if meanings := meanings_of(field):
                yield Lesson(example.site, example.fold(FOLDS), facts, meanings, (1 + 3 * field.filled) / 4)
