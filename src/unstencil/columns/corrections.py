"""What a person changes in a finished table, kept so that it can be done again on other pages and in later runs.

A correction of a column that the table lacks does nothing, so it waits for a run in which the column is back.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from itertools import count
from typing import Any, NamedTuple, Self, get_type_hints

from unstencil.columns.table import Series, Table
from unstencil.columns.table.cells import as_text
from unstencil.columns.table.typed import typed_cells
from unstencil.errors import UsageError
from unstencil.language import Type, common_type
from unstencil.language.numbers import Number
from unstencil.page.identity import Target


@dataclass(frozen=True)
class Correction(ABC):
    """One change to a table, made at the column with this name."""

    column: str

    @abstractmethod
    def describe(self) -> str: ...

    def check(self, table: Table) -> None:
        """Raise `UsageError` if it makes no sense for the table that the person sees."""
        if self.column not in table.names:
            raise UsageError(f"The table has no column {self.column!r}.")

    def columns(self, table: Table) -> Iterable[Series]:
        return table.series

    def rows(self, table: Table) -> Sequence[int] | None:
        """The rows that stay, in their new order; or None if it changes only columns."""
        return None


@dataclass(frozen=True)
class Rename(Correction):
    """Give a column another name."""

    name: str

    def describe(self) -> str:
        return f"Renamed {self.column} to {self.name}"

    def check(self, table: Table) -> None:
        super().check(table)
        if not self.name.strip():
            raise UsageError("Give the column a name.")
        if self.name != self.column and self.name in table.names:
            raise UsageError(f"Another column is named {self.name}. Choose a different name.")

    def columns(self, table: Table) -> Iterable[Series]:
        # A column that appears later under the new name gives way, since the person chose this one.
        names = {self.name: _free_name(self.name, table), self.column: self.name}
        return (replace(each, name=names.get(each.name, each.name)) for each in table.series)


@dataclass(frozen=True)
class Drop(Correction):
    """Leave a column out."""

    def describe(self) -> str:
        return f"Removed the column {self.column}"

    def check(self, table: Table) -> None:
        super().check(table)
        if len(table.series) == 1:
            raise UsageError("Keep at least one column.")

    def columns(self, table: Table) -> Iterable[Series]:
        return [each for each in table.series if each.name != self.column] or table.series


@dataclass(frozen=True)
class Move(Correction):
    """Put a column before another, or else last."""

    before: str = ""

    def describe(self) -> str:
        return f"Moved {self.column} " + (f"before {self.before}" if self.before else "to the end")

    def columns(self, table: Table) -> Iterable[Series]:
        if self.before == self.column:
            return table.series
        names = [name for name in table.names if name != self.column]
        names.insert(names.index(self.before) if self.before in names else len(names), self.column)
        return (_named(table, name) for name in names)


@dataclass(frozen=True)
class Split(Correction):
    """Cut each cell at a text. What follows it goes to a new column."""

    at: str
    last: bool = False  # whether to cut at the text's last occurrence

    def describe(self) -> str:
        return f"Split {self.column} at {'the last ' * self.last}“{self.at}”"

    def check(self, table: Table) -> None:
        super().check(table)
        if not self.at or not any(self.at in text for text in _texts(table, self.column)):
            raise UsageError(f"No cell of {self.column} has “{self.at}”. Type the text between the two parts.")

    def columns(self, table: Table) -> Iterable[Series]:
        parts = [self._parts(text) for text in _texts(table, self.column)]
        halves = (
            _of_texts(self.column, [first for first, _ in parts]),
            _of_texts(_free_name(self.column, table), [second for _, second in parts]),
        )
        return (new for each in table.series for new in (halves if each.name == self.column else [each]))

    def _parts(self, text: str) -> tuple[str, str]:
        if not self.at or self.at not in text:
            return text, ""
        first, _, second = text.rpartition(self.at) if self.last else text.partition(self.at)
        return first.strip(), second.strip()


@dataclass(frozen=True)
class Merge(Correction):
    """Add another column's text to this one's, with a space between where a row has both."""

    other: str

    def describe(self) -> str:
        return f"Merged {self.other} into {self.column}"

    def check(self, table: Table) -> None:
        super().check(table)
        if self.other == self.column or self.other not in table.names:
            raise UsageError("Choose another column to merge with.")

    def columns(self, table: Table) -> Iterable[Series]:
        if self.other == self.column or self.other not in table.names:
            return table.series
        pairs = zip(_texts(table, self.column), _texts(table, self.other), strict=True)
        merged = _of_texts(self.column, [" ".join(filter(None, pair)) for pair in pairs])
        return (merged if each.name == self.column else each for each in table.series if each.name != self.other)


@dataclass(frozen=True)
class RemoveRow(Correction):
    """Leave out the row that has `value` in this column, and the values that `also` gives for other columns."""

    value: str
    also: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, table: Table, row: int) -> Self:
        """By the row's own link or text if it has one, since its price and its place may differ next week."""
        texts = {each.name: as_text(each.cells[row]) for each in table.series}
        lasting = [each for kind in (Type.URL, Type.TEXT) for each in table.series if each.type == kind]
        for own in (cls(column.name, texts[column.name]) for column in lasting if texts[column.name]):
            if len(own.rows(table)) == len(table) - 1:
                return own
        first, *others = texts.items()
        return cls(*first, tuple(others))

    def describe(self) -> str:
        return f"Removed the row whose {self.column} is “{self.value}”"

    def rows(self, table: Table) -> Sequence[int]:
        removed = set(range(len(table)))
        for name, value in ((self.column, self.value), *self.also):
            if name in table.names:
                column = _named(table, name)
                key = Target.of if column.type == Type.URL else str  # a link's tracking differs from run to run
                wanted = key(value)
                removed = {row for row in removed if key(as_text(column.cells[row])) == wanted}
        return [row for row in range(len(table)) if row not in removed]


