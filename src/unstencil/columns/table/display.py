"""A table for the eye: in a terminal, or in a notebook."""

from collections.abc import Sequence
from html import escape
from typing import IO

from unstencil.columns.table.cells import Series, as_text, printable
from unstencil.language import Type

NOTEBOOK_ROWS = 30
NOTEBOOK_CELL = 200
WIDEST = 44
NARROWEST = 14
_GUTTER = "  "
_RIGHT_ALIGNED = {Type.INTEGER, Type.DECIMAL, Type.PRICE, Type.PERCENT, Type.QUANTITY}


def as_html(columns: Sequence[Series], reason: str, most: int = NOTEBOOK_ROWS) -> str:
    rows = len(columns[0].cells) if columns else 0
    head = "".join(f"<th>{escape(series.name)}</th>" for series in columns)
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(_shortened(as_text(cell)))}</td>" for cell in cells) + "</tr>"
        for cells in zip(*(series.cells[:most] for series in columns), strict=True)
    )
    shown = f"The first {most} of {rows:,} rows" if rows > most else f"{rows} rows"
    # The classes keep Jupyter from reading two prices as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        f"<p>{shown}; {escape(reason)}</p></div>"
    )


def _shortened(text: str) -> str:
    return text if len(text) <= NOTEBOOK_CELL else text[: NOTEBOOK_CELL - 1] + "…"


def write_readable(columns: Sequence[Series], stream: IO[str], width: int) -> None:
    """One line a row. Long cells are shortened, and the columns that do not fit are named below."""
    from rich.cells import cell_len, set_cell_size

    texts = [
        [printable(" ".join(as_text(cell)[:400].split())) for cell in (each.name, *each.cells)] for each in columns
    ]
    widths = _fit([max(map(cell_len, cells)) for cells in texts], width)

    def fitted(text: str, size: int, to_right: bool) -> str:
        if (room := size - cell_len(text)) < 0:
            return set_cell_size(text, size - 1) + "…"
        return " " * room + text if to_right else text + " " * room

    shown = [
        [fitted(text, size, series.type in _RIGHT_ALIGNED) for text in cells]
        for series, cells, size in zip(columns, texts, widths, strict=False)
    ]
    lines = [_GUTTER.join(cells).rstrip() for cells in zip(*shown, strict=True)]
    lines.insert(1, _GUTTER.join("─" * size for size in widths))
    if left_out := [cells[0] for cells in texts[len(widths) :]]:
        lines.append(f"\nMore columns: {', '.join(left_out)}. Use -o FILE to get them all.")
    stream.write("\n".join(lines) + "\n")


def _fit(needed: list[int], width: int) -> list[int]:
    """Widths for as many columns as fit. The widest give way first."""

    def total(count: int, cap: int) -> int:
        return sum(min(size, cap) for size in needed[:count]) + len(_GUTTER) * (count - 1)

    count = next((count for count in range(len(needed), 0, -1) if total(count, NARROWEST + 10) <= width), 1)
    cap = next((cap for cap in range(max(width, WIDEST), NARROWEST, -1) if total(count, cap) <= width), NARROWEST)
    return [min(size, cap) for size in needed[:count]]
