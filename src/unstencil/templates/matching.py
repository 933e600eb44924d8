"""Which template a page was made from."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from functools import cached_property
from operator import itemgetter
from string import digits

import numpy as np

from unstencil.page import Page
from unstencil.templates.group.clustering import Index
from unstencil.templates.group.paths import paths_of
from unstencil.templates.profile import Profile

FITS = 0.62
CANDIDATES = 6
FEWEST_MARKS = 4
CLASSES_FIT = 0.77
MARGIN = 0.1
SHARED_IN_SITE = 0.3
ENOUGH_CLASSES = 30  # to tell that a page is of no known site
LEAST_KNOWN = 0.2  # of those

_WITHOUT_DIGITS = str.maketrans("", "", digits)


def are_of_one_site(classes: Set[str], others: Set[str]) -> bool:
    """By the class attributes of two pages or templates."""
    return len(classes & others) >= SHARED_IN_SITE * min(len(classes), len(others))


def _first_classes(attributes: Set[str]) -> set[str]:
    """Less their digits, as in paths."""
    return {name.translate(_WITHOUT_DIGITS) for attribute in attributes for name in attribute.split()[:1]}


class Matcher:
    """Class attributes decide where they leave no doubt, which spares flattening the page. Otherwise paths do."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._profiles = profiles
        self._variants = [(number, each) for number, profile in enumerate(profiles) for each in profile.variants]
        self._index = Index([variant.essential for _, variant in self._variants])
        self._marked: defaultdict[str, list[int]] = defaultdict(list)
        holders = Counter(mark for profile in profiles for mark in profile.marks)
        for number, profile in enumerate(profiles):
            # A page that lacks all of these lacks too many, so the commoner marks need no index.
            telling = 1 + int((1 - CLASSES_FIT + MARGIN) * len(profile.marks))
            for mark in sorted(profile.marks, key=holders.__getitem__)[:telling]:
                self._marked[mark].append(number)

    def match(self, page: Page) -> int | None:
        """The number of its profile."""
        number = self._by_classes(page.class_attributes)
        return self._by_paths(page) if number is None and not self._is_foreign(page.class_attributes) else number

    def _by_classes(self, classes: frozenset[str]) -> int | None:
        """The page must fit one template well, and every other clearly less."""
        near = {number for mark in self._marked.keys() & classes for number in self._marked[mark]}
        fits = sorted(((self._profiles[number].fit(classes), number) for number in near), reverse=True)
        (fit, best), (rival, _), *_ = (*fits, (0, None), (0, None))
        is_clear = best is not None and fit >= max(CLASSES_FIT, rival + MARGIN)
        return best if is_clear and len(self._profiles[best].marks) >= FEWEST_MARKS else None

    def _is_foreign(self, classes: frozenset[str]) -> bool:
        """Whether the page is plainly another site's. Paths are made of first classes, so too few would be known.

        An author's classes, as in highlighted code, are in no path. So it must also lack most of each template's marks.
        """
        firsts = _first_classes(classes)
        return len(firsts) >= ENOUGH_CLASSES and all(
            len(firsts & known) < LEAST_KNOWN * len(firsts) and 2 * len(firsts & marks) < len(marks)
            for known, marks in self._firsts
        )

    @cached_property
    def _firsts(self) -> list[tuple[set[str], set[str]]]:
        """Each profile's first classes, and those of its marks."""
        return [(_first_classes(profile.classes), _first_classes(profile.marks)) for profile in self._profiles]

    def _by_paths(self, page: Page) -> int | None:
        paths = paths_of(page.tree)
        overlap = self._index.shared(paths) / (self._index.sizes + len(paths))
        likely = [self._variants[place] for place in np.argsort(-overlap, kind="stable")[:CANDIDATES].tolist()]
        fits = ((variant.fit(paths), number) for number, variant in likely)
        fit, best = max(fits, key=itemgetter(0), default=(0, None))
        return best if fit >= FITS else None
