"""Split a text that holds several facts: `12 points · by ann · 3 hours ago`.

A column's texts are all cut at the same marks. A mark is a separator, a word that opens a fact, `DATES`
or `CLOCK`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from unstencil.columns.excerpt import Excerpt
from unstencil.columns.sorts import DATE, TEXT, sort_of
from unstencil.columns.values import PUNCTUATION, SEPARATORS, Kind, Value, by_path, sample_of, trimmed
from unstencil.language import Type, type_of
from unstencil.language.amounts import MONEY, amounts_of_shape
from unstencil.language.dates import find_dates
from unstencil.language.lexicon import any_of
from unstencil.language.phrases import captions, contents
from unstencil.language.shapes import shape_of
from unstencil.language.words.captions import BY
from unstencil.page import Hint

LINE = "\n"
DATES = "<date>"  # cuts before and after each date
CLOCK = "<time>"  # cuts before the first time of day
BRACKET = "("

SAMPLED = 8
PROBED = 2
MOST = 0.6  # of the texts have a mark that the template wrote
NEARLY_ALL = 0.85
LONGEST_PART = 70  # on average
MOST_PARTS = 8
FEWEST_APPOINTMENTS = 5
LONGEST_DATE = 6  # words
MOST_WORDS_BESIDE = 4  # a date; more make a sentence
LONGEST_LINE_OF_FACTS = 110

_CUT_OFF = ("...", "…")
_STRONG = (*SEPARATORS, " // ")
_WEAK = (LINE, " / ", " — ", " – ", " - ", ", ")  # these also occur inside a name, an address or a range
_STRONG_MARK = re.compile(f"[{SEPARATORS}\n]")
_PER_UNIT = re.compile(r"\*? / (?:\d+ ?)?[^\W\d]{1,6}[.²]?")
_ROUND_TIME = re.compile(r"(?<![\d:])\d\d?(?:[:h](?:00|15|30|45)(?![\d:])|h\b| ?[ap]\.?m\b)", re.IGNORECASE)
_BEFORE_CLOCK = re.compile(r"(?:,| [@•·|–-]| (?:at|um|à|om|kl\.))?\s+(?=\d\d?(?::\d\d|h| ?[ap]\.?m\b))", re.IGNORECASE)
_HAS_MARK = re.compile(rf"[{SEPARATORS}\n:：#(,/\d]| [—–-] | [a-z]{{2,4}}\b")
_OPENS_FACT = re.compile(r"(?<=\S\s)[^\W\d_]+(?:\.?[:：](?!//)| #)")
_BY = re.compile(rf"(?<=\S )(?:{any_of(BY)})(?= [^\W\d]|$)")
_CAPTIONED_LINE = re.compile(r"^[^\W\d][^:：\n]{0,30}[:：]", re.MULTILINE)
_COUNT_IN_BRACKETS = re.compile(r".*[^\s(] ?\([\d.,]+\)")


def split_values(excerpt: Excerpt, values: list[Value]) -> list[Value]:
    marks = {}
    for path, alike in by_path(values).items():
        if alike[0].kind <= Kind.HIDDEN and len(alike) >= min(2, excerpt.count):
            # A path may hold several things in each record, of which only one is a line of facts.
            lines = [value for value in alike if _STRONG_MARK.search(value.text)] if len(alike) > excerpt.count else []
            texts = [value.text for value in sample_of(lines if 2 * len(lines) > excerpt.count else alike, SAMPLED)]
            if _share(_HAS_MARK, texts) < MOST:
                continue
            is_delivery = "shipping" in captions().within(excerpt.tree.classes[alike[0].owner])
            if found := marks_of(texts, is_name=_is_name(excerpt, alike[0]), is_delivery=is_delivery):
                marks[path] = found
    if not marks:
        return values
    return [
        part
        for value in values
        for part in (cut_at(value, value.split + marks[value.path]) if value.path in marks else (value,))
    ]


def cut_at(value: Value, marks: tuple[str, ...]) -> list[Value]:
    return [value.part(start, stop, marks) for start, stop in pieces(value.text, marks)]


def pieces(text: str, marks: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """The spans of the text's facts. No separator cuts a date."""
    gaps = [match.span() for match in _cutter(marks).finditer(text)]
    if "(" in text and " / " in marks:  # as in `(£0.80 / 100g)`
        gaps = [
            (at, end) for at, end in gaps if text[at:end] != " / " or text.count("(", 0, at) == text.count(")", 0, at)
        ]
    if DATES in marks or (gaps and not set(marks).isdisjoint(_WEAK[1:])):
        dates = _dates_in(shape_of(text))
        gaps = [gap for gap in gaps if not any(start < gap[0] < stop for start, stop in dates)]
        gaps = sorted(gaps + [(edge, edge) for span in dates for edge in span] * (DATES in marks))
    if CLOCK in marks and (clock := _BEFORE_CLOCK.search(text)):
        gaps = sorted([*gaps, clock.span()])
    for (_, start), (stop, _) in pairwise([(0, 0), *gaps, (len(text), 0)]):
        low, high = trimmed(text[start:stop])
        if text[start + low : start + high] not in PUNCTUATION:
            yield start + low, start + high


