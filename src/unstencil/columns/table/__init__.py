"""Tables: their columns, and every format that they are written in."""

from unstencil.columns.table.cells import Cell, Row, Series, Source
from unstencil.columns.table.table import Column, Table

__all__ = ["Cell", "Column", "Row", "Series", "Source", "Table"]
