"""Read a column as numbers, unless they only look like numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from unstencil.columns.table.cells import Series, Source
from unstencil.language import Amount, Type
from unstencil.language.amounts import MONEY, PERCENT, rating_in
from unstencil.language.lexicon import any_of
from unstencil.language.numbers import Number, numbers_of, only_amount
from unstencil.language.types import DATES
from unstencil.language.words import columns as words

SAMPLE = 20
LONGEST_CELL = 80
MOST_WORDS = 4  # beside a number
LEAST_READ = 0.5  # the share of the cells that must be numbers
LEAST_PRICES = 0.2  # where most say `on request`, the rest are still prices
MOST_MISREAD = 0.25  # cells with digits that give no number, for each that does
PHONE_DIGITS = 9
STEM = 4  # letters that `comment` and `comments` share

_NAMES_A_CODE = re.compile(rf"(?:^|_)(?:{any_of(words.CODES)})(?:_|$)")
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d_⁰¹²³⁴-⁹ᵃ-ᶻ]+")
_FOOTNOTE = re.compile(r" ?(?:\[[^\]]{1,16}\]|[*†‡§¶]+|[⁰¹²³⁴-⁹ᵃ-ᶻ][⁰¹²³⁴-⁹,]*)+$")
_POWER = re.compile(r"(?<![\d.,])(?:\d\d?[⁰¹²³⁴-⁹]|\d+[⁻⁺])")  # `2⁸` and `10⁻⁴` have no footnote
# The number is only a limit, or has a sign that we have not understood.
_CHANGES_THE_VALUE = re.compile(r"[<>≤≥＜＞±▼▽▾↓½⅓⅔¼¾⅛⁄]|^[-−–—] ?$")
_ENDS_IN_A_NUMBER, _BEGINS_WITH_A_NUMBER = re.compile(r"\d[ .,]*$"), re.compile(r"[ .,]*\d|\.\w")
_HARMLESS_MARKS = frozenset({"", "#", "№", "~", "≈", "(", "▲", "▼", "↑", "↓"})
_LEADING_ZERO = re.compile(r"0\d")
_ADDRESS = re.compile(r"(?:[12]?\d?\d\.){3}[12]?\d?\d")
_BRACKETED = re.compile(r"\D?\(\D?[\d.,' ]+%?\)%?")
_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")


class _Reading(NamedTuple):
    amount: Amount
    before: str  # the text around it, less a footnote mark
    after: str
    words: tuple[str, ...]  # of that text
    says_more: bool


class Accounts:
    """Whether a table writes negatives in brackets, which a column that has only such numbers cannot tell."""

    def __init__(self, columns: Sequence[Series]) -> None:
        self._columns = columns

    @cached_property
    def has_negatives(self) -> bool:
        for series in self._columns:
            texts = [cell for cell in series.cells if isinstance(cell, str) and _DIGIT.search(cell)]
            bracketed = sum(bool(_BRACKETED.fullmatch(text)) for text in texts)
            if series.type in {Type.INTEGER, Type.DECIMAL, Type.PRICE} and 0 < bracketed < len(texts):
                return True
        return False


def read_numbers(
    series: Series, texts: Mapping[int, str], sources: Sequence[Source], accounts: Accounts
) -> tuple[dict[int, Number], bool] | None:
    """The number of each row that has one, and whether some text says more. None for a column of something else."""
    name = series.name.lower()
    topic = name.rstrip("_0123456789").rpartition("_")[2]
    is_prose = series.type == Type.TEXT and topic in words.PROSE
    if is_prose or series.type in {*DATES, Type.TIME} or _NAMES_A_CODE.search(name):
        return None
    read = cache(_read)
    with_digits = {row: text for row, text in texts.items() if _DIGIT.search(text)}
    sample = list(with_digits)[:: len(with_digits) // SAMPLE + 1]
    if sum(bool(read(texts[row], sources[row].language)) for row in sample) <= LEAST_READ * len(sample):
        return None
    readings = {row: each for row, text in with_digits.items() if (each := read(text, sources[row].language))}
    readings = _alike(readings, topic)
    if not readings or _look_like_codes([texts[row] for row in readings], readings.values(), topic):
        return None
    are_negative = _brackets_are_minus(readings.values(), topic, accounts)
    if are_negative is None:
        return None
    numbers = _numbers(readings, sources, are_negative=are_negative, are_counts=topic in words.COUNTS)
    are_prices = any(each.amount.kind == MONEY for each in readings.values())
    if len(numbers) <= (LEAST_PRICES if are_prices else LEAST_READ) * len(texts):
        return None
    if len(with_digits) - len(numbers) > max(MOST_MISREAD * len(numbers), len(numbers) > 1):
        return None
    says_more = any(each.says_more or (each.amount.is_bracketed and not are_negative) for each in readings.values())
    return numbers, says_more or len(numbers) < len(texts)


def _read(text: str, language: str | None) -> _Reading | None:
    if len(text) > LONGEST_CELL or _POWER.match(text):
        return None
    if score := rating_in(text):
        return _Reading(score, "", "", (), says_more=True)
    amount = only_amount(text, language)
    if amount and amount.end - amount.start == len(text) and not amount.is_range:
        return _Reading(amount, "", "", (), says_more=bool(amount.power))
    note = _FOOTNOTE.search(text, amount.end if amount else 0)
    bare = text[: note.start()] if note else text
    if not (amount := amount or (only_amount(bare, language) if note else None)):
        return None
    before, after = bare[: amount.start], bare[amount.end :]
    if _CHANGES_THE_VALUE.search(after) or (_CHANGES_THE_VALUE.search(before) and not amount.sign):
        return None
    if amount.kind != MONEY and _DIGIT.search(before + after):
        return None
    if (
        _ENDS_IN_A_NUMBER.search(before)
        or _BEGINS_WITH_A_NUMBER.match(after)
        or (after == "." and "." in amount.digits)
    ):
        return None  # `80 ,99 €` and `2024.05.` are each more than this number
    return _Reading(amount, before, after, tuple(_WORD.findall(f"{before} {after}")), says_more=True)


def _alike(readings: dict[int, _Reading], topic: str) -> dict[int, _Reading]:
    """Those of the column's main kind, whose words are a caption or a unit rather than a name or a sentence."""
    is_named, are_prices = topic in words.COUNTS | words.NUMBERS, topic in words.PRICES
    kinds = Counter(each.amount.kind for each in readings.values())
    kind = max(kinds, key=lambda each: (kinds[each], each), default="")
    # In accounts, only the first row and the totals have the currency.
    allowed = {kind} if kind == PERCENT else {"", kind or MONEY}
    if kind == "duration" and len({each.amount.unit[:1].lower() for each in readings.values()}) > 1:
        return {}  # 22 hours would sort after 3 days
    stems = Counter(map(_stems, readings.values()))
    least = 1 if is_named else max(1, (1 - LEAST_READ) * len(readings))

    def is_alike(each: _Reading) -> bool:
        if each.amount.kind not in allowed or len(each.words) > MOST_WORDS:
            return False
        if each.amount.kind == MONEY:
            return True
        if each.amount.is_range and not are_prices:  # only a price starts `from` its lower end
            return False
        if not each.words:
            return each.before.strip() in _HARMLESS_MARKS
        if _YEAR.fullmatch(each.amount.digits) and not (each.amount.kind or is_named):
            return False  # `2015 Asian Cup`
        is_captioned = not _WORD.search(each.before) or (
            each.before.rstrip().endswith((":", "：", ".")) and not _WORD.search(each.after)
        )
        recurs = stems[_stems(each)] > least or (is_named and (is_captioned or 2 * stems[()] > len(readings)))
        return recurs and (is_captioned or is_named or each.amount.kind == PERCENT)

    return {row: each for row, each in readings.items() if is_alike(each)}


