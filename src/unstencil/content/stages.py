"""One page's way from markup to verdicts. Each step is taken when it is first needed."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from unstencil.caching import cached_property
from unstencil.content.blocks import Leaves
from unstencil.content.classifier import Verdicts
from unstencil.content.stored import stored_body
from unstencil.page import Page
from unstencil.page.embedded import Embedded
from unstencil.page.notation import in_plain_notation

Judge = Callable[[Page, Embedded], Verdicts]


class Extraction:
    """`prepare` gives the form of the page that is judged. `quick_text` is the text, if a template could give it."""

    def __init__(
        self, page: Page, prepare: Callable[[Page], Page], judge: Judge, quick_text: str | None = None
    ) -> None:
        self.original, self._prepare, self._judge, self._quick_text = page, prepare, judge, quick_text

    @cached_property
    def page(self) -> Page:
        return self._prepare(self.original)

    @cached_property
    def embedded(self) -> Embedded:
        return Embedded(self.page)

    @cached_property
    def verdicts(self) -> Verdicts:
        """On the leaves that the page shows."""
        return self._judge(self.page, self.embedded)

    @property
    def on_original(self) -> Verdicts:
        """On the leaves of the whole page. Those that were trimmed or rewritten are judged afresh."""
        if self.page is self.original:
            return self.verdicts
        whole, judged = self._judge(self.original, self.embedded), _by_text(self.verdicts.leaves)
        chance, kept = whole.chance.copy(), whole.kept.copy()
        for text, leaves in _by_text(whole.leaves).items():
            if len(same := judged.get(text, [])) == len(leaves):
                chance[leaves], kept[leaves] = self.verdicts.chance[same], self.verdicts.kept[same]
        return Verdicts(whole.leaves, chance, kept)

    @property
    def body(self) -> Verdicts:
        """On the leaves that the content is made of."""
        return self._stored or self.verdicts

    @property
    def text(self) -> str:
        return self.body.text if self._quick_text is None else self._quick_text

    @cached_property
    def _stored(self) -> Verdicts | None:
        if self._quick_text is not None or not (body := stored_body(self.page, self.embedded, self.verdicts.text)):
            return None
        leaves = Leaves(in_plain_notation(body).tree)
        kept = ~leaves.tree.hidden[leaves.first]
        return Verdicts(leaves, kept.astype(np.float64), kept) if kept.any() else None


def _by_text(leaves: Leaves) -> dict[str, list[int]]:
    found = defaultdict(list)
    for leaf, text in enumerate(leaves.texts):
        found[text].append(leaf)
    return found
