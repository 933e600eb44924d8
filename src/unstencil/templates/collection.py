"""A set of templates, and which of them a page was made from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, repeat
from operator import itemgetter
from typing import overload

import numpy as np

from unstencil.columns.table import Row
from unstencil.errors import UsageError
from unstencil.page import Page, PageLike, as_page
from unstencil.templates.group.clustering import Index
from unstencil.templates.group.paths import paths_of
from unstencil.templates.parts import Part, find_parts
from unstencil.templates.template import Template

FITS = 0.62
CANDIDATES = 6
FEWEST_MARKS = 4
MARKS_NEEDED = 0.85


class Templates(Sequence[Template]):
    """Largest first. `lengths` is the length of the heap's description before any merge, and after each."""

    def __init__(
        self, groups: Iterable[Template] = (), lengths: Sequence[float] = (), parts: Sequence[Part] | None = None
    ) -> None:
        # A page that is like no other is no template yet, but may become one when more pages are learned.
        self.groups = tuple(sorted(groups, key=lambda group: (-group.pages, group.id)))
        self._templates = tuple(group for group in self.groups if group.pages > 1)
        self.lengths = tuple(lengths)
        self._parts = parts

        self._variants = [(template, each) for template in self._templates for each in template.profile.variants]
        self._index = Index([variant.essential for _, variant in self._variants])
        self._marks = [len(template.profile.marks) for template in self._templates]
        self._marked = defaultdict(list)
        for place, template in enumerate(self._templates):
            for mark in template.profile.marks:
                self._marked[mark].append(place)

    def __len__(self) -> int:
        return len(self._templates)

    @overload
    def __getitem__(self, place: int) -> Template: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Template]: ...
    def __getitem__(self, place: int | slice) -> Template | Sequence[Template]:
        return self._templates[place]

    def __iter__(self) -> Iterator[Template]:
        return iter(self._templates)

    def __repr__(self) -> str:
        return f"<{len(self)} templates of {sum(template.pages for template in self):,} pages>"

    def for_matching(self) -> "Templates":
        """A copy with no pages in it, which is small enough to send to a worker with every task."""
        return Templates(replace(template, members=(), samples=()) for template in self)

    def get(self, name: str) -> Template:
        """The template with this id, or with an id that starts so."""
        found = [template for template in self if name and template.id.startswith(name)]
        if len(found) != 1:
            known = ", ".join(template.id for template in (found or self._templates)[:10]) or "none"
            raise UsageError(f"{name}: {'several templates start so' if found else 'no such template'}. Ids: {known}.")
        return found[0]

    def match(self, page: PageLike) -> Template | None:
        """The template that the page was made from, or None."""
        paths = paths_of(as_page(page).tree)
        overlap = self._index.shared(paths) / (self._index.sizes + len(paths))
        likely = [self._variants[place] for place in np.argsort(-overlap, kind="stable")[:CANDIDATES].tolist()]
        fit, best = max(((variant.fit(paths), each) for each, variant in likely), key=itemgetter(0), default=(0, None))
        return best if fit >= FITS else None

    def recognise(self, page: Page) -> Template | None:
        """As `match`, but by class attributes alone where they leave no doubt, which spares flattening the page."""
        hits = Counter(chain.from_iterable(map(self._marked.get, page.class_attributes, repeat(()))))
        scores = sorted(
            (count - 3 * (self._marks[place] - count), place)
            for place, count in hits.items()
            if count >= FEWEST_MARKS and count >= MARKS_NEEDED * self._marks[place]
        )
        if scores and (len(scores) == 1 or scores[-1][0] > scores[-2][0]):
            return self._templates[scores[-1][1]]
        return self.match(page)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The headers, menus, sidebars and footers that the templates are made of."""
        return find_parts(self._templates, ()) if self._parts is None else tuple(self._parts)


def extract_fields(page: PageLike, templates: Templates) -> Row:
    """This page's row of its template's table. It is empty for a page of no known template."""
    page = as_page(page)
    template = templates.match(page)
    return template.fields(page) if template else {}
