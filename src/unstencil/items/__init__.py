"""One page alone: the product, job, property, event or recipe that it is about, as a row."""

from unstencil.items.item import Item, find_item

__all__ = ["Item", "find_item"]
