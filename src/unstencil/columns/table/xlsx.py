"""A workbook that is ready to use: typed cells, a frozen header with filters, and nothing that runs."""

from collections.abc import Callable
from datetime import date, datetime
from functools import cache
from io import BytesIO
from typing import IO, Any

import xlsxwriter

from unstencil.columns.table.cells import as_text
from unstencil.columns.table.table import Table
from unstencil.columns.table.typed import TypedCell, TypedColumn, typed_columns
from unstencil.errors import OutputError
from unstencil.language.amounts import PERCENT
from unstencil.language.numbers import Number

# Excel's limits.
MOST_ROWS = 1_048_575
MOST_COLUMNS = 16_384
LONGEST_CELL = 32_767
FIRST_YEAR = 1900

WIDEST_COLUMN = 60
_CREATED = datetime(2000, 1, 1)  # so that the same table gives the same bytes


def write_xlsx(table: Table, stream: IO[bytes]) -> None:
    columns = _for_excel(table)
    if len(columns) > MOST_COLUMNS:
        raise OutputError(f"Excel takes at most {MOST_COLUMNS:,} columns. Write CSV or Parquet instead.")
    buffer = BytesIO()
    workbook = xlsxwriter.Workbook(buffer, {"in_memory": True})
    workbook.set_properties({"created": _CREATED})
    style = cache(lambda pattern: workbook.add_format({"num_format": pattern}))
    header = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF1F5"})
    rows = len(columns[0].cells) if columns else 0
    for first in range(0, max(rows, 1), MOST_ROWS):
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for place, (name, cells, _) in enumerate(columns):
            longest = max((len(_shown(cell)) for cell in cells[:200]), default=0)
            sheet.set_column(place, place, min(max(longest, len(name) + 2, 9) + 2, WIDEST_COLUMN))
            sheet.write_string(0, place, name, header)
            for row, cell in enumerate(cells[first : first + MOST_ROWS], 1):
                if isinstance(cell, Number):
                    sheet.write_number(row, place, cell.value, style(_number_pattern(cell)))
                elif isinstance(cell, date):
                    _write_date(sheet, row, place, cell, style)
                elif isinstance(cell, int | float):
                    sheet.write_number(row, place, cell)
                elif cell is not None:
                    sheet.write_string(row, place, as_text(cell))
        if columns:
            sheet.autofilter(0, 0, min(rows - first, MOST_ROWS), len(columns) - 1)
    workbook.close()
    stream.write(buffer.getbuffer())


def _for_excel(table: Table) -> list[TypedColumn]:
    """A currency or unit that never changes needs no column, since each cell's format shows it."""
    return [part for column in typed_columns(table) if not column.repeats_a_unit for part in _fitted(column)]


def _write_date(sheet: Any, row: int, place: int, day: date, style: Callable[[str], Any]) -> None:
    """Excel has no zones, so a time is that of the page's own clock."""
    if day.year < FIRST_YEAR:
        sheet.write_string(row, place, day.isoformat())
    elif isinstance(day, datetime):
        sheet.write_datetime(row, place, day.replace(tzinfo=None), style("yyyy-mm-dd hh:mm"))
    else:
        sheet.write_datetime(row, place, day, style("yyyy-mm-dd"))


def _number_pattern(number: Number) -> str:
    amount, fraction = number.amount, "." + "0" * number.decimals if number.decimals else ""
    if amount.kind == PERCENT:
        return f"0{fraction}%"
    if not amount.unit:  # a year has no thousands mark
        return f"0{fraction}" if amount.digits.isdecimal() and not amount.power else f"#,##0{fraction}"
    unit = amount.unit.replace('"', "″")
    return f'#,##0{fraction} "{unit}"' if amount.unit_follows else f'"{unit}"#,##0{fraction}'


def _shown(cell: TypedCell) -> str:
    if isinstance(cell, Number):
        return f"{cell.value:,.{cell.decimals}f} {cell.amount.unit}"
    return str(cell) if isinstance(cell, date) else as_text(cell)


def _fitted(column: TypedColumn) -> list[TypedColumn]:
    """A text too long for one cell runs on in further columns."""
    longest = max((len(as_text(cell)) for cell in column.cells if isinstance(cell, str | list)), default=0)
    if longest <= LONGEST_CELL:
        return [column]
    texts = list(map(_shown, column.cells))
    return [
        TypedColumn(
            f"{column.name}_continued_{number}" if number else column.name,
            [text[start : start + LONGEST_CELL] or None for text in texts],
        )
        for number, start in enumerate(range(0, longest, LONGEST_CELL))
    ]
