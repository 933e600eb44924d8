"""A table that the browser shows a window of, sorts and downloads."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

from unstencil.columns.table import Table
from unstencil.columns.table.cells import as_text
from unstencil.columns.table.typed import typed_cells
from unstencil.columns.table.writers import FORMATS, write_stream
from unstencil.errors import UsageError
from unstencil.language.numbers import Number
from unstencil.wrappers import Wrapper

WINDOW = 200  # rows
LONGEST_SHOWN = 300


@dataclass(eq=False)
class Shown:
    table: Table
    wrapper: Callable[[], Wrapper] | None = None
    documents: dict[str, Callable[[], str]] = field(default_factory=dict)  # other downloads, by format
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    _orders: dict[str, list[int]] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        columns = [{"name": each.name, "type": each.type.value} for each in self.table.series]
        return {"id": self.id, "count": len(self.table), "columns": columns, "rows": self.rows(0, "", False)}

    def rows(self, start: int, sort: str, descending: bool) -> list[list[Any]]:
        """Each is its number, and then its cells."""
        order = self._order(sort) if sort in self.table.names else range(len(self.table))
        numbers = (order[::-1] if descending else order)[start : start + WINDOW]
        return [[row, *(as_text(each.cells[row])[:LONGEST_SHOWN] for each in self.table.series)] for row in numbers]

    def _order(self, name: str) -> list[int]:
        if name not in self._orders:
            cells = typed_cells(self.table.series[self.table.names.index(name)], self.table)
            keys = [_sort_key(cell) for cell in cells]
            self._orders[name] = sorted(range(len(keys)), key=keys.__getitem__)
        return self._orders[name]

    def file(self, format: str, names: dict[str, str] | None) -> bytes:
        table = self.table if names is None else self.table.select(names)
        if format == "wrapper" and self.wrapper:
            wrapper = self.wrapper()
            return (wrapper if names is None else wrapper.select(names)).as_json().encode(errors="replace")
        if format in self.documents:
            return self.documents[format]().encode(errors="replace")
        if format not in FORMATS:
            raise UsageError(f"There is no format {format!r}. Choose one from the list.")
        write_stream(table, stream := BytesIO(), format, raw=False, is_file=True)
        return stream.getvalue()


def _sort_key(cell: Any) -> tuple[float, str]:
    cell = cell.value if isinstance(cell, Number) else cell
    if isinstance(cell, int | float):
        return cell, ""
    return float("-inf"), "" if cell is None else str(cell).casefold()


class Tables:
    """A table lasts as long as the task that made it is remembered."""

    def __init__(self) -> None:
        self._shown: WeakValueDictionary[str, Shown] = WeakValueDictionary()

    def add(self, shown: Shown) -> Shown:
        self._shown[shown.id] = shown
        return shown

    def get(self, name: str) -> Shown:
        if (shown := self._shown.get(name)) is None:
            raise UsageError("This table has expired. Reload the page to make it again.")
        return shown
