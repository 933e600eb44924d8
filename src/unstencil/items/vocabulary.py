"""The kinds of item, the fields of each, and the words that point to them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise

from unstencil.language.phrases import Phrasebook, captions, contents, words_of
from unstencil.language.words.items import ITEM_WORDS, LAYOUT_WORDS


class ItemKind(StrEnum):
    PRODUCT = "product"
    JOB = "job"
    PROPERTY = "property"
    EVENT = "event"
    RECIPE = "recipe"
    OTHER = "page"


# In the order of the row, after the title. An old price is looked for once the price is known.
FIELDS = {
    ItemKind.PRODUCT: ("price", "old_price", "brand", "sku", "availability", "rating", "reviews"),
    ItemKind.JOB: ("company", "location", "salary", "job_type", "date", "deadline"),
    ItemKind.PROPERTY: ("price", "location", "area", "rooms", "bedrooms", "bathrooms"),
    ItemKind.EVENT: ("date", "venue", "location", "price"),
    ItemKind.RECIPE: ("author", "duration", "servings", "rating", "reviews"),
    ItemKind.OTHER: (),
}
# The meanings whose words on a page speak for each kind.
TOPICS = {
    ItemKind.PRODUCT: ("buy", "sku", "brand", "model", "barcode", "availability", "shipping"),
    ItemKind.JOB: ("duties", "qualifications", "apply", "salary", "job_type", "careers"),
    ItemKind.PROPERTY: ("bedrooms", "bathrooms", "rooms", "area", "offered", "floor_plan"),
    ItemKind.EVENT: ("tickets", "organizer", "venue"),
    ItemKind.RECIPE: ("ingredients", "instructions", "servings"),
    ItemKind.OTHER: (),
}
# schema.org's types, in lower case.
TYPES = {
    ItemKind.JOB: re.compile("jobposting"),
    ItemKind.PROPERTY: re.compile("realestatelisting|.*residence|house|apartment|accommodation"),
    ItemKind.RECIPE: re.compile("recipe"),
    ItemKind.EVENT: re.compile(".*event|festival"),
    ItemKind.PRODUCT: re.compile("(?:individual)?product(?:group|model)?|book|car|vehicle|course"),
}

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


@cache
def _item_words() -> Phrasebook:
    return Phrasebook(ITEM_WORDS)


@lru_cache(maxsize=2**14)
def caption_means(text: str) -> frozenset[str]:
    """What the text is as a whole: `Item no.` is a caption for `sku`."""
    return _item_words().of_phrase(text) or captions().of_phrase(text)


@lru_cache(maxsize=2**14)
def words_mean(text: str) -> frozenset[str]:
    """The meanings of any of the words of a text."""
    return _item_words().within(text) | captions().within(text)


@lru_cache(maxsize=2**14)
def markup_means(names: str) -> frozenset[str]:
    """Of class names and ids: `item-number` says `sku`, and `list-item` says nothing."""
    words = words_of(_CAMEL_CASE.sub(" ", names))
    pairs = (_item_words().of_phrase(" ".join(pair)) for pair in pairwise(words))
    return words_mean(" ".join(word for word in words if word not in LAYOUT_WORDS)).union(*pairs)


def value_means(text: str) -> frozenset[str]:
    """The fields whose values are made of such words: `Full time` is a `job_type`."""
    return contents().within(text)


def phrase_means(text: str) -> frozenset[str]:
    """As `value_means`, but of the text as a whole."""
    return contents().of_phrase(text)


def kind_of_types(types: Iterable[str]) -> ItemKind | None:
    names = [name.lower() for name in types]
    return next((kind for kind, pattern in TYPES.items() if any(map(pattern.fullmatch, names))), None)
