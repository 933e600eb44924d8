"""The database: templates, parts, which page belongs to which, and downloaded pages."""

from unstencil.store.store import Collection, Store

__all__ = ["Collection", "Store"]
