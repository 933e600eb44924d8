"""Cut a page into visual blocks, by VIPS: leaves, then a layout, then separators, then the block tree."""

from unstencil.blocks.block import Block
from unstencil.blocks.leaves import Leaves

__all__ = ["Block", "Leaves"]
