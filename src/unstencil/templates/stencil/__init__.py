"""Lay a template's pages over each other: what stays is the stencil, and what varies is a slot."""

from unstencil.templates.stencil.stencil import OTHER, Stencil

__all__ = ["OTHER", "Stencil"]
