"""Split several attributes in one text: `12 points · by ann · 3 hours ago`."""

import re
from collections import Counter
from dataclasses import replace

from unstencil.language import Type, common_type
from unstencil.page import Hint
from unstencil.records.align.fields import Field, sample_of
from unstencil.records.align.holistic import align_records
from unstencil.records.align.pairwise import Traits
from unstencil.records.align.strands import describe
from unstencil.records.align.values import Kind

LONGEST_PART = 70
MOST_PARTS = 8

_SEPARATOR = re.compile(r" [|·•│] |\s?[｜・]\s")
_LOOSE_ENDS = "|·•│,;–—- "
_CAPTIONED = re.compile(r"([^\W\d][^:：]{0,24})(?:: |：)(.+)")


def split_fields(fields: list[Field]) -> list[Field]:
    return [part for field in fields for part in _split(_trimmed(field))]


def _trimmed(field: Field) -> Field:
    """Without the separator that stood between this field and the next."""
    if field.kind != Kind.TEXT or field.unit >= 0 or field.type != Type.TEXT:
        return field
    opens = all(text[:2].rstrip() in _LOOSE_ENDS and text[1:2] == " " for text in field.sample)
    closes = all(text[-1] in _LOOSE_ENDS for text in field.sample)
    if not (opens or closes):
        return field
    cells = {record: _trim(text, opens, closes) for record, text in field.cells.items()}
    return _with_cells(field, cells)


def _trim(text: str, opens: bool, closes: bool) -> str:
    text = text[2:] if opens and text[0] in _LOOSE_ENDS and text[1:2] == " " else text
    return (text.rstrip(_LOOSE_ENDS) if closes else text) or text


def _split(field: Field) -> list[Field]:
    is_phrase = field.in_heading or field.anchor >= 0 or field.hints & Hint.TITLE or field.has_header
    if field.kind != Kind.TEXT or field.unit >= 0 or field.type != Type.TEXT or is_phrase:
        return [field]
    if sum(bool(_SEPARATOR.search(text)) for text in field.sample) < 0.6 * len(field.sample) or len(field.cells) < 2:
        return [field]
    parts = {
        record: [part for part in _SEPARATOR.split(text) if part] or [text] for record, text in field.cells.items()
    }
    counts = Counter(map(len, parts.values()))
    if max(counts) > MOST_PARTS or counts[1] > 0.3 * len(parts) or len(counts) > 3:
        return [field]
    texts = [part for pieces in parts.values() for part in pieces]
    if sum(map(len, texts)) > LONGEST_PART * len(texts):
        return [field]

    described = describe(texts, len(parts))
    shapes = [tuple(Traits(0, 0, 0, *described[part]) for part in pieces) for pieces in parts.values()]
    columns: dict[int, dict[int, str]] = {}
    aligned = zip(parts.items(), align_records(shapes), strict=True)
    for (record, pieces), labels in sorted(aligned, key=lambda each: -len(each[1])):
        for piece, label in zip(pieces, labels, strict=True):
            columns.setdefault(label, {})[record] = piece
    return [_uncaptioned(_with_cells(field, cells), place) for place, cells in enumerate(columns.values())]


def _uncaptioned(field: Field, place: int) -> Field:
    field.caption = "" if place else field.caption
    matches = {record: match for record, text in field.cells.items() if (match := _CAPTIONED.fullmatch(text))}
    if len(matches) == len(field.cells) and len(captions := {match[1] for match in matches.values()}) == 1:
        field.caption = captions.pop()
        return _with_cells(field, {record: match[2] for record, match in matches.items()})
    return field


def _with_cells(field: Field, cells: dict[int, str]) -> Field:
    texts = list(cells.values())
    sample = sample_of(texts)
    return replace(field, cells=cells, sample=sample, type=common_type(sample), distinct=len(set(texts)), neighbours=[])
