"""The result of reading a page for its content."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from unstencil.content import metadata
from unstencil.content.blocks import Block
from unstencil.content.classifier import Verdicts
from unstencil.content.markup import to_html
from unstencil.page import Page
from unstencil.page.markdown import to_markdown

FIELDS = ("source", "url", "title", "author", "date", "language", "template", "markdown", "text")


@dataclass(frozen=True, eq=False, repr=False)
class Content:
    """Each form is made when first asked for, so a `Content` keeps its parsed page alive. `row()` does not."""

    _page: Page
    _judge: Callable[[], Verdicts]
    template: str | None = None  # the id of the page's template
    _text: str | None = None  # a template gives this without judging the leaves

    def __repr__(self) -> str:
        return f"<Content of {self.source!r}: {len(self.text):,} characters>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Content) and self.row() == other.row()

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in (*FIELDS, "html", "blocks")}

    def _repr_markdown_(self) -> str:
        return self.markdown

    def row(self) -> dict[str, str | None]:
        return {name: getattr(self, name) for name in FIELDS}

    @cached_property
    def text(self) -> str:
        return self._text or self._verdicts.leaves.text_of(self._verdicts.kept)

    @cached_property
    def html(self) -> str:
        """A fragment of plain structural tags, with absolute links. Nothing in it can run."""
        return to_html(self._verdicts.leaves, self._verdicts.kept, self._page.links)

    @cached_property
    def markdown(self) -> str:
        return to_markdown(self.html)

    @cached_property
    def blocks(self) -> Block:
        """The root of the tree of visual blocks."""
        from unstencil.content.blocks.vips import block_tree

        return block_tree(self._verdicts.leaves, self._page.rendering, self._verdicts.chance, self._verdicts.kept)

    @cached_property
    def source(self) -> str:
        return self._page.source

    @cached_property
    def url(self) -> str | None:
        return self._page.url

    @cached_property
    def title(self) -> str | None:
        return self._stated.title()

    @cached_property
    def author(self) -> str | None:
        return self._stated.author()

    @cached_property
    def date(self) -> str | None:
        """The day of publication, as YYYY-MM-DD."""
        return self._stated.date()

    @cached_property
    def language(self) -> str | None:
        return self._stated.language()

    @cached_property
    def _verdicts(self) -> Verdicts:
        return self._judge()

    @cached_property
    def _stated(self) -> metadata.Stated:
        return metadata.Stated(self._page)
