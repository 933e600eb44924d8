"""Bytes to `Page`: one parse, flat arrays, visible text and links. Only this package knows the parser."""

from unstencil.page.hints import Hint, Role
from unstencil.page.page import Page, PageLike, as_page, as_pages
from unstencil.page.tags import Gap
from unstencil.page.tree import Tree

__all__ = ["Gap", "Hint", "Page", "PageLike", "Role", "Tree", "as_page", "as_pages"]
