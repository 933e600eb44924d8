"""Turn web pages into tables, clean text and templates, with no selectors and no examples."""

from unstencil.errors import UnstencilError
from unstencil.page import Page
from unstencil.records import collect_records, extract_records, find_tables
from unstencil.sources import read_pages
from unstencil.table import Column, Table

__all__ = [
    "Column",
    "Page",
    "Table",
    "UnstencilError",
    "collect_records",
    "extract_records",
    "find_tables",
    "read_pages",
]
