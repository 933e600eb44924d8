"""Columns' names: how they are spelled, and what they rest on."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

LONGEST_NAME = 40
OTHER = "other"  # the column for slight facts, which few rows have
# The names that say nothing of what a column means.
PLAIN = ("detail", "label", "number", OTHER, "items", "list", "heading")

_SYMBOLS = {"#": "number", "№": "number", "+/-": "change"}
_SPELLED = str.maketrans({"%": " percent ", "²": "2", "³": "3", "\xad": ""})
_NOT_IN_A_NAME = re.compile(
    r"[\s!-/:-@\[-`{-~\u00a0-\u00a9\u00ab-\u00bf\u2000-\u2bff\u3000-\u3003\ufe0f\uff01-\uff0f\uff1a-\uff20"
    r"\U0001f000-\U0001faff]+"
)


class Basis(StrEnum):
    """What a column's name rests on."""

    HEADER = "header"
    CAPTION = "caption"
    EMBEDDED = "embedded data"
    MODEL = "model"  # a guess from its values and its markup
    USER = "user"  # an example, a new name or a wrapper
    NONE = "none"  # the name is plain, and says nothing of the meaning


def as_name(text: str) -> str:
    """`Price (USD)` becomes `price_usd`, in any script."""
    name = _NOT_IN_A_NAME.sub("_", text.lower().replace("(s)", "").translate(_SPELLED)).strip("_")
    if len(name) > LONGEST_NAME:
        name = name[:LONGEST_NAME].rpartition("_")[0] or name[:LONGEST_NAME]
    return _SYMBOLS.get(text, name)


def numbered(names: Iterable[str]) -> list[str]:
    """The first of each name keeps it, and the next is `NAME_2`."""
    names = list(names)
    taken, seen, distinct = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name}_{seen[name]}" in taken:
            seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return distinct