@dataclass(frozen=True)
class Sort(Correction):
    """Order the rows by a column's numbers, dates or text. Empty cells come last."""

    descending: bool = False

    def describe(self) -> str:
        return f"Sorted by {self.column}" + ", largest first" * self.descending

    def rows(self, table: Table) -> Sequence[int]:
        values = typed_cells(_named(table, self.column), table)
        keys = {row: _sort_key(value) for row, value in enumerate(values) if value is not None}
        filled = sorted(keys, key=keys.__getitem__, reverse=self.descending)
        return [*filled, *(row for row in range(len(table)) if row not in keys)]


class Corrected(NamedTuple):
    """A corrected table, and for each of its rows the number that it had before."""

    table: Table
    origins: Sequence[int]


def correct(table: Table, corrections: Iterable[Correction]) -> Corrected:
    origins: Sequence[int] = range(len(table))
    for correction in corrections:
        if correction.column not in table.names:
            continue
        if (rows := correction.rows(table)) is None:
            table = replace(table, series=tuple(correction.columns(table)))
        else:
            table, origins = table.take(rows), [origins[row] for row in rows]
    return Corrected(table, origins)


def as_choice(names: Sequence[str], corrections: Sequence[Correction]) -> dict[str, str] | None:
    """The new name of each column that stays, in their new order; or None if the corrections do more than that."""
    if not all(isinstance(each, Rename | Drop | Move) for each in corrections):
        return None
    labelled = Table.of([{name: name for name in names}], dict.fromkeys(names, Type.TEXT))
    return {str(old): new for new, old in correct(labelled, corrections).table.rows[0].items()} if names else {}


_KINDS: dict[str, type[Correction]] = {
    "rename": Rename,
    "drop": Drop,
    "move": Move,
    "split": Split,
    "merge": Merge,
    "remove row": RemoveRow,
    "sort": Sort,
}


def correction_as_json(correction: Correction) -> dict[str, Any]:
    action = next(name for name, kind in _KINDS.items() if type(correction) is kind)
    return {"do": action} | {
        name: dict(value) if name == "also" else value for name, value in asdict(correction).items()
    }


def correction_from_json(written: object) -> Correction:
    """Raises `ValueError`."""
    if not isinstance(written, dict) or (kind := _KINDS.get(str(written.get("do")))) is None:
        raise ValueError(f'a correction is an object whose "do" is one of {", ".join(_KINDS)}')
    given = {name: value for name, value in written.items() if name != "do"}
    types = get_type_hints(kind) | {"also": dict}
    mistake = ValueError(f"the correction {written['do']!r} takes {', '.join(get_type_hints(kind))}")
    if not all(name in types and isinstance(value, types[name]) for name, value in given.items()):
        raise mistake
    if "also" in given:
        given["also"] = tuple((name, str(value)) for name, value in given["also"].items())
    try:
        return kind(**given)
    except TypeError:
        raise mistake from None


def _named(table: Table, name: str) -> Series:
    return table.series[table.names.index(name)]


def _texts(table: Table, name: str) -> list[str]:
    return list(map(as_text, _named(table, name).cells))


def _of_texts(name: str, texts: list[str]) -> Series:
    return Series(name, common_type(list(filter(None, texts))), tuple(text or None for text in texts))


def _free_name(name: str, table: Table) -> str:
    return next(free for number in count(2) if (free := f"{name}_{number}") not in table.names)


def _sort_key(value: Any) -> tuple[bool, Any]:
    value = value.value if isinstance(value, Number) else value
    if isinstance(value, int | float):
        return False, value
    return True, value.isoformat() if isinstance(value, date) else as_text(value).casefold()
