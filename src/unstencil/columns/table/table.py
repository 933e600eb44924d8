"""The result of reading a list: named, typed columns of the page's own text."""

import copy
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from os import PathLike
from typing import TYPE_CHECKING, Any, overload

from unstencil.columns.names import Basis
from unstencil.columns.table.cells import Cell, Row, Series, Source
from unstencil.columns.table.left_out import LeftOut, gathered
from unstencil.errors import NoSuchColumnError, UsageError
from unstencil.language import Type

if TYPE_CHECKING:
    import pandas
    import pyarrow


@dataclass(frozen=True)
class Column:
    """What a table's column is called, what it holds, and where it is on the page."""

    name: str
    type: Type
    selector: str  # CSS, from inside a record
    filled: float  # the share of rows that have a value
    basis: Basis = Basis.NONE  # what its name rests on


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Rows of named columns. It never changes: its methods return new tables, and its rows are copies."""

    series: tuple[Series, ...] = ()
    reason: str = ""  # why this list was chosen, or why there is none
    language: str | None = None  # the page's, which settles whether 1,320 is more than a thousand
    find_selector: Callable[[], str] = str
    sources: Sequence[Source] = field(default=(), kw_only=True)  # each row's, if the rows are from several pages
    find_left_out: Callable[[], tuple[LeftOut, ...]] = tuple
    missing: tuple[str, ...] = ()  # the columns that were asked for, and that the page lacks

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

    @overload
    def __getitem__(self, key: str) -> list[Cell]: ...
    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice | list[str]) -> "Table": ...
    def __getitem__(self, key: str | int | slice | list[str]) -> "list[Cell] | Row | Table":
        """A column's cells by its name, a row by its number, or a table by a slice of rows or a list of names."""
        if isinstance(key, str):
            return list(map(_copied, self._named([key])[0].cells))
        if isinstance(key, slice):
            return self.take(range(len(self))[key])
        if isinstance(key, list):
            return self.select(key)
        if not -len(self) <= key < len(self):
            raise IndexError(f"The table has {len(self)} rows, so there is no row {key}.")
        return {each.name: _copied(each.cells[key]) for each in self.series}

    def __contains__(self, item: object) -> bool:
        """Whether the table has a column of this name, or this row."""
        return item in (self.names if isinstance(item, str) else self.rows)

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

    @property
    def rows(self) -> list[Row]:
        """A dict for each record, with every column as a key. Each access makes new copies."""
        names = self.names
        columns = [map(_copied, each.cells) if list in map(type, each.cells) else each.cells for each in self.series]
        return [dict(zip(names, cells, strict=True)) for cells in zip(*columns, strict=True)]

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        selectors = (each.write_rule().selectors if each.write_rule else "" for each in self.series)
        return tuple(
            Column(each.name, each.type, selector, 1 - each.cells.count(None) / max(len(self), 1), each.basis)
            for each, selector in zip(self.series, selectors, strict=True)
        )

    @cached_property
    def selector(self) -> str:
        """CSS for the first element of each record."""
        return self.find_selector()

    @cached_property
    def left_out(self) -> tuple[LeftOut, ...]:
        """What the list showed and the table lacks."""
        return self.find_left_out()

    def write(self, path: str | PathLike[str], format: str | None = None, *, raw: bool = False) -> None:
        """Write the file whole or not at all, in the format that its suffix names unless one is given.

        With `raw`, CSV and TSV cells that a spreadsheet would run as formulas get no guarding apostrophe.
        """
        from unstencil.columns.table.writers import write_file

        write_file(self, path, format, raw=raw)

    def to_arrow(self) -> "pyarrow.Table":
        from unstencil.columns.table.arrow import to_arrow

        return to_arrow(self)

    def to_pandas(self) -> "pandas.DataFrame":
        from unstencil.columns.table.arrow import to_pandas

        return to_pandas(self)

    def with_column(self, name: str, cells: Sequence[Cell], type: Type = Type.TEXT) -> "Table":
        """With one more column at the end. A column of the page's own that has this name gives it up."""
        free = next(each for number in range(2, len(self.series) + 3) if (each := f"{name}_{number}") not in self.names)
        kept = (replace(each, name=free) if each.name == name else each for each in self.series)
        return replace(self, series=(*kept, Series(name, type, tuple(cells))))

    def take(self, rows: Sequence[int | None]) -> "Table":
        """These rows, in this order. None gives an empty row."""
        nowhere = Source(self.language)
        sources = tuple(nowhere if row is None else self.sources[row] for row in rows) if self.sources else ()
        return replace(self, series=tuple(each.take(rows) for each in self.series), sources=sources)

    def select(self, names: str | Iterable[str] | Mapping[str, str]) -> "Table":
        """Only these columns, in this order. A mapping gives each its new name."""
        old = [names] if isinstance(names, str) else list(names)
        new = list(names.values()) if isinstance(names, Mapping) else old
        if not old or len({*new} - {""}) < len(old):
            raise UsageError("Keep at least one of the table's columns, and give each a name of its own.")
        return replace(
            self, series=tuple(replace(each, name=to) for each, to in zip(self._named(old), new, strict=True))
        )

    def with_reason(self, reason: str) -> "Table":
        return replace(self, reason=reason)

    def without_empty_columns(self) -> "Table":
        return replace(self, series=tuple(each for each in self.series if any(each.cells)))

    @staticmethod
    def stack(tables: Sequence["Table"]) -> "Table":
        """The rows of all the tables, with columns matched by name."""
        if not tables:
            return Table()
        placed: defaultdict[str, list[tuple[int, Series]]] = defaultdict(list)
        sources: list[Source] = []
        for table in tables:
            first_row = len(sources)
            for each in table.series:
                placed[each.name].append((first_row, each))
            # A page is told by the row at which it begins, which no other table's page can share.
            own: dict[Source, Source] = {}
            for row, source in enumerate(table.sources or [Source(table.language)] * len(table), first_row):
                sources.append(own.get(source) or own.setdefault(source, Source(source.language, row)))
        stacked = tuple(_stacked(parts, len(sources)) for parts in placed.values())
        missing = tuple(dict.fromkeys(name for table in tables for name in table.missing))
        left_out = partial(_all_left_out, [table.find_left_out for table in tables])
        return replace(tables[0], series=stacked, sources=tuple(sources), find_left_out=left_out, missing=missing)

    def _named(self, names: Sequence[str]) -> list[Series]:
        by_name = dict(zip(self.names, self.series, strict=True))
        if missing := [name for name in names if name not in by_name]:
            raise NoSuchColumnError(f"The table has no column {missing[0]!r}. It has: {', '.join(by_name) or 'none'}.")
        return [by_name[name] for name in names]


def _stacked(parts: Sequence[tuple[int, Series]], rows: int) -> Series:
    """One column from its parts, each with the row at which it begins."""
    cells: list[Cell] = [None] * rows
    values: list[str | None] = [None] * rows if any(each.values for _, each in parts) else []
    for first, each in parts:
        cells[first : first + len(each.cells)] = each.cells
        values[first : first + len(each.values)] = each.values
    return replace(parts[0][1], cells=tuple(cells), values=tuple(values))


def _all_left_out(finders: Sequence[Callable[[], tuple[LeftOut, ...]]]) -> tuple[LeftOut, ...]:
    return gathered((each.why, text) for find in finders for each in find() for text in each.texts)


def _copied(cell: Any) -> Cell:
    if not isinstance(cell, list):
        return cell  # type: ignore[no-any-return]
    return copy.deepcopy(cell) if cell and isinstance(cell[0], dict) else cell.copy()
