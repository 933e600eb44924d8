"""What a meaning needs of its values and of the other columns, however likely the model finds it."""

import re
from collections.abc import Iterator, Mapping

from unstencil.arrays import Floats
from unstencil.columns.captions import is_lead_in
from unstencil.columns.field import Field
from unstencil.columns.meaning.model import INTERFACE, MEANINGS, UNKNOWN
from unstencil.columns.meaning.statements import stated_meaning
from unstencil.columns.sorts import DATE, MONEY, NUMBER
from unstencil.language import Type
from unstencil.language.numbers import read_numbers
from unstencil.language.phrases import captions

HIGHEST_SCORE = 100
MOST_WORDS_IN_A_CODE = 3
PRESENT = 0.5  # the chance from which a list is taken to have a meaning

_COUNTS = ("reviews", "comments", "views", "votes")
_PROSE = ("text", "description", "signature")
_OF_AN_OFFER = ("area", "rooms", "bedrooms", "mileage")
_SCORE = re.compile(r"\d[.,]\d\d?")


def within_limits(chances: Mapping[Field, Floats]) -> dict[Field, Floats]:
    """The chances, with that of each impossible meaning passed on to the one that it stands for."""
    present = {MEANINGS[own.argmax()] for own in chances.values() if own.max() >= PRESENT}
    mistaken = list(_by_the_list(present))
    limited = {field: own.copy() for field, own in chances.items()}
    for field, own in limited.items():
        stated = stated_meaning(field)
        by_the_list = (pair for pair in mistaken if pair[0] != stated)
        for meaning, other in (*by_the_list, *_by_the_values(field, MEANINGS[own.argmax()])):
            own[MEANINGS.index(other)] += own[MEANINGS.index(meaning)]
            own[MEANINGS.index(meaning)] = 0
    return limited


def _by_the_list(present: set[str]) -> Iterator[tuple[str, str]]:
    if "author" not in present:
        yield "author_location", "location"
    if not present.isdisjoint(_OF_AN_OFFER):
        yield from (("company", "seller"), ("author", "seller"))


def _by_the_values(field: Field, likeliest: str) -> Iterator[tuple[str, str]]:
    if field.is_fixed and not field.caption:  # a caption that has lost its value is not that value
        text = field.texts[0]
        named = ("author", "last_author") if is_lead_in(text) else captions().of_phrase(text)
        yield from ((meaning, INTERFACE) for meaning in named if meaning in MEANINGS and meaning != "badge")
    if _is_ruled_out(field, likeliest):
        yield likeliest, UNKNOWN


def _is_ruled_out(field: Field, meaning: str) -> bool:
    if meaning in _PROSE:
        return field.sort in {DATE, MONEY, NUMBER}
    if meaning in _COUNTS:
        return any(map(_SCORE.fullmatch, field.sample))
    if meaning == "sku":
        return min(len(text.split()) for text in field.sample) > MOST_WORDS_IN_A_CODE
    if meaning in {"rating", "rank"} and field.type in {Type.INTEGER, Type.DECIMAL} and not field.is_list:
        numbers = [number for number in read_numbers(field.sample) if number is not None]
        is_in_order = sorted(numbers) in (numbers, numbers[::-1])
        return not is_in_order if meaning == "rank" else max(numbers, default=0) > HIGHEST_SCORE
    return False
