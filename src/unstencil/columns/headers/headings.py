"""The headers of records that are rows of tables, for cells that hold several fields and so are aligned."""

from typing import NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints
from unstencil.columns.headers.head import distinct, find_head
from unstencil.columns.headers.texts import CellTexts
from unstencil.page import Tree, tags
from unstencil.page.grid import Grid, tables_around

_ROWS = tags.any_of("tr tbody thead tfoot")


class Headings(NamedTuple):
    cells: Ints
    headings: list[str | int]  # for each cell: its header, or else its column's number
    columns: Ints
    # Cells that a rowspan repeats: the cell's node, and the later record that it reaches.
    spanning: Ints
    spanned: Ints


def read_headings(tree: Tree, start: Ints, stop: Ints) -> Headings:
    if not len(start) or not _ROWS[tree.tag[start]].all():
        return Headings(start[:0], [], start[:0], start[:0], start[:0])
    grids = [Grid(tree, table) for table in dict.fromkeys(tables_around(tree, start)) if table is not None]
    texts, headers = CellTexts(tree, grids), dict[int, str]()
    headings: dict[int, str | int] = {}
    columns: list[int] = []
    reaching: dict[tuple[int, int], None] = {}
    for grid in grids:
        records = _records_of(arrays.ints(row.node for row in grid.rows), start, stop)
        head = find_head(grid, texts)
        if head.rows and max(records[: head.rows.stop]) < 0:  # a later table with no header continues the one before
            headers = dict(enumerate(distinct(head.headers)))
        for number, (row, record) in enumerate(zip(grid.rows, records, strict=True)):
            for cell in row.cells if record >= 0 else ():
                if cell.row == number:
                    headings[cell.node] = headers.get(cell.columns.start) or cell.columns.start
                    columns.append(cell.columns.start)
                elif 0 <= records[cell.row] < record:
                    reaching[cell.node, record] = None
    spanning, spanned = arrays.ints(node for node, _ in reaching), arrays.ints(record for _, record in reaching)
    return Headings(arrays.ints(headings), list(headings.values()), arrays.ints(columns), spanning, spanned)


def _records_of(nodes: Ints, start: Ints, stop: Ints) -> list[int]:
    """The record that each node lies in, or -1."""
    record = start.searchsorted(nodes, side="right") - 1
    return list(np.where((record >= 0) & (nodes < stop[record]), record, -1).tolist())
