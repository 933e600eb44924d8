"""A node of the block tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from unstencil.content.blocks.layout import Box

FINEST = 10


@dataclass(frozen=True)
class Block:
    """A part of a page that the eye takes as one, with the verdict on whether it is content."""

    box: Box
    coherence: int  # from 1 up to 10, which a block with no inner separator has; never less than its parent's
    score: float  # the chance that its text is content, averaged over its length
    is_content: bool  # whether most of its text is
    children: tuple["Block", ...] = field(repr=False)  # in the order that the eye takes
    nodes: tuple[int, ...] = field(repr=False)  # the elements or texts that it is made of, in `Page.tree`
    own_text: str = field(default="", repr=False)

    @property
    def text(self) -> str:
        return "\n".join(block.own_text for block in self.walk() if block.own_text)

    def walk(self) -> Iterator["Block"]:
        """This block and all inside it, each before its children."""
        pending = [self]
        while pending:
            yield (block := pending.pop())
            pending += reversed(block.children)

    def leaves(self, granularity: int = FINEST) -> list["Block"]:
        """The largest blocks whose coherence reaches this permitted degree."""
        if self.coherence >= granularity or not self.children:
            return [self]
        return [leaf for child in self.children for leaf in child.leaves(granularity)]

    def as_dict(self, granularity: int = FINEST) -> dict[str, Any]:
        """For JSON. A block has `children`, or else `text`."""
        described = {"box": [round(edge) for edge in self.box], "coherence": self.coherence}
        described |= {"score": round(self.score, 3), "is_content": self.is_content}
        if self.coherence >= granularity or not self.children:
            return described | {"text": self.text}
        return described | {"children": [child.as_dict(granularity) for child in self.children]}
