"""Which template a page was made from."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from itertools import chain
from operator import itemgetter

import numpy as np

from unstencil.page import Page
from unstencil.templates.group.clustering import Index
from unstencil.templates.group.paths import paths_of
from unstencil.templates.profile import Profile

FITS = 0.62
CANDIDATES = 6
FEWEST_MARKS = 4
MARKS_NEEDED = 0.85
MARKS_OF_RIVAL = 0.6  # the share of its marks from which another template is worth a look
SHARED_IN_SITE = 0.3
FOREIGN = 0.25  # the share of a page's class attributes that may be new to its template


def are_of_one_site(classes: Set[str], others: Set[str]) -> bool:
    """By the class attributes of two pages or templates."""
    return len(classes & others) >= SHARED_IN_SITE * min(len(classes), len(others))


class Matcher:
    """Class attributes decide where they leave no doubt, which spares flattening the page. Otherwise paths do."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._profiles = profiles
        self._variants = [(number, each) for number, profile in enumerate(profiles) for each in profile.variants]
        self._index = Index([variant.essential for _, variant in self._variants])
        self._marked: defaultdict[str, list[int]] = defaultdict(list)
        for number, profile in enumerate(profiles):
            for mark in profile.marks:
                self._marked[mark].append(number)

    def match(self, page: Page) -> int | None:
        """The number of its profile."""
        number = self._by_classes(page.class_attributes)
        return self._by_paths(page) if number is None else number

    def _by_classes(self, classes: frozenset[str]) -> int | None:
        """The page must have the template's marks, few that are new to it, and none that only a rival has."""
        hits = Counter(chain.from_iterable(map(self._marked.__getitem__, self._marked.keys() & classes)))
        near = {
            number: profile
            for number, count in hits.items()
            if count >= MARKS_OF_RIVAL * len((profile := self._profiles[number]).marks)
        }
        fitting = [
            number
            for number, profile in near.items()
            if hits[number] >= max(FEWEST_MARKS, MARKS_NEEDED * len(profile.marks))
            and len(foreign := classes - profile.classes) <= FOREIGN * len(classes)
            and all(foreign.isdisjoint(rival.marks) for rival in near.values())
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _by_paths(self, page: Page) -> int | None:
        paths = paths_of(page.tree)
        overlap = self._index.shared(paths) / (self._index.sizes + len(paths))
        likely = [self._variants[place] for place in np.argsort(-overlap, kind="stable")[:CANDIDATES].tolist()]
        fits = ((variant.fit(paths), number) for number, variant in likely)
        fit, best = max(fits, key=itemgetter(0), default=(0, None))
        return best if fit >= FITS else None
