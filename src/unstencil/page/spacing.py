"""Collapse the white space in many texts at once, as a browser does."""

from operator import is_not
from typing import NamedTuple

import numpy as np

from unstencil.arrays import Bools, Ints, code_points, flags, following, ints, totals_before, where
from unstencil.page.visibility import ZERO_WIDTH

# A text needs more than stripping where two characters in a row add up to over one.
_UNTIDINESS = np.zeros(0x10000, dtype=np.uint8)
_UNTIDINESS[np.strings.isspace(np.arange(len(_UNTIDINESS), dtype=np.uint32).view("U1"))] = 2
_UNTIDINESS[code_points(ZERO_WIDTH)] = 2
_UNTIDINESS[ord(" ")] = 1


class Collapsed(NamedTuple):
    texts: list[str]
    length: Ints
    had_leading_space: Bools
    had_trailing_space: Bools


def collapse(written: list[str]) -> Collapsed:
    # Stripping returns the very same string where there is nothing to strip.
    opened = list(map(str.lstrip, written))
    texts = list(map(str.rstrip, opened))
    leading, trailing = flags(map(is_not, opened, written)), flags(map(is_not, texts, opened))
    length = ints(map(len, texts), len(texts))
    untidiness = _UNTIDINESS.take(code_points("".join(texts)), mode="clip")
    places = where(untidiness + following(untidiness, 0) > 1)
    for at in set(totals_before(length)[1:].searchsorted(places, side="right").tolist()):
        spaced = " ".join(texts[at].split()).strip(ZERO_WIDTH)
        leading[at] |= spaced.startswith(" ")  # behind a mark of no width
        trailing[at] |= spaced.endswith(" ")
        texts[at] = spaced.strip(f" {ZERO_WIDTH}")
        length[at] = len(texts[at])
    return Collapsed(texts, length, leading, trailing)
