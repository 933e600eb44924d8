"""A CSS step for each element that names it alike on all of a template's pages."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints
from unstencil.page import Hint, Page, Tree
from unstencil.page.classes import read_classes

MOST_NUMBERED = 4

_PLAIN = re.compile(r"[a-zA-Z_][a-zA-Z0-9_-]*")
_BARE = (":not([class])", "[class]")
_FRAMES = {"div", "td", "tr", "table", "section"}  # siblings that only their place tells apart


class Steps:
    def __init__(self, pages: Sequence[Page]) -> None:
        holders = Counter(name for page in pages for name in set(" ".join(page.class_attributes).split()))
        names = [name for name, count in holders.items() if count >= max(2, len(pages) / 3) and _PLAIN.fullmatch(name)]
        is_state = read_classes(names).hints & int(Hint.STATE) != 0
        self._classes = {name: holders[name] for name, state in zip(names, is_state.tolist(), strict=True) if not state}
        ids = Counter(name for page in pages for name in page.ids)
        self._ids = {
            name for name, count in ids.items() if count >= max(2, 0.8 * len(pages)) and _PLAIN.fullmatch(name)
        }
        self._by_class: dict[str, str] = {}

    def of(self, tree: Tree, elements: Ints) -> list[str]:
        names = [name if _PLAIN.fullmatch(name) else "*" for name in tree.name[elements].tolist()]
        marks = [
            f"#{name}" if name in self._ids else self._class_step(classes)
            for name, classes in zip(tree.attribute(elements, "id"), tree.classes[elements].tolist(), strict=True)
        ]
        family, _ = arrays.classes_of(arrays.mix(tree.parent, tree.tag))
        sizes = np.bincount(family)[family[elements]].tolist()
        place = arrays.rank_in_group(family)[elements].tolist()
        return [
            name
            + (
                mark
                or (
                    f":nth-of-type({at + 1})" if name in _FRAMES and 1 < size <= MOST_NUMBERED else _BARE[bool(classes)]
                )
            )
            for name, mark, size, at, classes in zip(
                names, marks, sizes, place, tree.classes[elements].tolist(), strict=True
            )
        ]

    def _class_step(self, attribute: str) -> str:
        if attribute not in self._by_class:
            known = [name for name in attribute.split() if name in self._classes]
            most = max(map(self._classes.__getitem__, known), default=0)
            self._by_class[attribute] = "".join([f".{name}" for name in known if self._classes[name] == most][:3])
        return self._by_class[attribute]
