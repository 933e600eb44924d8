"""What texts are made of, in any script: letters, capitals, digits, and the marks that end clauses and sentences."""

from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from unstencil import arrays
from unstencil.arrays import Floats

_PLANE = 0x10000


class Mark(IntEnum):
    SYMBOL = 0
    LETTER = 1
    CAPITAL = 2
    WIDE = 3  # of a script that puts no spaces between words
    DIGIT = 4
    SPACE = 5
    LINE = 6
    COMMA = 7
    STOP = 8
    QUESTION = 9
    COLON = 10
    DIVIDER = 11
    CURRENCY = 12
    QUOTE = 13


_KINDS, _LETTER, _STOP = len(Mark), int(Mark.LETTER), int(Mark.STOP)  # numpy is slow to take an enum
_LISTED = {
    Mark.SPACE: " \t",
    Mark.LINE: "\n",
    Mark.COMMA: ",;、，；،؛",
    Mark.STOP: ".。．।॥۔։።",
    Mark.QUESTION: "?!？！؟",
    Mark.COLON: ":：",
    Mark.DIVIDER: "|·•›»>/→…©",
    Mark.CURRENCY: "$£¥€₹₽₩₪₫₺₴₦₱฿￥",
    Mark.QUOTE: '"“”„「」',
}
_UNSPACED = ((0x0E00, 0x0F00), (0x1000, 0x10A0), (0x1780, 0x1800), (0x3040, 0xA000))


class Makeup:
    """For each of some texts, none of them empty: how many characters of each kind it has, and its first and last."""

    def __init__(self, texts: list[str]) -> None:
        lengths = arrays.ints(map(len, texts), len(texts))
        marks = _marks().take(arrays.code_points("".join(texts)), mode="clip")
        # Most characters are small letters, so those are counted as what the others leave.
        edges, others = arrays.totals_before(lengths), arrays.where(marks != _LETTER)
        count = arrays.run_lengths(others.searchsorted(edges[:-1]), len(others))
        cells = np.arange(len(texts)).repeat(count) + marks[others] * np.int64(len(texts))
        self.counts = np.bincount(cells, minlength=_KINDS * len(texts)).reshape(_KINDS, -1)
        self.counts[_LETTER] = lengths - count
        self.first, self.last = marks[edges[:-1]], marks[edges[1:] - 1]
        self.trails_off = (self.last == _STOP) & (marks[edges[1:] - np.minimum(lengths, 2)] == _STOP)
        self.words: Floats = 1 + self.counts[Mark.SPACE] + self.counts[Mark.LINE] + self.counts[Mark.WIDE] / 2


@cache
def _marks() -> NDArray[np.uint8]:
    characters = np.arange(_PLANE, dtype=np.uint32).view("U1")
    marks = np.zeros(_PLANE, dtype=np.uint8)
    marks[np.strings.isalpha(characters)] = Mark.LETTER
    marks[0x0900:0x0E00] = Mark.LETTER  # Indic vowel signs are not letters to Unicode
    marks[np.strings.isupper(characters)] = Mark.CAPITAL
    for low, high in _UNSPACED:
        marks[low:high] = Mark.WIDE
    marks[np.strings.isdigit(characters)] = Mark.DIGIT
    for mark, listed in _LISTED.items():
        marks[list(map(ord, listed))] = mark
    return marks
