"""A page without its template: one selection of leaves, as text, Markdown or HTML."""

from unstencil.content.content import Content
from unstencil.content.extraction import extract_content, segment

__all__ = ["Content", "extract_content", "segment"]
