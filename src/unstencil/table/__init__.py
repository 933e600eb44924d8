"""Tables: their columns, and every format that they are written in."""

from unstencil.table.cells import Cell, Row, Series
from unstencil.table.table import Column, Table

__all__ = ["Cell", "Column", "Row", "Series", "Table"]
