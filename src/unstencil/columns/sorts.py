"""A rough sort for each text, which keeps pay from hours and a year from a mileage where their markup is the same."""

import re
from functools import lru_cache

from unstencil.language import Type, amounts, type_of
from unstencil.language.phrases import contents
from unstencil.language.types import DATES, NUMBERS

LONGEST_SORTED = 60
UNIT_STEM = 3  # letters, so that singular and plural agree

TEXT, MONEY, DATE, NUMBER = "text", "money", "date", "number"
TOLD_BY_WORDS = frozenset({"job_type", "work_mode", "fuel", "transmission"})
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"(?:19|20)\d\d")
_HOUR = r"\d\d?(?:[:h]\d\d(?: ?[ap]\.?m\.?)?| ?[ap]\.?m\.?)"
_HOURS = re.compile(rf"{_HOUR} ?(?:[-–—~]|to) ?{_HOUR}(?: [^\W\d]{{1,4}})?", re.IGNORECASE)
_COUNTED = re.compile(r"\(?[\d.,+ ]*\d[kKmM+]? ?([^\W\d_]+\S*)\)?")


@lru_cache(maxsize=2**14)
def sort_of(text: str) -> str:
    """`money`, `date`, `time`, `percent`, `rating`, `year`, `number`, `per UNIT`, a kind of fact, or `text`."""
    if len(text) > LONGEST_SORTED:
        return TEXT
    if not _DIGIT.search(text):
        meanings = contents().of_phrase(text)
        return MONEY if "no amount" in meanings else min(meanings & TOLD_BY_WORDS, default=TEXT)
    kind = type_of(text)
    if kind in NUMBERS:
        return "year" if _YEAR.fullmatch(text) else NUMBER
    if kind in DATES:
        return DATE
    if kind in {Type.TIME, Type.PERCENT, Type.RATING}:
        return kind.value
    if _HOURS.fullmatch(text):
        return Type.TIME.value
    if kind == Type.PRICE or amounts.MONEY in amounts.kinds_of_amounts(text, None):
        return MONEY
    return f"per {unit[:UNIT_STEM]}" if (unit := unit_of(text)) else TEXT


def unit_of(text: str) -> str:
    """The one word after a number, as in `12 reviews`."""
    return match[1].lower().rstrip(")") if (match := _COUNTED.fullmatch(text)) else ""
