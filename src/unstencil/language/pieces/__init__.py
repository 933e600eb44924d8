"""Read a number that is spread over elements as a reader does: `-<b>2.5</b>`, `$12<sup>99</sup>`, `m<sup>2</sup>`."""

from unstencil.arrays import Ints, Objects
from unstencil.language.pieces.marks import spell_marks
from unstencil.language.pieces.prices import has_fragments, has_price, join_prices
from unstencil.language.pieces.run import Run
from unstencil.language.pieces.signs import goes_forward, join_signs
from unstencil.page import Tree

__all__ = ["goes_forward", "has_fragments", "has_price", "read_as_shown"]


def read_as_shown(tree: Tree, texts: Ints) -> tuple[Ints, Objects]:
    """The text nodes that remain once each number is in one piece, and the text of every node of the tree.

    Where nothing changes, these are `texts` and `tree.text` themselves. A text that gave its last character to the
    number after it may end in a space.
    """
    if len(texts) < 2:
        return texts, tree.text
    run = Run(tree, texts)
    join_prices(run)
    spell_marks(run)
    join_signs(run)
    return run.nodes, run.text
