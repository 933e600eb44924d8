"""Cut a page into visual blocks, by VIPS: leaves, then a layout, then separators, then the block tree."""

from unstencil.content.blocks.block import Block
from unstencil.content.blocks.leaves import Leaves

__all__ = ["Block", "Leaves"]