@lru_cache(maxsize=1024)
def _dates_in(shape: str) -> list[tuple[int, int]]:
    return [(each.start, each.end) for each in find_dates(shape)]


@lru_cache(maxsize=256)
def _cutter(marks: tuple[str, ...]) -> re.Pattern[str]:
    def expression(mark: str) -> str:
        if mark == BRACKET:
            return r"(?=\([\d.,]+\)$)"
        return rf"(?<=\s)(?={re.escape(mark)}(?!\w))" if mark[0].isalpha() else re.escape(mark)

    return re.compile("|".join(expression(mark) for mark in marks if mark not in {"", DATES, CLOCK}) or "(?!)")


def marks_of(texts: Sequence[str], *, is_name: bool, is_delivery: bool = False) -> tuple[str, ...]:
    """The marks that stand between the facts of these texts. A name is cut only where that gives typed values."""
    if not (is_name or is_delivery) and _are_appointments(texts):
        return (CLOCK,)
    if len(set(texts)) == 1 < len(texts) or all(type_of(text) != Type.TEXT for text in texts):
        return ()
    if sum(text.startswith(_CUT_OFF) for text in texts) >= MOST * len(texts):
        return ()  # passages quoted from other pages, with the marks that those had
    joined = "".join(texts)
    marks = tuple(mark for mark in _STRONG if mark in joined)
    if not _cuts_most(texts, marks) or (is_name and "|" in marks and not _are_unlike(texts, marks)):
        marks = ()
    if sum(len(_CAPTIONED_LINE.findall(text)) > 1 for text in texts) >= MOST * len(texts):
        return (*marks, LINE) if _cuts_most(texts, (LINE,), most_parts=3 * MOST_PARTS) else marks
    if len(joined) > LONGEST_LINE_OF_FACTS * len(texts):
        return marks
    marks += tuple(mark for mark in _WEAK if mark in joined and _are_unlike(_cut(texts, marks), (mark,), len(texts)))
    is_a_series = is_name and len({text.rpartition(BRACKET)[0] for text in texts}) < len(set(texts))  # `Part (2)`
    if _share(_COUNT_IN_BRACKETS, texts, whole=True) >= NEARLY_ALL and not is_a_series:
        marks += (BRACKET,)
    if is_name or len(texts) == 1:
        return marks
    marks += _opening_words(_cut(texts, marks), len(texts))
    if is_delivery or sum("shipping" in contents().within(text) for text in texts) >= MOST * len(texts):
        return marks  # its day is no date of the record's
    has_dates = _nearly_all(any(map(_has_date_among_words, _cut([text], marks))) for text in texts)
    return marks + (DATES,) * has_dates


def _are_appointments(texts: Sequence[str]) -> bool:
    """Events start at round times, which get a column of their own. A post's time is a part of its date."""
    if len(set(texts)) < FEWEST_APPOINTMENTS or not all(map(_ROUND_TIME.search, texts)):
        return False
    clocks = zip(texts, map(_BEFORE_CLOCK.search, texts), strict=True)
    return all(clock and sort_of(text[: clock.start()]) == DATE for text, clock in clocks)


def _nearly_all(verdicts: Iterator[bool]) -> bool:
    """All but one of a sample. Verdicts are dear, so it stops at the second that fails."""
    results = []
    for verdict in verdicts:
        results.append(verdict)
        if results.count(False) > 1:
            return False
    return sum(results) >= NEARLY_ALL * len(results)


