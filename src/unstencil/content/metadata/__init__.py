"""A page's title, author and date: each is the candidate with the weightiest evidence, or else empty."""

from unstencil.caching import cached_property
from unstencil.content.classifier import Verdicts
from unstencil.content.metadata.authors import author_candidates
from unstencil.content.metadata.candidates import Candidates, shipped_weights
from unstencil.content.metadata.dates import date_candidates
from unstencil.content.metadata.sources import Sources, Zones
from unstencil.content.metadata.titles import title_candidates
from unstencil.page import Page
from unstencil.page.embedded import Embedded

KINDS = ("title", "author", "date")


class Metadata:
    """The search for a field ends where the page's statements settle it, unless it is `thorough`."""

    def __init__(self, page: Page, embedded: Embedded, verdicts: Verdicts, *, thorough: bool = False) -> None:
        self._sources, self.weights = Sources(page, embedded, verdicts, thorough), shipped_weights()

    @cached_property
    def title(self) -> str | None:
        return self.best("title")

    def best(self, kind: str) -> str | None:
        return self.candidates(kind).best(self.weights[kind])

    def candidates(self, kind: str) -> Candidates:
        if kind == "title":
            return title_candidates(self._sources)
        return (date_candidates if kind == "date" else author_candidates)(self._sources, lambda: self._zones)

    @cached_property
    def _zones(self) -> Zones:
        return Zones(self._sources, self.title)
