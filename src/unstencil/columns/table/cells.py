"""What a column holds, and how a cell reads as one text."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from unstencil.columns.names import Basis
from unstencil.columns.rules.rule import Rule
from unstencil.language import Type

# Page text is always a string. Only our own counts are numbers.
Cell: TypeAlias = str | int | float | list[str] | list[dict[str, Any]] | None
Row: TypeAlias = dict[str, Cell]

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Source(NamedTuple):
    """Where a row is from. Number and date formats are inferred for each source, since sites differ."""

    language: str | None
    page: int = 0  # the same for the rows of one page


@dataclass(frozen=True)
class Series:
    """One column's cells. Its rule is dear to write and seldom needed, so it is written when asked for."""

    name: str
    type: Type
    cells: Sequence[Cell]
    write_rule: Callable[[], Rule] | None = None
    meaning: str = ""  # its name in the vocabulary, also where the page's caption names it
    basis: Basis = Basis.NONE
    # Empty, or each row's machine-readable value, such as the date that `<time datetime>` gives for "3 days ago".
    values: Sequence[str | None] = field(default=(), kw_only=True)

    def take(self, rows: Sequence[int | None]) -> "Series":
        """These rows, in this order. None gives an empty cell."""
        cells = tuple(None if row is None else self.cells[row] for row in rows)
        values = tuple(None if row is None else self.values[row] for row in rows) if self.values else ()
        return replace(self, cells=cells, values=values)


def as_text(cell: Cell) -> str:
    """A list's values are joined by `; `, and nested records are JSON."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list):
        texts = [item for item in cell if isinstance(item, str)]
        return "; ".join(texts) if len(texts) == len(cell) else json.dumps(cell, ensure_ascii=False)
    return "" if cell is None else str(cell)


def printable(text: str) -> str:
    """Without the characters that would steer a terminal."""
    return _CONTROLS.sub("\ufffd", text)
