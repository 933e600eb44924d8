"""The result of reading a page for its content."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from unstencil.caching import cached_property
from unstencil.content.blocks import Block
from unstencil.content.chunks import Chunk, cut_into_chunks
from unstencil.content.markup import to_html
from unstencil.content.metadata import Metadata
from unstencil.content.stages import Extraction
from unstencil.page.markdown import to_markdown

METADATA = ("source", "url", "title", "author", "date", "language")
FIELDS = (*METADATA, "template", "markdown", "text")
STEPS = ("_extraction.page", "_extraction.page.tree")  # a `Content`'s way to where it can be judged


@dataclass(frozen=True, eq=False, repr=False)
class Content:
    """A page's main content, as `text`, `markdown`, `html` and `chunks()`, with its title, author and date.

    Each form is made when first asked for, so a `Content` keeps its parsed page alive. `row()` does not.
    """

    _extraction: Extraction
    template: str | None = None  # the id of the page's template
    _links: bool = True
    _images: bool = True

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

    def chunks(self, size: int) -> list[Chunk]:
        """The Markdown in parts of at most `size` characters, cut at headings and between blocks."""
        return cut_into_chunks(self.markdown, size)

    @cached_property
    def text(self) -> str:
        """The body alone: without the title, and without pictures and their captions."""
        return self._extraction.text

    @cached_property
    def html(self) -> str:
        """A fragment of plain structural tags, under the title and with absolute links. Nothing in it can run."""
        return to_html(
            self._extraction.body, self._extraction.page.links, self.title, links=self._links, images=self._images
        )

    @cached_property
    def markdown(self) -> str:
        return to_markdown(self.html)

    @property
    def front_matter(self) -> str:
        """The metadata as a block of YAML, to stand above the Markdown."""
        return front_matter({name: getattr(self, name) for name in METADATA})

    @cached_property
    def blocks(self) -> Block:
        """The root of the tree of visual blocks."""
        from unstencil.content.blocks.vips import block_tree

        verdicts = self._extraction.on_original
        return block_tree(verdicts.leaves, self._extraction.original.rendering, verdicts.chance, verdicts.kept)

    @cached_property
    def source(self) -> str:
        return self._extraction.original.source

    @cached_property
    def url(self) -> str | None:
        return self._extraction.page.url

    @cached_property
    def title(self) -> str | None:
        return self._metadata.title

    @cached_property
    def author(self) -> str | None:
        return self._metadata.best("author")

    @cached_property
    def date(self) -> str | None:
        """The day of publication, as YYYY-MM-DD."""
        return self._metadata.best("date")

    @cached_property
    def language(self) -> str | None:
        page = self._extraction.page
        return page.language or page.meta.get("og:locale", "").strip().replace("_", "-") or None

    @cached_property
    def _metadata(self) -> Metadata:
        return Metadata(self._extraction.page, self._extraction.embedded, self._extraction.verdicts)


def needs_scripts(content: Content) -> bool:
    """Whether its page is all but empty until the page's scripts run."""
    return content._extraction.original.needs_scripts


def front_matter(row: Mapping[str, object]) -> str:
    """A JSON string is a YAML string too, once the characters that YAML does not print are escaped."""
    lines = (f"{name}: {_quoted(str(row[name]))}\n" for name in METADATA if row.get(name))
    return f"---\n{''.join(lines)}---\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())
