"""Typed columns for Arrow, Parquet and pandas."""

from typing import Any

from unstencil.columns.table.cells import as_text
from unstencil.columns.table.table import Table
from unstencil.columns.table.typed import typed_columns
from unstencil.errors import MissingExtraError
from unstencil.language.numbers import Number


def to_arrow(table: Table) -> Any:
    try:
        import pyarrow
    except ImportError:
        raise MissingExtraError.of("Arrow and Parquet output", "arrow") from None

    converted = {}
    for column in typed_columns(table):
        cells: list[Any] = [cell.value if isinstance(cell, Number) else cell for cell in column.cells]
        kinds = {type(cell) for cell in cells if cell is not None}
        if len(kinds) > 1 and kinds != {int, float}:
            cells = [None if cell is None else as_text(cell) for cell in cells]
        converted[column.name] = pyarrow.array(cells, None if kinds else pyarrow.string())
    return pyarrow.table(converted)


def to_pandas(table: Table) -> Any:
    try:
        import pandas
        import pyarrow
    except ImportError:
        raise MissingExtraError.of("to_pandas()", "pandas") from None
    # Whole numbers stay whole where a cell is empty.
    types = {pyarrow.int64(): pandas.Int64Dtype()}
    return to_arrow(table).to_pandas(date_as_object=False, types_mapper=types.get)
