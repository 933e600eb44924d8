"""Records to columns, by CTVS: cut values, align them by path and likeness, then keep and name what is useful."""

from unstencil.records.align.align import tabulate
from unstencil.records.align.excerpt import Excerpt, lift

__all__ = ["Excerpt", "lift", "tabulate"]
