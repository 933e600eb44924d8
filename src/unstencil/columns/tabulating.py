"""Fields to a table, with an account of every visible character: it is in a cell, in a name, or left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from unstencil.columns.choice import Choice
from unstencil.columns.examples import with_examples
from unstencil.columns.excerpt import Excerpt
from unstencil.columns.field import Field
from unstencil.columns.finishing import AddKeys, Columns, finish
from unstencil.columns.meaning.naming import plain_name
from unstencil.columns.names import Basis, as_name, numbered
from unstencil.columns.rules.writer import write_rule
from unstencil.columns.table import Series, Table
from unstencil.columns.table.left_out import LeftOut, Why, gathered
from unstencil.columns.values import Kind, Value
from unstencil.language import Type

PUT_BACK = "left_out"  # the column for the texts that have no field


class Stray(NamedTuple):
    """A text that stands in or after a row, and is in no field."""

    row: int
    why: Why
    text: str


def tabulate(
    excerpt: Excerpt, fields: list[Field], choice: Choice, strays: Sequence[Stray] = (), add_keys: AddKeys | None = None
) -> Table:
    """The columns of an excerpt's fields, before the choice of columns."""
    columns = finish(fields, add_keys=add_keys)
    if choice.examples:
        columns = with_examples(excerpt, fields, columns, choice.examples)
    if not choice.all_columns:
        return Table(tuple(map(as_series, columns.kept)), find_left_out=partial(_left_out, excerpt, columns, strays))
    put_back = [field for field in columns.dropped if any(value.kind == Kind.TEXT for value in field.values)]
    for field in put_back:
        field.name = columns.dropped[field] if columns.dropped[field] != "interface" else plain_name(field)
    series = [as_series(field) for field in (*columns.kept, *put_back)]
    cells: list[list[str]] = [[] for _ in range(excerpt.count)]
    for row, _, text in (*_between_values(excerpt, columns), *strays):
        cells[row].append(text)
    series += [Series(PUT_BACK, Type.TEXT, tuple(cell or None for cell in cells))] * any(cells)
    names = numbered(each.name for each in series)
    return Table(tuple(replace(each, name=name) for each, name in zip(series, names, strict=True)))


def as_series(field: Field) -> Series:
    cells = tuple(map(field.cells.get, range(field.rows)))
    stated = (
        () if field.is_list else field.excerpt.stated_in({each.row: each.node for each in field.values}, field.rows)
    )
    return Series(field.name, field.type, cells, partial(write_rule, field), field.meaning, field.basis, values=stated)


def _left_out(excerpt: Excerpt, columns: Columns, strays: Sequence[Stray]) -> tuple[LeftOut, ...]:
    dropped = ((why, value.text) for field, why in columns.dropped.items() for value in _shown(field))
    return gathered([*dropped, *((why, text) for _, why, text in (*_between_values(excerpt, columns), *strays))])


def _shown(field: Field) -> Iterator[Value]:
    if field.inner:
        return (value for inner in field.inner for value in _shown(inner))
    return (value for value in field.values if value.kind == Kind.TEXT)


def _between_values(excerpt: Excerpt, columns: Columns) -> Iterator[Stray]:
    """The visible text that no value covers, less the captions that name a column."""
    whole, edges = excerpt.shown.whole, excerpt.shown.offset[excerpt.edges].tolist()
    spans = [(value.start, value.stop) for field in (*columns.kept, *columns.dropped) for value in _shown(field)]
    named = Counter({field.name: len(field.values) for field in columns.kept if field.basis == Basis.CAPTION})
    row, at = 0, 0
    for start, stop in sorted([*spans, *((edge, edge) for edge in edges)], key=itemgetter(0, 1)):
        while row + 1 < excerpt.count and at >= edges[row + 1]:
            row += 1
        for line in whole[at:start].splitlines():
            if named[name := as_name(text := line.strip())]:
                named[name] -= 1
            elif text:
                yield Stray(row, "interface", text)
        at = max(at, stop)
