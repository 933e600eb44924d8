"""Records to fields, by CTVS: cut their values, and align those by path and likeness."""

from unstencil.records.align.align import align, align_values

__all__ = ["align", "align_values"]
