"""The stages of alignment, in order."""

from collections import Counter
from dataclasses import replace
from functools import partial

from unstencil.arrays import where
from unstencil.columns.table import Series
from unstencil.language import Type
from unstencil.page.selectors import Selectors
from unstencil.records.align.captions import attach_captions
from unstencil.records.align.excerpt import Excerpt
from unstencil.records.align.fields import Field, make_fields
from unstencil.records.align.flow import find_flow
from unstencil.records.align.merging import merge_complements
from unstencil.records.align.naming import name_fields
from unstencil.records.align.pruning import prune
from unstencil.records.align.routes import Routes, find_routes
from unstencil.records.align.splitting import split_fields
from unstencil.records.align.strands import find_strands
from unstencil.records.align.values import Kind, cut_values, recurring_texts

DEEPEST_NESTING = 3


def tabulate(excerpt: Excerpt) -> tuple[Series, ...]:
    """The records' columns."""
    selectors, records = Selectors(excerpt.tree), range(excerpt.count)
    columns = [
        Series(field.name, field.type, tuple(map(field.cells.get, records)), partial(selectors.of, field.owners))
        for field in align(excerpt)
    ]
    if excerpt.level.any() and all(column.name != "depth" for column in columns):
        columns.append(Series("depth", Type.INTEGER, tuple(map(str, excerpt.level.tolist()))))
    return tuple(columns)


def align(excerpt: Excerpt, nesting: int = 0) -> list[Field]:
    tree, routes, recurs = excerpt.tree, find_routes(excerpt), recurring_texts(excerpt)
    values = attach_captions(tree, cut_values(excerpt, routes, find_flow(excerpt, routes, recurs)))
    if not len(values):
        return []
    fields = make_fields(excerpt, routes, values, find_strands(tree, routes, values, recurs))
    if nesting < DEEPEST_NESTING:
        fields = _nest(excerpt, routes, fields, nesting)
    fields = split_fields(merge_complements(tree, routes, fields, excerpt.count))
    _fill_rowspans(excerpt, fields)
    return name_fields(excerpt, prune(tree, fields, excerpt.count))


def _nest(excerpt: Excerpt, routes: Routes, fields: list[Field], nesting: int) -> list[Field]:
    """An element that repeats and holds several fields is a record inside the record, aligned by the same code."""
    lists = [field for field in fields if field.is_list and field.kind == Kind.TEXT and field.unit in field.routes[1:]]
    if not lists:
        return fields
    varying = Counter(
        route for field in fields if field.kind == Kind.TEXT and field.distinct > 1 for route in field.routes
    )
    for field in sorted(lists, key=lambda each: len(each.routes) - each.routes.index(each.unit)):
        if varying[field.unit] < 2 or not any(each is field for each in fields):
            continue
        roots = where(routes.of == field.unit)
        parts = align(excerpt.within(roots), nesting + 1)
        cells: dict[int, list[dict[str, object]]] = {}
        for place, record in enumerate(excerpt.record[roots].tolist()):
            if any(place in part.cells for part in parts):
                cells.setdefault(record, []).append({part.name: part.cells.get(place) for part in parts})
        if len(parts) > 1:
            level = field.routes.index(field.unit)
            nested = replace(
                field, cells=cells, owners=roots, type=Type.RECORDS, caption="", link=-1, distinct=len(roots)
            )
            nested.ancestry, nested.routes = field.ancestry[level:], field.routes[level:]
            fields = [
                nested if each is field else each for each in fields if each is field or field.unit not in each.routes
            ]
    return fields


def _fill_rowspans(excerpt: Excerpt, fields: list[Field]) -> None:
    """A cell that spans rows gives its values to each of them."""
    under: dict[object, list[Field]] = {}
    for field in fields:
        under.setdefault(field.heading, []).append(field)
    origins, headings = excerpt.record[excerpt.spanning].tolist(), excerpt.heading[excerpt.spanning].tolist()
    for origin, heading, record in zip(origins, headings, excerpt.spanned.tolist(), strict=True):
        for field in under.get(heading, ()):
            if origin in field.cells:
                field.cells.setdefault(record, field.cells[origin])