def _is_name(excerpt: Excerpt, value: Value) -> bool:
    tree, owner = excerpt.tree, value.owner
    return bool(excerpt.in_heading[owner] or tree.name[owner] == "a" or tree.hints[owner] & Hint.TITLE)


def _share(pattern: re.Pattern[str], texts: Sequence[str], *, whole: bool = False) -> float:
    return sum(map(bool, map(pattern.fullmatch if whole else pattern.search, texts))) / len(texts)


def _cut(texts: Sequence[str], marks: tuple[str, ...]) -> Sequence[str]:
    return [text[start:stop] for text in texts for start, stop in pieces(text, marks)] if marks else texts


def _cuts_most(texts: Sequence[str], marks: tuple[str, ...], most_parts: int = MOST_PARTS) -> bool:
    counts = [len(_cut([text], marks)) for text in texts]
    is_usual = sum(count > 1 for count in counts) >= MOST * len(texts)
    return is_usual and max(counts) <= most_parts and sum(map(len, texts)) <= LONGEST_PART * sum(counts)


def _are_unlike(texts: Sequence[str], marks: tuple[str, ...], cells: int = 0) -> bool:
    """Whether most cells give parts of two sorts, in the same order, as `2011 / 73962 km` does."""
    needed = max(MOST * (cells or len(texts)), 1)
    marked = [text for text in texts if any(mark in text for mark in marks)]
    if sum(any(map(str.isdigit, text)) for text in marked) < needed:
        return False
    # A quick look, before each text is searched for dates that must stay whole.
    rough = (_cutter(marks).split(text)[:3] for text in marked[:PROBED])
    if not any(len({sort_of(part.strip()) for part in each}) > 1 for each in rough):
        return False
    parts = [_cut([text], marks) for text in marked if type_of(text) == Type.TEXT and not _cuts_a_price(text, marks)]
    sorts = Counter(tuple(map(sort_of, each[:3])) for each in parts if 1 < len(each) <= MOST_PARTS)
    if marks == (", ",):  # an address or a byline has a number among its words too
        return any(count >= needed and len(set(each) - {TEXT, DATE, "time"}) > 1 for each, count in sorts.items())
    return any(count >= needed and len(set(each)) > 1 and set(each) != {DATE, "time"} for each, count in sorts.items())


def _cuts_a_price(text: str, marks: tuple[str, ...]) -> bool:
    """A range such as `$40 - 55`, or a rate such as `18 € / kg`."""
    prices = (each for each in amounts_of_shape(shape_of(text), None) if each.kind == MONEY)
    wholes = (text[each.start : None if _PER_UNIT.fullmatch(text, each.end) else each.end] for each in prices)
    return any(mark in each for each in wholes for mark in marks)


def _opening_words(texts: Sequence[str], cells: int) -> tuple[str, ...]:
    """Captions in the middle of the texts, and words such as `by`."""
    found = Counter(word for text in texts for word in {*_OPENS_FACT.findall(text), *_BY.findall(text)})
    marks = []
    for word, count in sorted(found.items()):
        if count >= MOST * cells:
            heads = [text.partition(f" {word}")[0].split() for text in texts if f" {word}" in text]
            fixed = _shared_end(heads)
            # `Started by` and `Most recent by` are two captions, with no fact before them.
            if len({tuple(head) for head in heads}) > (2 if word.isalpha() else 1):
                marks.append(" ".join([*fixed, word]) if all(map(str.isalpha, fixed)) else word)
    return tuple(marks)


def _shared_end(heads: list[list[str]]) -> list[str]:
    shared: list[str] = []
    for words in zip(*map(reversed, heads), strict=False):
        if len(set(words)) > 1:
            break
        shared.insert(0, words[0])
    return shared


def _has_date_among_words(text: str) -> bool:
    """Digits right beside a date may be a part of it that was not understood."""
    if text.count(" ") > LONGEST_DATE + 2 * MOST_WORDS_BESIDE or not any(map(str.isdigit, text)):
        return False
    if not (dates := find_dates(text)) or sort_of(text) == DATE:
        return False
    before, after = text[: dates[0].start].split(), text[dates[0].end :].split()
    is_apart = not any(character.isdigit() for word in (*before[-1:], *after[:1]) for character in word)
    is_line = max(len(before), len(after)) <= MOST_WORDS_BESIDE and any(
        map(str.isdigit, text[dates[0].start : dates[0].end])
    )
    return is_apart and is_line and any(map(str.isalpha, "".join(before + after)))
