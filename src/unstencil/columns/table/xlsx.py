"""A workbook that is ready to use: typed cells, a frozen header with filters, and nothing that runs."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import cache
from io import BytesIO
from typing import IO, Any

import xlsxwriter

from unstencil.columns.table.cells import Series, as_text
from unstencil.columns.table.typed import typed_cells
from unstencil.errors import OutputError
from unstencil.language.numbers import Amount

# Excel's limits.
MOST_ROWS = 1_048_575
MOST_COLUMNS = 16_384
LONGEST_CELL = 32_767
FIRST_YEAR = 1900

WIDEST_COLUMN = 60
_CREATED = datetime(2000, 1, 1)  # so that the same table gives the same bytes


def write_xlsx(columns: Sequence[Series], language: str | None, stream: IO[bytes]) -> None:
    columns = [part for series in columns for part in _fitted(series)]
    if len(columns) > MOST_COLUMNS:
        raise OutputError(f"Excel takes at most {MOST_COLUMNS:,} columns. Write CSV or Parquet instead.")
    buffer = BytesIO()
    workbook = xlsxwriter.Workbook(buffer, {"in_memory": True})
    workbook.set_properties({"created": _CREATED})
    style = cache(lambda pattern: workbook.add_format({"num_format": pattern}))
    header = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF1F5"})
    typed = [_for_excel(series, language) for series in columns]
    rows = len(columns[0].cells) if columns else 0
    for first in range(0, max(rows, 1), MOST_ROWS):
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for place, (series, cells) in enumerate(zip(columns, typed, strict=True)):
            longest = max((len(as_text(cell)) for cell in series.cells[:200]), default=0)
            sheet.set_column(place, place, min(max(longest, len(series.name) + 2, 9) + 2, WIDEST_COLUMN))
            sheet.write_string(0, place, series.name, header)
            for row, cell in enumerate(cells[first : first + MOST_ROWS], 1):
                if isinstance(cell, Amount):
                    sheet.write_number(row, place, cell.value, style(_number_pattern(cell)))
                elif isinstance(cell, date):
                    pattern = "yyyy-mm-dd hh:mm" if isinstance(cell, datetime) else "yyyy-mm-dd"
                    sheet.write_datetime(row, place, cell, style(pattern))
                elif isinstance(cell, int | float):
                    sheet.write_number(row, place, cell)
                elif cell is not None:
                    sheet.write_string(row, place, as_text(cell))
        if columns:
            sheet.autofilter(0, 0, min(rows - first, MOST_ROWS), len(columns) - 1)
    workbook.close()
    stream.write(buffer.getbuffer())


def _for_excel(series: Series, language: str | None) -> Sequence[Any]:
    cells = typed_cells(series, language)
    return series.cells if any(isinstance(cell, date) and cell.year < FIRST_YEAR for cell in cells) else cells


def _number_pattern(amount: Amount) -> str:
    fraction = "." + "0" * amount.decimals if amount.decimals else ""
    if amount.unit in {"", "%"}:
        return f"0{fraction}{amount.unit}"
    return f'#,##0{fraction} "{amount.unit}"' if amount.unit_follows else f'"{amount.unit}"#,##0{fraction}'


def _fitted(series: Series) -> list[Series]:
    """A text too long for one cell runs on in further columns."""
    longest = max((len(as_text(cell)) for cell in series.cells), default=0)
    if longest <= LONGEST_CELL:
        return [series]
    texts = [as_text(cell) for cell in series.cells]
    return [
        Series(
            f"{series.name}_continued_{number}" if number else series.name,
            series.type,
            [text[start : start + LONGEST_CELL] or None for text in texts],
        )
        for number, start in enumerate(range(0, longest, LONGEST_CELL))
    ]
