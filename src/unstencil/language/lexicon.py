"""Look words up in the tables that `training/cldr.py` made from CLDR.

A table is a sorted file of lines, each with a word, its meaning and its languages. It is searched by bisection, so
that a hundred thousand words cost a few milliseconds to load.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

FOLDER = Path(__file__).with_name("cldr")
LONGEST_PHRASE = 32
DISTINCTIVE_LETTERS = 7  # a shorter word of a rare language is too often a word of another

# The languages of nearly all pages. Their words count on a page that states no language, or another one.
WIDESPREAD = frozenset(
    "ar bg bn ca cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv ms nb nl no pl pt ro ru sk sl sr sv th tr "
    "uk vi zh".split()
)

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # scripts with no word gaps
# `\w` lacks the vowel signs of Indian scripts, so a letter is whatever is not a digit, a space or punctuation.
LETTER = r"[^\s\d!-@\[-`{-¿×÷،؛\u2000-\u200b\u200e-\u2bff\u3000-\u303f\uff00-\uff20]"
_WORD_END = re.compile(rf"(?<=[{UNSPACED}])|(?<=[^\s.])(?:(?!{LETTER}|\d)|(?=[{UNSPACED}]))")

Words: TypeAlias = Mapping[str, Mapping[str, str]]  # language -> meaning -> its words, parted by commas


class Found(NamedTuple):
    length: int
    meanings: tuple[str, ...]


def fold(word: str) -> str:
    """A word as the tables hold it."""
    return " ".join(word.replace("İ", "i").lower().replace("’", "'").split()).strip("\u200e\u200f").rstrip(".")


def primary(language: str | None) -> str:
    """`pt` for `pt-BR`."""
    return (language or "").lower().replace("_", "-").partition("-")[0]


def any_of(words: Mapping[str, str]) -> str:
    """A regular expression for the words of all languages, which tries the longest first."""
    return "|".join(map(re.escape, sorted(",".join(words.values()).split(","), key=len, reverse=True)))


class Lexicon:
    """One table, with the words that pages use and CLDR lacks. Like English words, those count on any page."""

    def __init__(self, name: str, more: Words | None = None) -> None:
        self._name, self._more = name, more or {}
        self.meanings = lru_cache(maxsize=4096)(self._meanings)
        self._opening = lru_cache(maxsize=2**13)(self._meanings_of_opening)

    def phrase_at(self, text: str, start: int, language: str | None, *, rare: bool = False) -> Found | None:
        """The longest word or phrase of the table that begins here."""
        found, text = None, text[start : start + LONGEST_PHRASE]
        for end in _WORD_END.finditer(text):
            if (meanings := self._opening(text[: end.start()], language, rare)) is None:
                break
            if meanings:
                found = Found(end.start(), meanings)
        return found

    def entries(self, word: str) -> Iterator[tuple[str, list[str]]]:
        """Each meaning of a folded word, and the languages in which it has that meaning."""
        lines, key = self._lines, word.encode(errors="replace") + b"\t"
        at = bisect_left(lines, key)
        while lines[at].startswith(key):
            _, meaning, languages = lines[at].decode().split("\t")
            yield meaning, languages.split()
            at += 1

    def _meanings(self, word: str, language: str | None = None, rare: bool = False) -> tuple[str, ...]:
        """In the page's language, or else in English, or else in a widespread language, or else in a rare one."""
        word = fold(word)
        if not (entries := list(self.entries(word))):
            return ()
        for trusted in ({primary(language)}, {"en"}, WIDESPREAD if len(word) > 2 or not word.isascii() else set()):
            if found := {meaning: None for meaning, languages in entries if not trusted.isdisjoint(languages)}:
                return tuple(found)
        is_distinctive = len(word) >= DISTINCTIVE_LETTERS or not word.isascii()
        return tuple({meaning: None for meaning, _ in entries}) if rare or is_distinctive else ()

    def _meanings_of_opening(self, words: str, language: str | None, rare: bool) -> tuple[str, ...] | None:
        """None if no phrase of the table even begins so."""
        key = fold(words).encode(errors="replace")
        is_opening = self._lines[bisect_left(self._lines, key)].startswith(key)
        return self._meanings(words, language, rare) if is_opening else None

    @cached_property
    def _lines(self) -> list[bytes]:
        lines = (FOLDER / f"{self._name}.tsv").read_bytes().splitlines()
        if self._more:
            lines += (
                f"{fold(word)}\t{meaning}\t{language} en".encode()
                for language, by_meaning in self._more.items()
                for meaning, words in by_meaning.items()
                for word in words.split(",")
            )
            lines.sort()
        return [*lines, b"\xff"]  # after every word, so that a search never runs off the end
