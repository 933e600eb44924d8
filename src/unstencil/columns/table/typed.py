"""Convert columns for the typed formats. What a number or a date does not say is kept in a column beside it."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple, TypeAlias

from unstencil.columns.table.cells import Cell, Series, Source
from unstencil.columns.table.table import Table
from unstencil.columns.table.typed_dates import read_dates
from unstencil.columns.table.typed_numbers import Accounts, read_numbers
from unstencil.language import Type
from unstencil.language.amounts import MONEY, PERCENT
from unstencil.language.numbers import Number

TypedCell: TypeAlias = Cell | Number | date

_NEVER_TYPED = {Type.URL, Type.IMAGE, Type.RECORDS}
_EMPTY = frozenset({"", "-", "–", "—", "−", "―", "‐", "－", "--", "---"})


class TypedColumn(NamedTuple):
    name: str
    cells: Sequence[TypedCell]
    repeats_a_unit: bool = False  # a currency or unit that is the same in every row


class _Typed(NamedTuple):
    cells: Sequence[TypedCell]
    says_more: bool = False  # whether some cell's text holds more than its value and unit


def typed_columns(table: Table) -> list[TypedColumn]:
    """Each column, and after a typed one its `NAME_currency` or `NAME_unit` and its `NAME_text` where needed."""
    taken, columns = set(table.names), []
    for series, typed in zip(table.series, _type_all(table, table.series), strict=True):
        columns.append(TypedColumn(series.name, typed.cells))
        for companion in _companions(series, typed):
            name = f"{series.name}_{companion.name}"
            while name in taken:
                name += "_"
            taken.add(name)
            columns.append(companion._replace(name=name))
    return columns


def typed_cells(series: Series, table: Table) -> Sequence[TypedCell]:
    """One column of the table as numbers or dates where it allows that, and else as it is."""
    return next(_type_all(table, [series])).cells


def _type_all(table: Table, columns: Sequence[Series]) -> Iterator[_Typed]:
    sources = table.sources or [Source(table.language)] * len(table)
    accounts = Accounts(table.series)
    for series in columns:
        if series.type in _NEVER_TYPED or not {*map(type, series.cells)} <= {str, type(None)}:
            yield _Typed(series.cells)
            continue
        texts = {row: cell for row, cell in enumerate(series.cells) if isinstance(cell, str) and cell not in _EMPTY}
        read = read_dates(series, texts, sources) or read_numbers(series, texts, sources, accounts)
        if read is None:
            yield _Typed(series.cells)
        else:
            values, says_more = read
            yield _Typed(_of_one_class([values.get(row) for row in range(len(series.cells))]), says_more)


def _of_one_class(cells: list[Number | date | None]) -> Sequence[TypedCell]:
    """Days become midnights if any cell has a time, and zones are dropped unless every cell has one."""
    times = [cell for cell in cells if isinstance(cell, datetime)]
    if not times or sum(each.tzinfo is not None for each in times) == len(cells) - cells.count(None):
        return cells
    return [_without_zone(cell) if isinstance(cell, date) else cell for cell in cells]


def _without_zone(day: date) -> datetime:
    return day.replace(tzinfo=None) if isinstance(day, datetime) else datetime(day.year, day.month, day.day)


def _companions(series: Series, typed: _Typed) -> Iterator[TypedColumn]:
    amounts = [cell.amount for cell in typed.cells if isinstance(cell, Number)]
    if kinds := {amount.kind for amount in amounts} - {"", PERCENT}:
        units = [cell.amount.unit or None if isinstance(cell, Number) else None for cell in typed.cells]
        yield TypedColumn("currency" if kinds == {MONEY} else "unit", units, len({*units} - {None}) == 1)
    if typed.says_more:
        yield TypedColumn("text", series.cells)
