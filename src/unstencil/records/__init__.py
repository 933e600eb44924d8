"""Find the records on a page, by tag path clustering: signals, then clusters, then regions, then the main region."""

from unstencil.records.extraction import Collector, collect_records, extract_records, find_tables
from unstencil.records.find.regions import Method

__all__ = ["Collector", "Method", "collect_records", "extract_records", "find_tables"]
