"""A set of templates, and which of them a page was made from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import overload

from unstencil.errors import UsageError
from unstencil.page import PageLike, as_page
from unstencil.templates.matching import Matcher
from unstencil.templates.parts import Part, find_parts
from unstencil.templates.template import Template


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
        self._matcher = Matcher([template.profile for template in self._templates])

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
        number = self._matcher.match(as_page(page))
        return None if number is None else self._templates[number]

    def skeletons(self) -> dict[str, str]:
        """Jinja files by name: a base layout for each site, and for each template a file that extends it."""
        from unstencil.templates.layouts import write_layouts

        return write_layouts(self._templates)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The headers, menus, sidebars and footers that the templates are made of."""
        return find_parts(self._templates, ()) if self._parts is None else tuple(self._parts)
