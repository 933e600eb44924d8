"""Find the fields that only say again what another one says."""

import re

from unstencil.columns.captions import is_lead_in
from unstencil.columns.field import Field
from unstencil.columns.sorts import MONEY
from unstencil.columns.table.cells import as_text
from unstencil.columns.values import Kind

MOST_COMPARED = 60  # fields that one is checked against, which keeps the work linear
COMPARED_ROWS = 3
COMPARED_LENGTH = 300
SHORTEST_QUOTED = 8
INITIALS = 1
NEW_WORDS = 0.4  # the share of its words that makes a hidden text more than an echo

_WORD = re.compile(r"\w+")
_SCORE = re.compile(r"\d[.,]\d")
_CUT_OFF = re.compile(r"\s*(?:\.\.\.|…)$")


def find_echoes(fields: list[Field]) -> set[Field]:
    """Of fields that say the same, the visible, the fullest and the most prominent is the original."""
    originals: list[Field] = []
    texts = [field for field in fields if field.is_text and not field.inner]
    for field in sorted(texts, key=lambda each: (each.kind, -len(each.cells), not each.in_heading, not each.links[0])):
        others = originals[:MOST_COMPARED]
        if not any(_repeats(field, other) for other in others) and not _adds_nothing(field, others):
            originals.append(field)
    quoting = {field for field in originals if any(_quotes(field, other) for other in originals[:MOST_COMPARED])}
    return set(texts) - set(originals) | quoting


def _repeats(field: Field, other: Field) -> bool:
    """Whether it has the other's value wherever it has any. Under two captions, both stay."""
    first = field.first
    if (cell := other.cells.get(first.row)) is None or not _is_same(field.cells[first.row], cell):
        return False
    has_own_caption = field.caption != other.caption and all(map(_names, (field.caption, other.caption)))
    if field.kind == Kind.TEXT and (has_own_caption or field.heading != other.heading):
        return False
    if field.kind == Kind.TEXT and field.distinct == 1 and first.text.isdigit():  # two counts may both be zero
        return False
    return all(_is_same(cell, other.cells.get(row)) for row, cell in field.cells.items())


def _names(caption: str) -> bool:
    return bool(caption) and not is_lead_in(caption)


def _is_same(echo: object, original: object) -> bool:
    if not isinstance(echo, str) or echo == original:
        return echo == original
    if isinstance(original, list):
        return echo in original
    if not isinstance(original, str) or echo[0].lower() != original[0].lower():
        return False
    if len(echo) <= INITIALS and echo.isupper() and len(original) > INITIALS:  # in place of a portrait
        return True
    stem = _CUT_OFF.sub("", echo[-8:])
    return echo.lower() == original.lower() or (stem != echo[-8:] and original.startswith(echo[:-8] + stem))


def _quotes(field: Field, other: Field) -> bool:
    """Whether it is fixed words around the other's value, as in "Add Trail Runner to wishlist"."""
    cell, quoted = field.cells[field.first.row], other.cells.get(field.first.row)
    if not isinstance(quoted, str) or quoted not in field.first.text or quoted == cell or field.in_heading:
        return False
    frames = (as_text(each).replace(as_text(other.cells.get(row)), "").rstrip("s") for row, each in field.cells.items())
    frame = next(frames)
    if any(each != frame for each in frames):
        return False
    if frame == "()":
        return not quoted[0].isdigit()  # a count in brackets may equal another by chance
    # The words around a short value are what names it, unless the original is plain without them.
    is_plain = other.caption or other.sort == MONEY or _SCORE.fullmatch(quoted)
    return field.distinct > (1 if len(quoted) >= SHORTEST_QUOTED else 2 if is_plain else len(field.values))


def _adds_nothing(field: Field, shown: list[Field]) -> bool:
    """Whether a text that is not shown only says again, in other words, what the record shows."""
    if field.kind == Kind.TEXT or field.caption:
        return False
    rows = list(field.cells)[:COMPARED_ROWS]
    said = [set(_WORD.findall(as_text(field.cells[row])[:COMPARED_LENGTH].lower())) for row in rows]
    fixed = set.intersection(*said) if len({*map(frozenset, said)}) > 1 else set()
    for row, words in zip(rows, said, strict=True):
        known = " ".join([as_text(other.cells.get(row))[:COMPARED_LENGTH] for other in shown]).lower()
        new = [w for w in words - fixed if w not in known or (w.isdigit() and w not in _WORD.findall(known))]
        if any(map(str.isdigit, new)) or len(new) > NEW_WORDS * len(words - fixed):
            return False
    return True
