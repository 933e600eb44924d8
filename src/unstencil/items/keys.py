"""When two texts are the same value: `$1,299.00` is `1299`, and `AL-17` is `al17`."""

import re

from unstencil.language.amounts import DIGITS

NUMERIC = frozenset({"price", "old_price", "rating", "reviews", "area", "rooms", "bedrooms", "bathrooms", "servings"})

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_DIGITS = re.compile(DIGITS)
_DECIMALS = re.compile(r"[.,٫](\d{1,2}|\d{4,})$")


def text_key(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


def number_in(text: str) -> float | None:
    """The first one. It serves only to compare values, so three digits after a mark are taken for thousands."""
    if not (found := _DIGITS.search(text)):
        return None
    digits = found[0]
    decimals = _DECIMALS.search(digits)
    whole = _NOT_ALPHANUMERIC.sub("", digits[: decimals.start()] if decimals else digits)
    return round(float(f"0{whole}.{decimals[1] if decimals else 0}"), 2)


def key_of(field: str, text: str) -> str:
    if field not in NUMERIC:
        return text_key(text)
    number = number_in(text)
    return "" if number is None else str(round(number, 1) if field == "rating" else number)
