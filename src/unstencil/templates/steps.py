"""A CSS step for each element that names it alike on all of a template's pages."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.page import Hint, Page, Tree, tags
from unstencil.page.classes import read_classes

MOST_NUMBERED = 4

_PLAIN = re.compile(r"[a-zA-Z_][a-zA-Z0-9_-]*")
_BARE = (":not([class])", "[class]")
_FRAMES = tags.any_of("div td tr table section")  # siblings that only their place tells apart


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
        self._written: dict[tuple[str, str | None, str, int], str] = {}

    def of(self, tree: Tree, elements: Ints) -> list[str]:
        frames = where(_FRAMES[tree.tag])
        family, _ = arrays.classes_of(arrays.mix(tree.parent[frames], tree.tag[frames]))
        size, place = np.bincount(family)[family], np.zeros(len(tree), dtype=np.int64)
        place[frames] = (arrays.rank_in_group(family) + 1) * ((size > 1) & (size <= MOST_NUMBERED))
        ids = [name if name in self._ids else None for name in tree.attribute(elements, "id")]
        kinds = list(zip(tree.name[elements], ids, tree.classes[elements], place[elements].tolist(), strict=True))
        self._written |= {kind: self._step(*kind) for kind in set(kinds).difference(self._written)}
        return list(map(self._written.__getitem__, kinds))

    def _step(self, name: str, known_id: str | None, classes: str, place: int) -> str:
        """`place` is zero unless it tells the element from a few siblings."""
        mark = f"#{known_id}" if known_id else self._class_step(classes)
        unmarked = f":nth-of-type({place})" if place else _BARE[bool(classes)]
        return (name if _PLAIN.fullmatch(name) else "*") + (mark or unmarked)

    def _class_step(self, attribute: str) -> str:
        known = [name for name in attribute.split() if name in self._classes]
        most = max(map(self._classes.__getitem__, known), default=0)
        return "".join([f".{name}" for name in known if self._classes[name] == most][:3])
