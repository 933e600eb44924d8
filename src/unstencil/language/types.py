"""The type tree of CTVS, and the similarity of two values that follows from it."""

from enum import StrEnum


class Type(StrEnum):
    """What a cell or a column holds."""

    TEXT = "text"
    INTEGER = "integer"
    DECIMAL = "decimal"
    PERCENT = "percent"
    PRICE = "price"
    QUANTITY = "quantity"  # a number with a unit: "55 m²"
    RATING = "rating"  # "4,6 / 5"
    DATE = "date"
    DATETIME = "datetime"
    TIME = "time"
    AGE = "age"  # a date told from now: "3 hours ago"
    URL = "url"
    IMAGE = "image"
    RECORDS = "records"


NUMBERS = frozenset({Type.INTEGER, Type.DECIMAL})
DATES = frozenset({Type.DATE, Type.DATETIME, Type.AGE})


def are_related(first: Type, second: Type) -> bool:
    return first == second or {first, second} <= NUMBERS or {first, second} <= DATES


def similarity(first: Type, first_words: frozenset[str], second: Type, second_words: frozenset[str]) -> float:
    """1 for one specific type, 0.5 for related types, the cosine of their words for two strings, and else 0."""
    if first != second:
        return 0.5 * are_related(first, second)
    if first != Type.TEXT:
        return 1.0
    shared = len(first_words & second_words)
    return float(shared / (len(first_words) * len(second_words)) ** 0.5) if shared else 0.0
