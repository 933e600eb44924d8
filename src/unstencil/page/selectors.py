"""Short CSS selectors for given elements, from readable classes and structure. They need only CSS level 3."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, Objects, where
from unstencil.caching import cached_property
from unstencil.page.classes import is_readable
from unstencil.page.tree import Tree

MOST_STEPS = 5
MOST_ALTERNATIVES = 4


class _Selector(NamedTuple):
    css: str
    matches: Bools


class Selectors:
    """Finds selectors within one tree: a page, or an excerpt of records. `marks` are as `Marks.name`."""

    def __init__(self, tree: Tree, marks: Objects | None = None) -> None:
        self._tree, self._marks = tree, marks
        self._matched: dict[str, Ints] = {}

    def of(self, targets: Ints, allowed: Bools | None = None) -> str:
        """A selector for all the targets and, where the markup allows, for no element outside `allowed`."""
        found = self._best(targets, allowed)
        self._matched[found.css] = where(found.matches)
        return found.css

    def matched(self, css: str) -> Ints:
        """The nodes that match a selector which `of` gave."""
        return self._matched[css]

    def alike(self, targets: Ints) -> Bools:
        """The nodes that have the path of one of the targets."""
        return np.isin(self._paths, self._paths[targets])

    @cached_property
    def places(self) -> arrays.Hashes:
        """A hash of each node's path, and of the place that each step has among its siblings."""
        return self._tree.paths(arrays.mix(self._places["nth-of-type"] * (self._tree.parent >= 0), self._paths))

    def _best(self, targets: Ints, allowed: Bools | None) -> _Selector:
        targets = np.unique(targets)
        wrong = ~self._tree.is_text if allowed is None else ~(self._tree.is_text | allowed)
        wrong[targets] = False
        whole = self._narrowest(targets, wrong)
        if not (whole.matches & wrong).any():
            return whole
        # The targets may be of a few kinds, each easy to select.
        kind, firsts = arrays.classes_of(self._paths[targets])
        if not 1 < len(firsts) <= MOST_ALTERNATIVES:
            return whole
        parts = [self._narrowest(targets[kind == kind[first]], wrong) for first in np.sort(firsts)]
        is_better = sum((part.matches & wrong).sum() for part in parts) < (whole.matches & wrong).sum()
        css = ", ".join(dict.fromkeys(part.css for part in parts))
        return _Selector(css, np.logical_or.reduce([part.matches for part in parts])) if is_better else whole

    def _narrowest(self, targets: Ints, wrong: Bools) -> _Selector:
        """Add whichever step rules out most wrong elements, until none is left or none helps."""

        def cost(selector: _Selector) -> tuple[int, int]:
            return int(np.count_nonzero(selector.matches & wrong)), len(selector.css) + 30 * (":nth" in selector.css)

        def narrowed(above: Ints, lower: _Selector) -> Iterator[_Selector]:
            """Selectors in which a step for some ancestor stands before `lower`."""
            for level in range(1, 3 * MOST_STEPS):
                above = self._tree.parent[above]
                if (above < 0).any():
                    return
                for step in self._steps(above):
                    inside = arrays.below(step.matches, self._tree.end)
                    yield _Selector(f"{step.css} {lower.css}", lower.matches & inside)
                    if level == 1:
                        below = step.matches[self._tree.parent] & (self._tree.parent >= 0)
                        yield _Selector(f"{step.css} > {lower.css}", lower.matches & below)

        own = min(self._steps(targets), key=cost)
        if not cost(own)[0]:
            return own
        plain = min(self._steps(targets, by_place=False), key=cost)
        choices = [own, *narrowed(targets, plain)]
        if min(map(cost, choices))[0]:
            choices += [*narrowed(targets, own), *self._chains(targets, own, wrong)]
        return min(choices, key=cost)

    def _chains(self, targets: Ints, own: _Selector, wrong: Bools) -> Iterator[_Selector]:
        """Ever longer child chains, `a > b > c`, with the most telling step at each level."""
        parent, chain, above, reached = self._tree.parent, own, targets, np.arange(len(self._tree))
        for _ in range(MOST_STEPS):
            above, reached = parent[above], np.where(reached < 0, -1, parent[reached])
            if (above < 0).any():
                return
            longer = (
                _Selector(f"{step.css} > {chain.css}", chain.matches & step.matches[reached] & (reached >= 0))
                for step in self._steps(above)
            )
            chain = min(longer, key=lambda selector: np.count_nonzero(selector.matches & wrong))
            yield chain

    def _steps(self, nodes: Ints, *, by_place: bool = True) -> Iterator[_Selector]:
        """The simple selectors that all these elements match."""
        tree = self._tree
        names = set(tree.name[nodes].tolist())
        name = names.pop() if len(names) == 1 else ""
        name = name if name.replace("-", "").isalnum() else ""
        named = np.asarray(tree.name == name) if name else ~tree.is_text
        yield _Selector(name or "*", named)
        shared = set.intersection(*(set(classes.split()) for classes in set(tree.classes[nodes].tolist())))
        classes = [each for each in tree.classes[nodes[0]].split() if each in shared and is_readable(each)][:6]
        for place, first in enumerate(classes):
            with_first = named & self._having(first)
            yield _Selector(f"{name}.{first}", with_first)
            for second in classes[place + 1 : place + 3]:
                yield _Selector(f"{name}.{first}.{second}", with_first & self._having(second))
        if by_place and name and not any(tree.classes[nodes].tolist()):
            yield _Selector(f"{name}:not([class])", named & (tree.classes == ""))
        if self._marks is not None and len(marks := set(self._marks[nodes].tolist())) == 1 and None not in marks:
            yield _Selector(f"{name}{self._marks[nodes[0]]}", named & (self._marks == self._marks[nodes[0]]))
        if by_place and name and (tree.parent[nodes] >= 0).all():
            for pseudo, places in self._places.items():
                if (places[nodes] == places[nodes[0]]).all():
                    yield _Selector(f"{name}:{pseudo}({places[nodes[0]]})", named & (places == places[nodes[0]]))

    def _having(self, name: str) -> Bools:
        attribute, holders = self._class_index
        return np.isin(attribute, holders[name])

    @cached_property
    def _class_index(self) -> tuple[Ints, dict[str, list[int]]]:
        attributes, numbers = arrays.number(self._tree.classes.tolist())
        holders = defaultdict(list)
        for number, attribute in enumerate(attributes):
            for name in attribute.split():
                holders[name].append(number)
        return numbers, holders

    @cached_property
    def _paths(self) -> arrays.Hashes:
        return self._tree.paths(arrays.mix(self._tree.token * (self._tree.parent >= 0), self._tree.tag))

    @cached_property
    def _places(self) -> dict[str, Ints]:
        tree = self._tree
        order, starts = arrays.sort_by_key(arrays.mix(tree.parent, arrays.number(tree.name.tolist())[1]))
        firsts, group = where(starts), starts.cumsum() - 1
        from_first, from_last = np.empty((2, len(tree)), dtype=np.int64)
        from_first[order] = np.arange(len(tree)) - firsts[group] + 1
        from_last[order] = arrays.following(firsts, len(tree))[group] - np.arange(len(tree))
        return {"nth-of-type": from_first, "nth-last-of-type": from_last}
