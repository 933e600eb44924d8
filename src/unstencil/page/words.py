"""Cut many class attributes into words at once: `productCard js-item` holds `product`, `card`, `js` and `item`.

A page has hundreds of distinct class attributes, and a regular expression on each would cost more than parsing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from unstencil.arrays import Hashes, Ints, ints, mix, preceding, run_lengths, where

_OTHER, _LOWER, _UPPER = range(3)
_CASE = bytes(_LOWER if byte > 127 or chr(byte).islower() else _UPPER * chr(byte).isupper() for byte in range(256))
_PLACES = 32
_PLACE_WEIGHT = mix(np.arange(1, _PLACES + 1), np.arange(_PLACES)) | np.uint64(1)


@dataclass(frozen=True)
class Words:
    hash: Hashes
    token: Ints  # the same number for words with no space between them
    text: Ints  # which of the texts holds the word


def split_words(texts: Sequence[str]) -> Words:
    """Words are runs of letters, broken before a capital. Case does not change a word's hash."""
    joined = "\0".join(texts).encode()
    case = np.frombuffer(joined.translate(_CASE), dtype=np.uint8)
    characters = np.frombuffer(joined.lower(), dtype=np.uint8)
    begins = case > preceding(case, _OTHER)
    letters = where(case > _OTHER)
    starts = where(begins[letters])
    place = np.arange(len(letters)) - starts.repeat(run_lengths(starts, len(letters)))
    hashes = np.add.reduceat(characters[letters] * _PLACE_WEIGHT[place & (_PLACES - 1)], starts)
    first = letters[starts]
    return Words(hashes, where(characters <= ord(" ")).searchsorted(first), where(characters == 0).searchsorted(first))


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