def _stems(reading: _Reading) -> tuple[str, ...]:
    return reading.words and tuple(word[:STEM].lower() for word in reading.words)


def _look_like_codes(texts: Sequence[str], readings: Iterable[_Reading], topic: str) -> bool:
    """`007`, phone numbers, barcodes, IP addresses and versions."""
    amounts = [each.amount for each in readings]
    if any(amount.kind for amount in amounts):
        return False
    digits = {amount.digits for amount in amounts}
    if any(map(_LEADING_ZERO.match, digits)) or all(map(_ADDRESS.fullmatch, digits)):
        return True
    if not any("," in each or "." in each for each in digits):
        lengths = {sum(map(str.isdecimal, each)) for each in digits}
        is_long = min(lengths) >= PHONE_DIGITS and topic not in words.COUNTS | words.NUMBERS
        return is_long and (len(lengths) <= 2 or texts[0].startswith("+"))
    # Whoever writes the number 3.9 does not write 3.10.
    fractions = {each.rpartition(".")[2] for each in digits if "." in each}
    is_uneven = any(len(each) == 1 for each in fractions) and any(each[1:] == "0" for each in fractions)
    return is_uneven and topic not in words.PRICES


def _brackets_are_minus(readings: Iterable[_Reading], topic: str, accounts: Accounts) -> bool | None:
    """`(640)` is negative among numbers without brackets. A column of `(12)` and `(7)` counts reviews."""
    amounts = [each.amount for each in readings if not each.words]
    bracketed = [amount for amount in amounts if amount.is_bracketed and not amount.sign]
    if not bracketed or topic == "rank" or all(_YEAR.fullmatch(a.digits) for a in amounts):
        return False
    if any(amount.sign == "-" and amount.is_bracketed for amount in amounts):
        return False  # `(-2.5%)` and `(1.2%)`
    if any(not amount.is_bracketed and amount.digits != "0" for amount in amounts):
        return True
    if accounts.has_negatives and topic not in {*words.COUNTS, "rating"}:
        return True
    return None if any(amount.kind for amount in bracketed) else False


def _numbers(
    readings: Mapping[int, _Reading], sources: Sequence[Source], *, are_negative: bool, are_counts: bool
) -> dict[int, Number]:
    by_language: defaultdict[str | None, list[int]] = defaultdict(list)
    for row in readings:
        by_language[sources[row].language].append(row)
    numbers: dict[int, Number] = {}
    for language, rows in by_language.items():
        amounts = [
            each.amount._replace(sign="-")
            if are_negative and each.amount.is_bracketed and not each.words
            else each.amount
            for each in map(readings.__getitem__, rows)
        ]
        read = numbers_of(amounts, language, [sources[row].page for row in rows], are_counts=are_counts)
        numbers |= {row: number for row, number in zip(rows, read, strict=True) if number}
    return numbers
