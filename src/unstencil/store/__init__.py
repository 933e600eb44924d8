"""The database: templates, parts, which page belongs to which, downloaded pages, and the runs of jobs."""

from unstencil.store.runs import Changes, Job, JobRun
from unstencil.store.store import Collection, Store

__all__ = ["Changes", "Collection", "Job", "JobRun", "Store"]
