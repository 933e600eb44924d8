"""One template. Whatever is known of it follows from a few of its pages, which it keeps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from unstencil.columns.table import Row, Series, Table
from unstencil.items.table import series_of
from unstencil.memory import without_collections
from unstencil.page import Page, PageLike, as_page
from unstencil.templates.identity import TemplateKind, kind_of, name_of, url_pattern_of
from unstencil.templates.profile import Profile
from unstencil.templates.stencil import OTHER, Stencil
from unstencil.templates.stencil.markup import as_plain

JUDGED_FOR_KIND = 8
FEWEST_MERGED = 8


class Member(NamedTuple):
    """A page that a template was learned from."""

    digest: str  # of the page's text
    source: str


@dataclass(frozen=True, eq=False, repr=False)
class Template:
    """Pages that were made alike. `id` stays the same as more are learned."""

    id: str
    pages: int  # copies and near-copies count once
    members: Sequence[Member]
    samples: Sequence[Page]
    profile: Profile

    def __repr__(self) -> str:
        return f"<Template {self.id} of {self.pages:,} pages>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Template) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @cached_property
    def stencil(self) -> Stencil:
        with without_collections():
            return self.merged().forget_samples()

    @cached_property
    def whole_stencil(self) -> Stencil:
        """With a slot for all else that varies, as the skeleton has."""
        with without_collections():
            return self.merged().deepened().forget_samples()

    def merged(self) -> Stencil:
        """The stencil with its samples. It takes half the pages, so that it costs no more than reading them."""
        return Stencil([page.unparsed() for page in self.samples[: max(FEWEST_MERGED, self.pages // 2)]])

    @property
    def slots(self) -> list[str]:
        """The names of its table's columns, the important ones first."""
        return [*(column.name for column in self.stencil.columns), OTHER]

    def fields(self, page: PageLike) -> Row:
        """All that the skeleton needs: the columns, and then the links, menus and related items around them.

        A text with markup inside is a `str` that Jinja prints with its links and paragraphs.
        """
        return self.whole_stencil.read_all(as_page(page), for_skeleton=True)

    def table(self, rows: Iterable[Row], *, all_columns: bool = False) -> Table:
        """Rows that `fields` or `extract_fields` gave, as a table of typed columns."""
        rows, columns = list(rows), {column.name: column for column in self.stencil.columns}
        series = []
        for name in self.whole_stencil.variables if all_columns else self.slots:
            column = columns.get(name)
            cells = tuple(column.cell(row.get(name)) if column else as_plain(row.get(name)) for row in rows)
            known = column and Series(name, column.type, cells, None, column.meaning, column.basis)
            series.append(known or series_of(name, cells))
        return Table(tuple(series), f"the fields of template {self.id}", self.samples[0].unparsed().language)

    @cached_property
    def skeleton(self) -> str:
        """A Jinja template. Rendered with a page's `fields`, it gives that page's text and links back."""
        from unstencil.templates.stencil.skeleton import write_skeleton

        return write_skeleton(self.merged())

    @property
    def kind(self) -> TemplateKind:
        """`list` for pages that list records, and `detail` for pages about one thing."""
        return self._kind_and_name[0]

    @property
    def name(self) -> str:
        """For a person: the site, and what its pages are. Unlike `id`, it may be shared and may change."""
        return self._kind_and_name[1]

    @cached_property
    def url_pattern(self) -> str | None:
        """The pages' addresses, or else their file names, with `*` for what differs."""
        return url_pattern_of([page.unparsed() for page in self.samples])

    @cached_property
    def _kind_and_name(self) -> tuple[TemplateKind, str]:
        pages = [page.unparsed() for page in self.samples[:JUDGED_FOR_KIND]]
        return (kind := kind_of(pages)), name_of(pages, kind)
