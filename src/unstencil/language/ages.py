"""Dates that are told from now: `vor 3 Tagen`, `3日前`, `an hour ago`."""

import re
from collections.abc import Iterator

from unstencil.language.amounts import UNITS
from unstencil.language.lexicon import LETTER, Lexicon, any_of
from unstencil.language.words import dates as words

_PATTERNS = Lexicon("ages")
_COUNT = re.compile(rf"(?<![\d.,])\d{{1,3}}\+? ?|\b(?:{any_of(words.ONE)}) ", re.IGNORECASE)
_AGO_BEFORE = re.compile(rf"\b(?:{any_of(words.AGO_BEFORE)}) $", re.IGNORECASE)
_AGO_AFTER = re.compile(rf"\.? ?(?:{any_of(words.AGO_AFTER)})(?!{LETTER})", re.IGNORECASE)
_LONGEST_BEFORE = 24


def find_ages(text: str, language: str | None = None) -> Iterator[tuple[int, int]]:
    """The start and end of each."""
    for count in _COUNT.finditer(text):
        if span := _by_pattern(text, count, language) or _by_unit(text, count, language):
            start, end = span
            yield start, end + (end + 1 == len(text) and text.endswith("."))


def _by_pattern(text: str, count: re.Match[str], language: str | None) -> tuple[int, int] | None:
    if found := _PATTERNS.phrase_at(text, count.end(), language, rare=True):
        preceding = text[max(count.start() - _LONGEST_BEFORE, 0) : count.start()]
        stripped = preceding.rstrip(" .").lower().replace("’", "'")
        for before in sorted(found.meanings, key=len, reverse=True):
            if not before:
                return count.start(), count.end() + found.length
            if stripped.endswith(before) and not stripped.removesuffix(before)[-1:].isalpha():
                return count.start() - len(preceding) + len(stripped) - len(before), count.end() + found.length
    return None


def _by_unit(text: str, count: re.Match[str], language: str | None) -> tuple[int, int] | None:
    """Pages abbreviate the unit in more ways than CLDR's patterns do."""
    unit = UNITS.phrase_at(text, count.end(), language)
    if unit is None or "duration" not in unit.meanings:
        return None
    end = count.end() + unit.length
    if after := _AGO_AFTER.match(text, end):
        return count.start(), after.end()
    before = _AGO_BEFORE.search(text, max(count.start() - _LONGEST_BEFORE, 0), count.start())
    return before and (before.start(), end)
