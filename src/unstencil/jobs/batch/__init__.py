"""Many pages: one code path for one process, a pool or a cluster."""

from unstencil.jobs.batch.batch import Batch

__all__ = ["Batch"]
