"""Once a field's meaning is known, cut off the fixed words that only announce it: `by Ann`, `Rated 4.5 out of 5`."""

import re

from unstencil.columns.field import Field
from unstencil.columns.values import Kind, Value
from unstencil.language.phrases import captions

MOST = 0.6
LONGEST_LEAD_IN = 3  # words

SCORE = r"(\d+(?:[.,]\d+)?)"
_NAMES = frozenset({"author", "last_author", "seller", "company", "publisher", "brand", "category", "sku"})
_NUMBERS = re.compile(r"\d+(?:[.,]\d+)?")
_WORD = re.compile(r"\S+\s+(?:[#:]\s*)?")


def without_lead_in(field: Field) -> Field:
    if field.is_list:
        return field
    if field.meaning == "rating" and field.kind != Kind.TEXT:
        # A screen reader's sentence says what the stars show, and only its first number varies.
        scores = [_NUMBERS.search(text) for text in field.texts]
        frames = {_NUMBERS.sub("", text).replace("s", "") for text in field.texts}
        if len(frames) <= 2 and all(scores) and all(len(_NUMBERS.findall(text)) <= 2 for text in field.texts):
            for value, score in zip(field.values, filter(None, scores), strict=True):
                value.pattern = SCORE
                value.cut_to(*score.span())
            return field.with_values(field.values)
    if field.meaning in _NAMES and 2 * sum(map(_lead_in, field.values[:6], [field.meaning] * 6)) > len(
        field.values[:6]
    ):
        lengths = [_lead_in(value, field.meaning) for value in field.values]
        if sum(map(bool, lengths)) >= MOST * len(lengths):
            for value, length in zip(field.values, lengths, strict=True):
                if length:
                    value.caption = value.text[:length].rstrip(" :")
                    value.cut_to(length, len(value.text))
            cut = field.with_values(field.values)
            cut.caption = ""
            return cut
    return field


def _lead_in(value: Value, meaning: str) -> int:
    """How many characters of the value are a caption."""
    if value.caption or value.pattern:
        return 0
    ends = [word.end() for word, _ in zip(_WORD.finditer(value.text), range(LONGEST_LEAD_IN), strict=False)]
    for end in reversed(ends):
        words = value.text[:end].split()
        is_by = (
            len(words[-1]) <= len("door")
            and words[-1].islower() | (len(words) == 1)
            and "author" in captions().of_phrase(words[-1])
            and words[-1].lower() != "user"
        )
        is_caption = (len(words) > 1 or meaning == "sku") and meaning in captions().of_phrase(value.text[:end])
        if end < len(value.text) and (is_by or is_caption or (meaning == "sku" and words[-1] == "#")):
            return end
    return 0
