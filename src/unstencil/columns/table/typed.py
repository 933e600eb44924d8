"""Convert a column for a typed format: only if every value parses, in one format for the whole column."""

import re
from collections.abc import Sequence
from datetime import date

from unstencil.columns.table.cells import Cell, Series
from unstencil.language import Type
from unstencil.language.dates import read_dates
from unstencil.language.numbers import Amount, read_amounts

_AMOUNTS = {Type.INTEGER, Type.DECIMAL, Type.PRICE, Type.PERCENT}
_DATES = {Type.DATE, Type.DATETIME}
_NAMES_A_CODE = re.compile(
    r"(?:^|_)(?:phone|telephone|tel|fax|mobile|zip|postcode|code|sku|isbn|ean|upc|id|version)(?:_|$)"
)


def typed_cells(series: Series, language: str | None) -> Sequence[Cell | Amount | date]:
    """The cells as amounts or dates where the column allows it, and else as they are."""
    if series.type not in _AMOUNTS | _DATES or _NAMES_A_CODE.search(series.name):
        return series.cells
    texts = [cell for cell in series.cells if isinstance(cell, str)]
    if not texts or len(texts) + series.cells.count(None) < len(series.cells):
        return series.cells
    distinct = list(dict.fromkeys(texts))
    values = read_amounts(distinct, language) if series.type in _AMOUNTS else read_dates(distinct, language)
    if values is None:
        return series.cells
    value_of: dict[object, Amount | date] = dict(zip(distinct, values, strict=True))
    return [value_of.get(cell) for cell in series.cells]
