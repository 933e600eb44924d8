"""What a batch gives for each page: one row, or a row for each chunk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from unstencil.content.chunks import check_chunk_size
from unstencil.content.content import FIELDS, Content


@dataclass(frozen=True)
class Form:
    fields: Sequence[str] = FIELDS
    chunks: int | None = None  # the most characters in one
    links: bool = True
    images: bool = True

    def __post_init__(self) -> None:
        if self.chunks is not None:
            check_chunk_size(self.chunks)

    def row(self, content: Content) -> dict[str, Any]:
        """The chunks stay inside their page's row until `rows_of` takes them out, so that pages can be counted."""
        row = {name: getattr(content, name) for name in self.fields}
        if self.chunks is not None:
            parts = content.chunks(self.chunks)
            row |= {"markdown": "", "text": "", "chunks": [(each.headings, each.markdown, each.text) for each in parts]}
        return row


def rows_of(page_row: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "chunks" not in page_row:
        yield page_row
    shared = {name: value for name, value in page_row.items() if name not in {"chunks", "markdown", "text"}}
    for number, (headings, markdown, text) in enumerate(page_row.get("chunks", ())):
        yield shared | {"chunk": number, "headings": list(headings), "markdown": markdown, "text": text}
