"""Cut many class attributes into words at once: `productCard js-item` holds `product`, `card`, `js` and `item`.

A page has hundreds of distinct class attributes, and a regular expression on each would cost more than parsing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from unstencil.arrays import Array, Bools, Hashes, Ints, ints, joined, mix, totals_before, where
from unstencil.caching import cached_property

_OTHER, _LOWER, _UPPER = range(3)
_CASE = bytes(_LOWER if byte > 127 or chr(byte).islower() else _UPPER * chr(byte).isupper() for byte in range(256))
_FIRST_BYTES = (np.tri(17, 16, -1, dtype=np.uint8) * 255).view("<u8")  # a mask for each length of a word
_BUCKET_BITS = 13
_PADDING = "." * 16


@dataclass(frozen=True)
class Words:
    hash: Hashes
    edges: Ints  # text `i` has the words from `edges[i]` up to `edges[i + 1]`

    @staticmethod
    def joined(parts: "Sequence[Words]") -> "Words":
        if len(parts) == 1:
            return parts[0]
        return Words(joined([each.hash for each in parts]), totals_before(joined([each.counts for each in parts])))

    def parted(self, text: int) -> "tuple[Words, Words]":
        """Those of the texts before this one, and the rest."""
        word = self.edges[text]
        return Words(self.hash[:word], self.edges[: text + 1]), Words(self.hash[word:], self.edges[text:] - word)

    def buckets(self, bits: int) -> Ints:
        """Each word's place in a hash table with two to the power of `bits` places."""
        return (self.hash >> 64 - bits).view(np.int64)

    @cached_property
    def counts(self) -> Ints:
        """How many words each text has."""
        return self.edges[1:] - self.edges[:-1]

    @cached_property
    def text(self) -> Ints:
        """Which of the texts holds each word."""
        return np.arange(len(self.edges) - 1).repeat(self.counts)


@dataclass(frozen=True)
class WordsInPlace(Words):
    _start: Ints
    _characters: Array

    @property
    def begins_token(self) -> Bools:
        """A token is a run of words with no space between them."""
        is_first = np.zeros(len(self._start) + 1, dtype=np.bool_)
        is_first[self._start.searchsorted(where(self._characters <= ord(" ")))] = True
        return is_first[:-1]


def split_words(texts: Sequence[str]) -> WordsInPlace:
    """Words are runs of letters, broken before a capital. Case does not change a word's hash."""
    joined = "\0".join(["", *texts, _PADDING]).encode(errors="replace")
    case, lower = np.frombuffer(joined.translate(_CASE), dtype=np.uint8), joined.lower()
    begins, is_letter = case[1:] > case[:-1], case > _OTHER
    start = where(begins) + 1
    length = where(is_letter[:-1] & (begins | ~is_letter[1:])) + 1 - start
    # The sixteen bytes from each position, as two numbers. They are enough to tell a word from others.
    sixteens = np.ndarray(len(lower) - 15, dtype="V16", buffer=lower, strides=(1,))
    halves = sixteens[start].view("<u8") & _FIRST_BYTES.take(length, axis=0, mode="clip").ravel()
    characters = np.frombuffer(lower, dtype=np.uint8)
    edges = start.searchsorted(where(characters == 0))
    return WordsInPlace(mix(halves[::2], halves[1::2]), edges, start, characters)


class Vocabulary:
    """Known words, each with the bits of the groups that list it."""

    def __init__(self, groups: Mapping[int, str]) -> None:
        words = split_words(list(groups.values()))
        self._hashes, entry = np.unique(words.hash, return_inverse=True)
        self._bits = np.zeros(len(self._hashes), dtype=np.int64)
        np.bitwise_or.at(self._bits, entry, ints(groups)[words.text])
        self._has_bucket = np.zeros(2**_BUCKET_BITS, dtype=np.bool_)
        self._has_bucket[words.buckets(_BUCKET_BITS)] = True

    def find(self, words: Words) -> tuple[Ints, Ints]:
        """The places of the words that may be known, and their bits. Most are ruled out without a search."""
        places = where(self._has_bucket[words.buckets(_BUCKET_BITS)])
        hashes = words.hash[places]
        entry = self._hashes[:-1].searchsorted(hashes)
        return places, self._bits[entry] * (self._hashes[entry] == hashes)
