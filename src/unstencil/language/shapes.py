"""The cells of a column mostly differ in their digits alone, so what a grammar says of one holds for many."""

import re

_DIGIT = re.compile(r"[02-9](?<![mмt][23])")  # not the power in `m2`


def shape_of(text: str) -> str:
    """The text with `1` for each digit. It has the same length, and its amounts and dates are in the same places."""
    return _DIGIT.sub("1", text)
