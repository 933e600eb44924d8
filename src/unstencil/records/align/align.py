"""The stages of alignment, in order: from an excerpt to values, and from values to fields."""

from collections import Counter
from dataclasses import replace

import numpy as np

from unstencil.arrays import where
from unstencil.columns.captions import attach_captions
from unstencil.columns.echoes import find_echoes
from unstencil.columns.excerpt import Excerpt
from unstencil.columns.field import Field
from unstencil.columns.merging import merge_complements
from unstencil.columns.splitting import split_values
from unstencil.columns.values import Kind, Value
from unstencil.records.align.cutting import cut_values
from unstencil.records.align.markup import read_markup
from unstencil.records.align.paths import Paths, find_paths
from unstencil.records.align.repeats import Aligner, repeating_unit

DEEPEST_NESTING = 3


def align(excerpt: Excerpt) -> list[Field]:
    """The records' fields, in the order in which a reader meets them. They have no names yet."""
    paths = find_paths(excerpt)
    values = cut_values(excerpt, paths, read_markup(excerpt, paths))
    return align_values(excerpt, values, paths)


def align_values(excerpt: Excerpt, values: list[Value], paths: Paths | None = None) -> list[Field]:
    """As `align`, for values that were cut in another way. They are in page order, and no path is negative."""
    values = attach_captions(excerpt, split_values(excerpt, values))
    fields = _fields(excerpt, paths or find_paths(excerpt), values, excerpt.count, DEEPEST_NESTING)
    return _with_rowspans(excerpt, fields) if len(excerpt.spanning) else fields


def _fields(excerpt: Excerpt, paths: Paths, values: list[Value], rows: int, nesting: int) -> list[Field]:
    fields = Aligner(excerpt, paths, values, rows).fields()
    fields = _nested(excerpt, paths, fields, nesting) if nesting else fields
    return merge_complements(sorted(fields, key=lambda field: (field.position, field.first.start)))


def _nested(excerpt: Excerpt, paths: Paths, fields: list[Field], nesting: int) -> list[Field]:
    """An element that repeats and holds several fields is a record inside the record, aligned by the same code."""
    tree = excerpt.tree
    lists = [field for field in fields if field.is_list and field.kind == Kind.TEXT and not field.caption]
    units = (repeating_unit(tree, field.values) for field in lists if field.distinct > 1)
    for unit in sorted({unit for unit in units if not tree.is_text[unit]}, key=tree.depth.__getitem__):
        roots = where(paths.of == paths.of[unit])
        row_of = np.where(tree.under(paths.of == paths.of[unit]), roots.searchsorted(np.arange(len(tree)), "right"), 0)
        inside = [field for field in fields if row_of[field.first.node] and not field.inner]
        varying = [field for field in inside if field.kind == Kind.TEXT and field.distinct > 1]
        held = Counter(row for field in varying for row in {row_of[value.node] for value in field.values})
        if 2 * sum(count > 1 for count in held.values()) < len(roots) or 2 * sum(
            bool(field.caption) for field in varying
        ) >= len(varying):
            continue
        values = [replace(value, row=int(row_of[value.node]) - 1) for field in inside for value in field.values]
        values.sort(key=lambda value: (value.node, value.start))
        inner = _fields(excerpt, paths, values, len(roots), nesting - 1)
        if len({field for field in inner if field.kind == Kind.TEXT and field.distinct > 1} - find_echoes(inner)) > 1:
            nested = Field(excerpt, [excerpt.whole(root) for root in roots.tolist()], inside[0].rows, is_list=True)
            nested.inner = inner
            # Its rows are those of the level above, which for the first level are the records.
            row_above = {row_of[value.node] - 1: value.row for field in inside for value in field.values}
            for place, value in enumerate(nested.values):
                value.row = row_above.get(place, value.row)
            fields = [*(field for field in fields if field not in inside), nested]
    return fields


def _with_rowspans(excerpt: Excerpt, fields: list[Field]) -> list[Field]:
    """A cell that spans rows gives its values to each of them."""
    filled = []
    for field in fields:
        copies = [
            replace(value, row=row)
            for value in field.values
            for row in excerpt.rows_reached.get(excerpt.cell[value.node], ())
            if row not in field.cells
        ]
        filled.append(field.with_values(field.values + copies) if copies and not field.inner else field)
    return filled
