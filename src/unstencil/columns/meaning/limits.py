"""What a meaning needs of its values and of the other columns, however likely the model finds it."""

import re
from collections.abc import Iterator, Mapping

from unstencil.arrays import Floats
from unstencil.columns.captions import is_lead_in
from unstencil.columns.field import Field
from unstencil.columns.meaning.model import INTERFACE, MEANINGS, UNKNOWN, moved
from unstencil.columns.meaning.statements import stated_meaning
from unstencil.columns.sorts import DATE, MONEY, NUMBER
from unstencil.language import Type
from unstencil.language.amounts import unit_kind
from unstencil.language.numbers import read_numbers
from unstencil.language.phrases import captions, contents

HIGHEST_SCORE = 100
MOST_WORDS_IN_A_CODE = 3
MOST_CATEGORIES = 2  # of a record, on average
USUAL = 0.9  # of the rows
PRESENT = 0.5  # the chance from which a list is taken to have a meaning

_COUNTS = ("reviews", "comments", "views", "votes")
_PROSE = ("text", "description", "signature")
_OF_AN_OFFER = ("area", "rooms", "bedrooms", "mileage")
_OF_NO_POST = (*_OF_AN_OFFER, "price", "salary", "company", "job_type", "venue")
_LATEST = (("author", "last_author"), ("date", "last_date"))
_DIGIT = re.compile(r"\d")
_SCORE = re.compile(r"\d[.,]\d\d?")


def within_limits(chances: Mapping[Field, Floats]) -> dict[Field, Floats]:
    """The chances, with that of each impossible meaning passed on to the one that it stands for."""
    likeliest = {field: MEANINGS[own.argmax()] for field, own in chances.items()}
    present = {meaning for field, meaning in likeliest.items() if chances[field].max() >= PRESENT}
    latest = _of_the_latest_post(likeliest, present)
    mistaken = list(_by_the_list(present | {"last_author"} if latest else present))
    limited = dict(chances)
    for field in chances:
        stated = stated_meaning(field)
        by_the_list = (
            pair for pair in (*mistaken, *_LATEST * (field in latest)) if pair[0] != stated or stated == "text"
        )
        for meaning, other in (*by_the_list, *_by_the_values(field, likeliest[field])):
            limited[field] = moved(limited[field], meaning, other)
    return limited


def _of_the_latest_post(likeliest: Mapping[Field, str], present: set[str]) -> set[Field]:
    """In a list of threads, the second name and the date beside it are those of the last reply."""
    headed = {
        field for field in likeliest if field.has_header and "last_author" in captions().within(str(field.heading))
    }
    authors = [
        each for each, meaning in likeliest.items() if meaning in {"author", "last_author"} and each.filled > 0.5
    ]
    if headed or len(authors) != 2 or not {"title", "comments"} <= present or not authors[1].links[0]:
        return headed
    first, last = authors
    dates = (field for field, meaning in likeliest.items() if meaning == "date")
    return {last, *(each for each in dates if abs(each.position - last.position) < abs(each.position - first.position))}


def _by_the_list(present: set[str]) -> Iterator[tuple[str, str]]:
    if "author" not in present:
        yield "author_location", "location"
    if present.isdisjoint({"date", "last_author"}):
        yield "last_date", "date"
    if not present.isdisjoint(_OF_AN_OFFER):
        yield from (("company", "seller"), ("author", "seller"))
    if "condition" in present:
        yield "author", "seller"
    if not present.isdisjoint({"job_type", "experience"}):
        yield from (("price", "salary"), ("fuel", "work_mode"))
    if not present.isdisjoint(_OF_NO_POST):
        yield "text", "description"
    if present.isdisjoint({"year", "fuel", "transmission", "mileage"}):
        yield "mileage", UNKNOWN
    if "price" in present and present.isdisjoint(_OF_AN_OFFER):
        yield "id", "sku"


def _by_the_values(field: Field, likeliest: str) -> Iterator[tuple[str, str]]:
    if field.is_fixed and not field.caption:  # a caption that has lost its value is not that value
        text = field.texts[0]
        named = ("author", "last_author") if is_lead_in(text) else captions().of_phrase(text)
        yield from ((meaning, INTERFACE) for meaning in named if meaning in MEANINGS and meaning != "badge")
        if field.filled > USUAL and likeliest == "badge" and "action" in contents().within(text):
            yield "badge", INTERFACE
    if likeliest == "category" and len(field.values) > MOST_CATEGORIES * len(field.cells) and not field.caption:
        yield "category", "tags"
    if _is_ruled_out(field, likeliest):
        yield likeliest, UNKNOWN


def _is_ruled_out(field: Field, meaning: str) -> bool:
    if meaning in _PROSE:
        return field.sort in {DATE, MONEY, NUMBER}
    if meaning in _COUNTS:
        return any(map(_SCORE.fullmatch, field.sample)) or not (field.is_fixed or _DIGIT.search("".join(field.sample)))
    if meaning == "date":
        return field.sort == MONEY or unit_kind(field.sample[0]) in {"mass", "volume", "area"}
    if meaning == "sku":
        return min(len(text.split()) for text in field.sample) > MOST_WORDS_IN_A_CODE
    if meaning in {"rating", "rank"} and field.type in {Type.INTEGER, Type.DECIMAL} and not field.is_list:
        numbers = [number for number in read_numbers(field.sample) if number is not None]
        is_in_order = sorted(numbers) in (numbers, numbers[::-1])
        return not is_in_order if meaning == "rank" else max(numbers, default=0) > HIGHEST_SCORE
    return False
