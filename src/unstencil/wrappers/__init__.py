"""A saved recipe for a table: apply it, notice when the site has changed, and repair it."""

from unstencil.wrappers.wrapper import Reading, Wrapper

__all__ = ["Reading", "Wrapper"]
