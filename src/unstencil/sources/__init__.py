"""Where pages come from."""

from unstencil.sources.reading import read_pages

__all__ = ["read_pages"]
