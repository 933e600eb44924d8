"""Look up what the words of a text stand for, in any of the languages that the word lists have."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from unstencil.language.words.brands import BRANDS
from unstencil.language.words.captions import CAPTIONS
from unstencil.language.words.contents import CONTENTS

SHORTEST_STEM = 4  # a shorter word matches only as it is
LONGEST_ENDING = 2
PHRASE_SIZES = (2, 3)  # in words, of those that are sought inside a text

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
        self._openers = {phrase.partition(" ")[0] for phrase in meanings if " " in phrase}
        self._unspaced: dict[str, list[str]] = {}  # by their first character, the longest first
        for phrase in sorted(filter(_UNSPACED.search, meanings), key=len, reverse=True):
            self._unspaced.setdefault(phrase[0], []).append(phrase)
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
            return _NOTHING.union(*map(self._meanings.__getitem__, self._unspaced_in(word)))
        shortest = max(len(word) - LONGEST_ENDING, SHORTEST_STEM)
        while word not in self._meanings and len(word) > shortest:
            word = word[:-1]
        return self._meanings.get(word, _NOTHING)

    def _unspaced_in(self, word: str) -> Iterator[str]:
        """The longest phrase at each place that no earlier one covers."""
        covered = 0
        for start, character in enumerate(word):
            for phrase in self._unspaced.get(character, ()):
                if start >= covered and word.startswith(phrase, start):
                    covered = start + len(phrase)
                    yield phrase

    def _within(self, text: str) -> frozenset[str]:
        """The meanings of all the words and phrases in the text."""
        words = words_of(text)
        found = _NOTHING.union(*map(self.of_word, words))
        for start, word in enumerate(words[:-1]):
            if word in self._openers:
                for size in PHRASE_SIZES:
                    found |= self._meanings.get(" ".join(words[start : start + size]), _NOTHING)
        return found


@cache
def captions() -> Phrasebook:
    return Phrasebook(CAPTIONS)


@cache
def contents() -> Phrasebook:
    return Phrasebook(CONTENTS | BRANDS)
