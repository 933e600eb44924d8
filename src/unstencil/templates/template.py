"""One template. Whatever is known of it follows from a few of its pages, which it keeps."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from unstencil.arrays import totals_before
from unstencil.columns.table import Row, Table
from unstencil.page import Page, PageLike, as_page
from unstencil.records.find.regions import Rivals, main_region
from unstencil.templates.profile import Profile
from unstencil.templates.stencil import Stencil

JUDGED_FOR_KIND = 4
MOST_SLOTS_OF_LIST = 16
FEWEST_MERGED = 8


class Member(NamedTuple):
    digest: str  # of the page's text
    source: str


@dataclass(frozen=True, eq=False, repr=False)
class Template:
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
        return self.merged().forget_samples()

    def merged(self) -> Stencil:
        """The stencil with its samples. It takes half the pages, so that it costs no more than reading them."""
        return Stencil([page.unparsed() for page in self.samples[: max(FEWEST_MERGED, self.pages // 2)]])

    @property
    def slots(self) -> list[str]:
        """The names of its fields, the important ones first."""
        return list(self.stencil.types)

    def fields(self, page: PageLike) -> Row:
        return self.stencil.read(as_page(page))

    def table(self, rows: Iterable[Row]) -> Table:
        """Rows that `fields` gave, as a table with typed columns."""
        language = self.samples[0].unparsed().language
        return Table.of(list(rows), self.stencil.types, f"the fields of template {self.id}", language)

    @cached_property
    def skeleton(self) -> str:
        """A Jinja template. Rendered with a page's `fields`, it gives that page's text back."""
        from unstencil.templates.stencil.skeleton import write_skeleton

        return write_skeleton(self.merged())

    @cached_property
    def kind(self) -> Literal["list", "detail"]:
        """A detail page may have a list too, of reviews or of related items, but it has many fields besides."""
        judged = self.samples[:JUDGED_FOR_KIND]
        lists = sum(_lists_links(page.unparsed()) for page in judged)
        return "list" if 2 * lists >= len(judged) and len(self.slots) <= MOST_SLOTS_OF_LIST else "detail"

    @cached_property
    def url_pattern(self) -> str | None:
        """The pages' addresses, or else their file names, with `*` for what differs."""
        names = [page.unparsed().url or page.source for page in self.samples]
        paths = [name.partition("?")[0].split("/") for name in names if name != "<page>"]
        if not paths:
            return None
        depth = Counter(map(len, paths)).most_common(1)[0][0]
        steps = zip(*(path for path in paths if len(path) == depth), strict=True)
        query = "?*" if all("?" in name for name in names) else ""
        return "/".join(step[0] if len(set(step)) == 1 else "*" for step in steps) + query


def _lists_links(page: Page) -> bool:
    """Whether it has a main list that leads somewhere, unlike a table of facts."""
    region, links_before = main_region(Rivals(page)), totals_before(page.tree.is_tag("a"))
    return bool(2 * (links_before[region.stop] > links_before[region.start]).sum() > len(region))
