"""A rule says what it would change before it does, so that a page with nothing to change is parsed only once."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from turbohtml import Element, Node

Edit: TypeAlias = Callable[[], object]


class Rule(NamedTuple):
    selector: str
    edit_for: Callable[[Element], Edit | None]


def elements_in(parent: Node) -> list[Element]:
    return [child for child in parent.children if isinstance(child, Element)]
