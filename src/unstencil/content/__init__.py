"""A page without its template: one selection of leaves, as text, Markdown or HTML."""

from unstencil.content.chunks import Chunk
from unstencil.content.content import Content
from unstencil.content.extraction import extract_content, segment

__all__ = ["Chunk", "Content", "extract_content", "segment"]
