"""The result of reading a list: named, typed columns of the page's own text."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from unstencil.columns.table.cells import Cell, Row, Series
from unstencil.errors import UsageError
from unstencil.language import Type

if TYPE_CHECKING:
    import pandas
    import pyarrow


@dataclass(frozen=True)
class Column:
    name: str
    type: Type
    selector: str  # CSS, from inside a record
    filled: float  # the share of rows that have a value


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    series: tuple[Series, ...] = ()
    reason: str = ""  # why this list was chosen, or why there is none
    language: str | None = None  # the page's, which settles whether 1,320 is more than a thousand
    find_selector: Callable[[], str] = str

    @classmethod
    def of(
        cls, rows: Sequence[Row], types: Mapping[str, Type], reason: str = "", language: str | None = None
    ) -> "Table":
        columns = (Series(name, kind, tuple(row.get(name) for row in rows)) for name, kind in types.items())
        return cls(tuple(columns), reason, language)

    def __len__(self) -> int:
        return len(self.series[0].cells) if self.series else 0

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and (self.names, self.rows) == (other.names, other.rows)

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.names) or self.reason}>"

    def _repr_html_(self) -> str:
        from unstencil.columns.table.display import as_html

        return as_html(self.series, self.reason)

    @property
    def names(self) -> list[str]:
        return [series.name for series in self.series]

    @cached_property
    def rows(self) -> list[Row]:
        """A dict for each record, with every column as a key. They are copies: editing them changes no output."""
        names = self.names
        columns = [map(_copied, each.cells) if list in map(type, each.cells) else each.cells for each in self.series]
        return [dict(zip(names, cells, strict=True)) for cells in zip(*columns, strict=True)]

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(
            Column(each.name, each.type, each.find_selector(), 1 - each.cells.count(None) / max(len(self), 1))
            for each in self.series
        )

    @cached_property
    def selector(self) -> str:
        """CSS for the first element of each record."""
        return self.find_selector()

    def write(self, path: str | PathLike[str], format: str | None = None, *, raw: bool = False) -> None:
        """Write the file whole or not at all, in the format that its suffix names unless one is given.

        With `raw`, CSV and TSV cells that a spreadsheet would run as formulas get no guarding apostrophe.
        """
        from unstencil.columns.table.writers import write_file

        write_file(self.series, self.language, path, format, raw=raw)

    def to_arrow(self) -> "pyarrow.Table":
        from unstencil.columns.table.arrow import to_arrow

        return to_arrow(self.series, self.language)

    def to_pandas(self) -> "pandas.DataFrame":
        from unstencil.columns.table.arrow import to_pandas

        return to_pandas(self.series, self.language)

    def with_column(self, name: str, cells: Sequence[Cell], type: Type = Type.TEXT) -> "Table":
        """With one more column at the end. A column of the page's own that has this name gives it up."""
        free = next(each for number in range(2, len(self.series) + 3) if (each := f"{name}_{number}") not in self.names)
        kept = (replace(each, name=free) if each.name == name else each for each in self.series)
        return replace(self, series=(*kept, Series(name, type, tuple(cells))))

    def take(self, rows: Sequence[int | None]) -> "Table":
        """These rows, in this order. None gives an empty row."""
        taken = (
            replace(each, cells=tuple(None if row is None else each.cells[row] for row in rows)) for each in self.series
        )
        return replace(self, series=tuple(taken))

    def select(self, names: Mapping[str, str]) -> "Table":
        """Only these columns, in this order, each under its new name."""
        by_name = dict(zip(self.names, self.series, strict=True))
        if not names or names.keys() - by_name.keys() or len({*names.values()} - {""}) < len(names):
            raise UsageError("Keep at least one of the table's columns, and give each a name of its own.")
        return replace(self, series=tuple(replace(by_name[old], name=new) for old, new in names.items()))

    def with_reason(self, reason: str) -> "Table":
        return replace(self, reason=reason)

    def without_empty_columns(self) -> "Table":
        return replace(self, series=tuple(each for each in self.series if any(each.cells)))

    @staticmethod
    def stack(tables: Sequence["Table"]) -> "Table":
        """The rows of all the tables, with columns matched by name."""
        firsts = {each.name: each for table in reversed(tables) for each in table.series}
        stacked = []
        for name in dict.fromkeys(name for table in tables for name in table.names):
            cells: list[Cell] = []
            for table in tables:
                cells += next((each.cells for each in table.series if each.name == name), [None] * len(table))
            stacked.append(replace(firsts[name], cells=tuple(cells)))
        return replace(tables[0], series=tuple(stacked))


def _copied(cell: Any) -> Cell:
    if not isinstance(cell, list):
        return cell  # type: ignore[no-any-return]
    return copy.deepcopy(cell) if cell and isinstance(cell[0], dict) else cell.copy()
