"""Name a column that has no meaning in the vocabulary by the words that stand in or beside all its values."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from unstencil.columns.captions import is_lead_in
from unstencil.columns.field import Field
from unstencil.columns.names import as_name
from unstencil.columns.sorts import TEXT
from unstencil.columns.values import sample_of
from unstencil.language import Type
from unstencil.language.currencies import CURRENCY_SHAPE
from unstencil.language.lexicon import any_of
from unstencil.language.phrases import contents
from unstencil.language.words.captions import FROM, NOW

SHORTEST_WORD = 3  # bytes
COMPARED = 12
LONGEST_WORDED = 45  # characters, on average
MOST_WORDS = 4
FEWEST_KINDS = 3  # of values that end in one word, for it to be what they are kinds of

_WORDS = r"[^\W\d_]+(?: [^\W\d_]+)*"
_BEFORE_NUMBER = re.compile(rf"({_WORDS})\.? (?:[#№]|(?:{CURRENCY_SHAPE} ?)?\d)")
_AFTER_NUMBER = re.compile(rf"(?:[^\W\d]+ )?\(?[\d.,+ ]*\d[a-zA-Z]{{0,2}}\+? ({_WORDS})\.?\)?")
_AFTER_KIND = re.compile(r"[^\W\d]+ ([^\W\dA-Z]+)")
_FROM = re.compile(any_of(FROM | NOW))


def name_from_words(field: Field) -> str:
    """It is empty where no words will do."""
    usable = (each for each in _offers(field) if "action" not in contents().within(each))
    return next((name for name in map(as_name, usable) if len(name.encode()) >= SHORTEST_WORD), "")


def _offers(field: Field) -> Iterator[str]:
    texts = sample_of(list(dict.fromkeys(field.texts)), COMPARED)
    is_worded = not field.is_list and field.mean_length <= LONGEST_WORDED and field.type == Type.TEXT
    after = _shared(list(map(_AFTER_NUMBER.fullmatch, texts))) if is_worded else ""
    if is_worded and len(texts) > 1 and not after:
        before = _shared(list(map(_BEFORE_NUMBER.match, texts)))  # `Owner 2`
        yield "" if _FROM.fullmatch(before) or (is_lead_in(before) and " " not in before) else before
    marks = (field.excerpt.mark[element] or "" for element in field.own_elements)
    labels = (mark.partition("=")[2] for mark in marks if mark.startswith(("[title", "[aria-label")))
    beside = field.first.beside * (field.sort != TEXT and not field.is_list)  # beside words it may as well be a badge
    yield from (each for each in (beside, *labels) if not is_lead_in(each) and not any(map(str.isdigit, each)))
    yield after  # `399 stars today`
    if is_worded and len(texts) >= FEWEST_KINDS:
        yield _shared(list(map(_AFTER_KIND.fullmatch, texts)))  # `slim fit`


def _shared(matches: Sequence[re.Match[str] | None]) -> str:
    """The opening words that all have, but for a plural."""
    phrases = [match[1].lower().split() for match in matches if match]
    if len(phrases) < len(matches):
        return ""
    alike = takewhile(lambda words: len({word.rstrip("s") for word in words}) == 1, zip(*phrases, strict=False))
    shared = list(map(max, alike))
    return " ".join(shared if len(shared) <= MOST_WORDS else shared[:1])
