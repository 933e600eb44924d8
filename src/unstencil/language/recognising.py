"""Tell the type of a text, and of a column of texts."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from unstencil.language.amounts import MONEY, PERCENT, amounts_of_shape, rating_in
from unstencil.language.dates import CALENDAR, find_dates
from unstencil.language.lexicon import any_of
from unstencil.language.shapes import shape_of
from unstencil.language.types import DATES, NUMBERS, Type
from unstencil.language.words import dates as words

LONGEST_TYPED = 48
LONGEST_AGE_IN_WORDS = 20
MOST_LETTERS = 28  # more than `Wednesday, September 30 at pm GMT` has make a sentence
LONGEST_LEAD_IN = 16  # as in `Posted 3 days ago`

_DIGIT = re.compile(r"\d")
_INTEGER = re.compile(r"\d+|\d{1,3}(?:[,\s٬'’]\d{3})+")
_DECIMAL = re.compile(r"[\d,\s٬'’]*[.٫]\d+|[\d.\s]+,\d+|\d{1,3}(?:\.\d{3})+|[\d,]+,\d{3}")
_COUNT_IN_WORDS = re.compile(rf"\b(?:{any_of(words.ONE)}) ", re.IGNORECASE)
_TYPE_OF_KIND = {MONEY: Type.PRICE, PERCENT: Type.PERCENT}


def type_of(text: str) -> Type:
    """The type of the whole text. A text that only holds a price or a date among other words is `TEXT`."""
    if len(text) > LONGEST_TYPED:
        return Type.TEXT
    if not _DIGIT.search(text):
        return _type_of_words(text) if len(text) <= LONGEST_AGE_IN_WORDS else Type.TEXT
    if rating_in(text):
        return Type.RATING
    return _type_of_shape(shape_of(text))


def common_type(texts: Sequence[str]) -> Type:
    """The type that most of the texts have, where related types count together."""
    types = {text: type_of(text) for text in set(texts)}
    if len(distinct := set(types.values())) == 1:
        return distinct.pop()
    counts = Counter(map(types.__getitem__, texts))
    for family, widest in ((NUMBERS, Type.DECIMAL), (DATES, Type.DATETIME)):
        if len(present := family & counts.keys()) > 1:
            counts[widest] = sum(counts.pop(member) for member in present)
    return max(counts, key=counts.__getitem__, default=Type.TEXT)


@lru_cache(maxsize=4096)
def _type_of_words(text: str) -> Type:
    is_age = "today" in CALENDAR.meanings(text) or (_COUNT_IN_WORDS.search(text) and _type_of_date(text))
    return Type.AGE if is_age else Type.TEXT


@lru_cache(maxsize=4096)
def _type_of_shape(text: str) -> Type:
    if sum(map(str.isalpha, text)) > MOST_LETTERS:
        return Type.TEXT
    return _type_of_amount(text) or _type_of_date(text) or Type.TEXT


def _type_of_amount(text: str) -> Type | None:
    amounts = amounts_of_shape(text, None)
    if len(amounts) != 1 or ((amount := amounts[0]).start, amount.end) != (0, len(text)):
        return None
    if amount.kind:
        return _TYPE_OF_KIND.get(amount.kind, Type.QUANTITY)
    if amount.is_range:
        return None
    if _INTEGER.fullmatch(amount.digits):
        return Type.INTEGER
    return Type.DECIMAL if _DECIMAL.fullmatch(amount.digits) else None


def _type_of_date(text: str) -> Type | None:
    dates = find_dates(text := " ".join(text.split()))  # a calendar leaf has its month and day on two lines
    if len(dates) != 1 or dates[0].end < len(text.rstrip(".")):
        return None
    lead_in = text[: dates[0].start]
    is_allowed = dates[0].type == Type.AGE and len(lead_in) <= LONGEST_LEAD_IN and not _DIGIT.search(lead_in)
    return dates[0].type if is_allowed or not lead_in else None
