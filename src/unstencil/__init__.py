"""Turn web pages into tables, clean text and templates, with no selectors and no examples."""

from unstencil.blocks import Block
from unstencil.classifier import Classifier
from unstencil.content import Content, extract_content, segment
from unstencil.errors import UnstencilError
from unstencil.page import Page
from unstencil.records import collect_records, extract_records, find_tables
from unstencil.sources import read_pages
from unstencil.table import Column, Table
from unstencil.templates import Part, Template, Templates, extract_fields, learn_templates

__all__ = [
    "Block",
    "Classifier",
    "Column",
    "Content",
    "Page",
    "Part",
    "Table",
    "Template",
    "Templates",
    "UnstencilError",
    "collect_records",
    "extract_content",
    "extract_fields",
    "extract_records",
    "find_tables",
    "learn_templates",
    "read_pages",
    "segment",
]
