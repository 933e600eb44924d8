"""Turn web pages into tables, clean text and templates, with no selectors and no examples."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unstencil.columns.names import Basis
    from unstencil.columns.table import Cell, Column, Row, Table
    from unstencil.columns.table.left_out import LeftOut
    from unstencil.content import Chunk, Content, extract_content, segment
    from unstencil.content.blocks import Block
    from unstencil.content.classifier import Classifier
    from unstencil.errors import (
        CancelledError,
        DownloadError,
        ForbiddenError,
        InputError,
        MissingExtraError,
        NoSuchColumnError,
        NoTextWarning,
        NotHtmlError,
        Notice,
        OutputError,
        StoreError,
        UnstencilError,
        UsageError,
    )
    from unstencil.jobs.batch import Batch
    from unstencil.jobs.batch.workers import Workers
    from unstencil.jobs.report import Report
    from unstencil.jobs.scraping import Scrape, scrape
    from unstencil.language import Type
    from unstencil.page import Page
    from unstencil.records import collect_records, extract_records, find_tables
    from unstencil.sources import read_pages
    from unstencil.sources.browser import Browser
    from unstencil.sources.crawling import crawl
    from unstencil.sources.pager import next_link
    from unstencil.sources.web import Web
    from unstencil.store import Changes, Job, JobRun, Store
    from unstencil.templates import Part, Template, Templates, extract_fields, learn_templates
    from unstencil.wrappers import Reading, Wrapper
    from unstencil.wrappers.changes import compare

    __version__: str

# A name is imported when first used, so that no program pays for a database or an HTTP client that it does not need.
_NAMES_IN = {
    "jobs.batch": "Batch",
    "jobs.batch.workers": "Workers",
    "content.blocks": "Block",
    "content.classifier": "Classifier",
    "content": "Chunk Content extract_content segment",
    "errors": "CancelledError DownloadError ForbiddenError InputError MissingExtraError NoSuchColumnError "
    "NoTextWarning NotHtmlError Notice OutputError StoreError UnstencilError UsageError",
    "language": "Type",
    "page": "Page",
    "records": "collect_records extract_records find_tables",
    "jobs.report": "Report",
    "jobs.scraping": "Scrape scrape",
    "sources": "read_pages",
    "sources.browser": "Browser",
    "sources.crawling": "crawl",
    "sources.pager": "next_link",
    "sources.web": "Web",
    "store": "Changes Job JobRun Store",
    "columns.names": "Basis",
    "columns.table": "Cell Column Row Table",
    "columns.table.left_out": "LeftOut",
    "templates": "Part Template Templates extract_fields learn_templates",
    "wrappers": "Reading Wrapper",
    "wrappers.changes": "compare",
}

__all__ = [
    "Basis",
    "Batch",
    "Block",
    "Browser",
    "CancelledError",
    "Cell",
    "Changes",
    "Chunk",
    "Classifier",
    "Column",
    "Content",
    "DownloadError",
    "ForbiddenError",
    "InputError",
    "Job",
    "JobRun",
    "LeftOut",
    "MissingExtraError",
    "NoSuchColumnError",
    "NoTextWarning",
    "NotHtmlError",
    "Notice",
    "OutputError",
    "Page",
    "Part",
    "Reading",
    "Report",
    "Row",
    "Scrape",
    "Store",
    "StoreError",
    "Table",
    "Template",
    "Templates",
    "Type",
    "UnstencilError",
    "UsageError",
    "Web",
    "Workers",
    "Wrapper",
    "collect_records",
    "compare",
    "crawl",
    "extract_content",
    "extract_fields",
    "extract_records",
    "find_tables",
    "learn_templates",
    "next_link",
    "read_pages",
    "scrape",
    "segment",
]  # fmt: skip


def __getattr__(name: str) -> object:
    if name == "__version__":
        from importlib.metadata import version

        return version("unstencil")
    for module, names in _NAMES_IN.items():
        if name in names.split():
            value = globals()[name] = getattr(import_module(f"unstencil.{module}"), name)
            return value
    raise AttributeError(f"module 'unstencil' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
