"""One page's way from markup to verdicts. Each step is taken when it is first needed."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from unstencil.content.blocks import Leaves
from unstencil.content.classifier import Verdicts
from unstencil.content.stored import stored_body
from unstencil.page import Page
from unstencil.page.embedded import Embedded
from unstencil.page.notation import in_plain_notation

Judge = Callable[[Page, Embedded], Verdicts]


class Extraction:
    """`quick_text` is the text where a template could give it without judging the leaves."""

    def __init__(self, page: Page, judge: Judge, quick_text: str | None = None) -> None:
        self.page, self._judge, self._quick_text = page, judge, quick_text

    @cached_property
    def embedded(self) -> Embedded:
        return Embedded(self.page)

    @cached_property
    def verdicts(self) -> Verdicts:
        """On the leaves that the page shows."""
        return self._judge(self.plain_page, self.embedded)

    @property
    def as_parsed(self) -> Verdicts:
        """On the leaves of `Page.tree`, whose maths and code have not been rewritten."""
        return self.verdicts if self.plain_page is self.page else self._judge(self.page, self.embedded)

    @property
    def body(self) -> Verdicts:
        """On the leaves that the content is made of."""
        return self._stored or self.verdicts

    @property
    def text(self) -> str:
        return self.body.text if self._quick_text is None else self._quick_text

    @cached_property
    def plain_page(self) -> Page:
        return in_plain_notation(self.page)

    @cached_property
    def _stored(self) -> Verdicts | None:
        if self._quick_text is not None or not (body := stored_body(self.page, self.embedded, self.verdicts.text)):
            return None
        leaves = Leaves(in_plain_notation(body).tree)
        kept = ~leaves.tree.hidden[leaves.first]
        return Verdicts(leaves, kept.astype(np.float64), kept) if kept.any() else None
