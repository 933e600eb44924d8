"""What a heap of pages is made of: a row for each page, and a document with charts."""

from unstencil.jobs.report.report import Report, page_row

__all__ = ["Report", "page_row"]
