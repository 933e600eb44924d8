"""More lessons from the labelled ones, so that the model learns what markup and values each say alone."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse

from unstencil.columns.meaning.model import NAMELESS, SLIGHT, UNKNOWN
from unstencil.columns.values import grouped
from unstencil.training.names.lessons import Lesson

STATED = 0.15  # of the lessons are drawn for `_with_stated_meanings`
CROSSED_WEIGHT = 0.5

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
    r"[cmb]:|(?:last |whole )?(?:outer class|class|mark|caption|beside|link|unit)[:=]|hint:|w:"
)
_OF_VALUES = re.compile(
    r"(?:all )?(?:opens|closes|has|shape|names|words?|w|whole|unit|lead-in|digits|measures|says|length|size|ends|lines"
    r"|type|sort|magnitude|list|cell size)[:=]|counts up|rises|falls|wanders"
)
_OF_MARKUP = re.compile(
    r"[cmb]:|(?:last |whole )?(?:outer class|class|mark|caption|beside|link)[:=]|hint:|(?:outer )?tag:|links?[: ]"
    r"|captioned|struck|in heading|control"
)


def variants_of(lessons: Sequence[Lesson]) -> list[Lesson]:
    chance = random.Random(0)
    return [
        *_crossed(lessons, _OF_VALUES, chance),
        *_crossed([each for each in lessons if each.fold is not None], _OF_MARKUP, chance),
        *_with_stated_meanings(lessons, chance),
    ]


def _crossed(lessons: Sequence[Lesson], kind: re.Pattern[str], chance: random.Random) -> Iterator[Lesson]:
    """Each real lesson with one kind of its facts taken from another of the same meaning."""
    of_kind = set(filter(kind.match, set().union(*(each.facts for each in lessons))))
    named = (each for each in lessons if each.meanings[0] not in NAMELESS and "fixed" not in each.facts)
    for alike in grouped(named, lambda each: each.meanings[0]).values():
        for lesson in (each for each in alike if each.fold is not None):
            facts = lesson.facts - of_kind | chance.choice(alike).facts & of_kind
            yield replace(lesson, facts=facts, weight=CROSSED_WEIGHT * lesson.weight)


def _with_stated_meanings(lessons: Sequence[Lesson], chance: random.Random) -> Iterator[Lesson]:
    """Some lessons in which the markup or a caption states another meaning that the values could have.

    Few labelled pages show that what a page states beats what its values look like.
    """
    for lesson in chance.sample(lessons, int(STATED * len(lessons))):
        group = next((each for each in _LOOK_ALIKE if lesson.meanings[0] in each), None)
        if lesson.meanings[0] in {UNKNOWN, SLIGHT}:
            group = next((each for sort, each in zip(_SORTS, _LOOK_ALIKE, strict=True) if sort in lesson.facts), None)
        if group:
            meaning, facts = chance.choice(group), set(filterfalse(_STATES_A_MEANING.match, lesson.facts))
            facts.update(each.format(meaning) for each in chance.choice(_STATEMENTS))
            yield replace(lesson, facts=facts, meanings=(meaning,))
