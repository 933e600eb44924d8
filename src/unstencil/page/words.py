"""Cut many class attributes into words at once: `productCard js-item` holds `product`, `card`, `js` and `item`.

A page has hundreds of distinct class attributes, and a regular expression on each would cost more than parsing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from unstencil.arrays import Array, Hashes, Ints, ints, mix, where

_OTHER, _LOWER, _UPPER = range(3)
_CASE = bytes(_LOWER if byte > 127 or chr(byte).islower() else _UPPER * chr(byte).isupper() for byte in range(256))
_FIRST_BYTES = np.array([2 ** (8 * count) - 1 for count in range(9)], dtype=np.uint64)
_PADDING = b" " * 16


@dataclass(frozen=True)
class Words:
    hash: Hashes
    text: Ints  # which of the texts holds the word
    _start: Ints
    _characters: Array

    @property
    def token(self) -> Ints:
        """The same number for words with no space between them."""
        return _marks_before(where(self._characters <= ord(" ")), self._start)


def split_words(texts: Sequence[str]) -> Words:
    """Words are runs of letters, broken before a capital. Case does not change a word's hash."""
    joined = b" " + "\0".join(texts).encode(errors="replace") + _PADDING
    case, lower = np.frombuffer(joined.translate(_CASE), dtype=np.uint8), joined.lower()
    begins = case[1:] > case[:-1]
    start = where(begins) + 1
    length = where((case[:-1] > _OTHER) & (begins | (case[1:] == _OTHER))) + 1 - start
    # The eight bytes from each position, as one number. A word's first sixteen tell it from others.
    eights: Hashes = np.ndarray(len(lower) - 7, dtype="<u8", buffer=lower, strides=(1,))
    head, tail = (eights[start + skip] & _FIRST_BYTES.take(length - skip, mode="clip") for skip in (0, 8))
    characters = np.frombuffer(lower, dtype=np.uint8)
    return Words(mix(head, tail), _marks_before(where(characters == 0), start), start, characters)


def _marks_before(marks: Ints, positions: Ints) -> Ints:
    return np.bincount(positions.searchsorted(marks), minlength=len(positions) + 1)[:-1].cumsum()


class Vocabulary:
    """Known words, each with the bits of the groups that list it."""

    def __init__(self, groups: Mapping[int, str]) -> None:
        words = split_words(list(groups.values()))
        self._hashes, entry = np.unique(words.hash, return_inverse=True)
        self._bits = np.zeros(len(self._hashes), dtype=np.int64)
        np.bitwise_or.at(self._bits, entry, ints(groups)[words.text])

    def bits(self, words: Words) -> Ints:
        entry = self._hashes[:-1].searchsorted(words.hash)
        return np.asarray(self._bits[entry] * (self._hashes[entry] == words.hash))
