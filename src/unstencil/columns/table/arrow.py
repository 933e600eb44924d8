"""Typed columns for Arrow, Parquet and pandas."""

from collections.abc import Sequence
from typing import Any

from unstencil.columns.table.cells import Series, as_text
from unstencil.columns.table.typed import typed_cells
from unstencil.errors import MissingExtraError
from unstencil.language.numbers import Amount


def to_arrow(columns: Sequence[Series], language: str | None) -> Any:
    try:
        import pyarrow
    except ImportError:
        raise MissingExtraError.of("Arrow and Parquet output", "arrow") from None

    converted = {}
    taken = {series.name for series in columns}
    for series in columns:
        cells: Sequence[Any] = typed_cells(series, language)
        kinds = {type(cell) for cell in cells if cell is not None}
        if kinds == {Amount}:
            converted[series.name] = pyarrow.array([cell and cell.value for cell in cells])
            if any(cell and cell.unit not in {"", "%"} for cell in cells):
                name = f"{series.name}_currency"
                converted[name + "_" * (name in taken)] = pyarrow.array([cell and cell.unit for cell in cells])
        elif kinds == {str, list}:
            converted[series.name] = pyarrow.array([cell and as_text(cell) for cell in cells])
        else:
            converted[series.name] = pyarrow.array(cells, None if kinds else pyarrow.string())
    return pyarrow.table(converted)


def to_pandas(columns: Sequence[Series], language: str | None) -> Any:
    try:
        import pandas
        import pyarrow
    except ImportError:
        raise MissingExtraError.of("to_pandas()", "pandas") from None
    # Whole numbers stay whole where a cell is empty.
    types = {pyarrow.int64(): pandas.Int64Dtype()}
    return to_arrow(columns, language).to_pandas(date_as_object=False, types_mapper=types.get)
