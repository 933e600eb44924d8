"""Look up what the words of a text stand for, in any of the languages that the word lists have."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import pairwise

from unstencil.language.words.captions import CAPTIONS
from unstencil.language.words.contents import CONTENTS

SHORTEST_STEM = 4  # a shorter word matches only as it is
LONGEST_ENDING = 2

_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")  # scripts whose words run together
_WORD = re.compile(r"[^\W\d_]+")
_NOTHING: frozenset[str] = frozenset()


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


class Phrasebook:
    """Phrases and their meanings. See `words.captions` for the form of the entries."""

    def __init__(self, languages: Mapping[str, str]) -> None:
        meanings = defaultdict(set)
        for entry in ";".join(languages.values()).split(";"):
            meaning, _, phrases = entry.partition(":")
            for phrase in phrases.split(","):
                meanings[" ".join(words_of(phrase)) or phrase.strip()].add(meaning.strip())
        self._meanings = {phrase: frozenset(each) for phrase, each in meanings.items()}
        unspaced = sorted(filter(_UNSPACED.search, meanings), key=len, reverse=True)
        self._unspaced = "|".join(map(re.escape, unspaced))
        self.of_word = lru_cache(maxsize=2**15)(self._of_word)
        self.within = lru_cache(maxsize=2**13)(self._within)

    def of_phrase(self, text: str) -> frozenset[str]:
        """The meanings of the text as a whole."""
        words = words_of(text)
        if len(words) == 1 and not _UNSPACED.search(words[0]):
            return self.of_word(words[0])
        return self._meanings.get(" ".join(words), _NOTHING)

    def _of_word(self, word: str) -> frozenset[str]:
        if _UNSPACED.search(word):
            return _NOTHING.union(*map(self._meanings.__getitem__, re.findall(self._unspaced, word)))
        stems = (word[: len(word) - cut] for cut in range(LONGEST_ENDING + 1))
        known = (stem for stem in stems if stem in self._meanings and (stem == word or len(stem) >= SHORTEST_STEM))
        return self._meanings.get(next(known, ""), _NOTHING)

    def _within(self, text: str) -> frozenset[str]:
        """The meanings of all the words and phrases in the text."""
        words = words_of(text)
        pairs = list(map(" ".join, pairwise(words)))
        triples = map(" ".join, zip(pairs, words[2:], strict=False))
        return _NOTHING.union(*map(self.of_word, words), *filter(None, map(self._meanings.get, (*pairs, *triples))))


@cache
def captions() -> Phrasebook:
    return Phrasebook(CAPTIONS)


@cache
def contents() -> Phrasebook:
    return Phrasebook(CONTENTS)
