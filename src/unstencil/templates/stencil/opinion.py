"""Check the model's guesses at what a page's slots mean. It learned from records, and a page has far more texts."""

from collections.abc import Sequence

import numpy as np

from unstencil.arrays import Floats
from unstencil.columns.excerpt import Excerpt
from unstencil.columns.field import Field
from unstencil.columns.meaning.model import INTERFACE, MEANINGS, UNKNOWN
from unstencil.columns.meaning.statements import stated_meaning
from unstencil.columns.sorts import MONEY
from unstencil.items import Item
from unstencil.items.vocabulary import caption_means, markup_means, words_mean
from unstencil.language.types import DATES

LITTLE_ELSE = 20  # characters
NEAR_PRICE = 2  # fields
LONG_TEXT = 80
SURE = 0.9  # the chance of a meaning that the page alone gives too

_PRICES = frozenset({"price", "old_price"})
_TOLD_BY_VALUES = frozenset({"phone", "email", "availability", "job_type", "rating", "reviews", "time", INTERFACE})


class Opinion:
    """A guess stands only where a caption, the markup, the values' type or the page read alone says the same."""

    def __init__(self, excerpt: Excerpt, fields: Sequence[Field]) -> None:
        self._excerpt, self._fields = excerpt, [each for each in fields if each.is_text and not each.is_list]
        self._found: dict[Field, str] = {}
        self._by_price: set[Field] = set()

    def hear(self, item: Item, nodes: Sequence[int]) -> None:
        """`item` is what a page gives alone, and `nodes` has where that page's nodes are in the excerpt."""
        for name, chosen in item.chosen.items():
            if not chosen.mention or name == "title" or name not in MEANINGS:
                continue
            node = nodes[item.evidence.view.nodes[chosen.mention.place]]
            for place, field in enumerate(self._fields):
                holders = (
                    each.text for each in field.values if each.node <= node < each.end and chosen.text in each.text
                )
                if any(len(text) <= 2 * len(chosen.text) + LITTLE_ELSE for text in holders):
                    is_list_price = name == "price" and "old_price" in words_mean(field.caption)
                    self._found.setdefault(field, "" if is_list_price else name)
                    self._by_price.update(
                        self._fields[max(place - NEAR_PRICE, 0) : place + NEAR_PRICE + 1] * (name == "price")
                    )

    def weigh(self, field: Field, chances: Floats) -> Floats:
        allowed = self._allowed(field)
        weighed = chances * np.array([meaning in allowed for meaning in MEANINGS])
        weighed[MEANINGS.index(UNKNOWN)] += chances.sum() - weighed.sum()
        if sure := self._found.get(field) or stated_meaning(field):
            weighed *= 1 - SURE
            weighed[MEANINGS.index(sure)] += SURE
        return np.asarray(weighed)

    def _allowed(self, field: Field) -> frozenset[str]:
        if field.caption:
            return caption_means(field.caption) - {"title"} - (frozenset() if field.sort == MONEY else _PRICES)
        tree, marks = self._excerpt.tree, self._excerpt.mark
        markup = markup_means(" ".join(f"{tree.classes[each]} {marks[each] or ''}" for each in field.own_elements))
        allowed = (markup | words_mean(field.first.beside) | _TOLD_BY_VALUES) - _PRICES - {"title"}
        allowed |= {"date"} if field.type in DATES else set()
        allowed |= {"description", "text"} if field.mean_length > LONG_TEXT else set()
        is_price = field.sort == MONEY and (field in self._by_price if self._by_price else "price" in markup)
        return allowed | _PRICES if is_price else allowed
