"""What the page states of itself, in its title, its description and its JSON-LD, and which texts it repeats there."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from unstencil.arrays import Floats, totals_before
from unstencil.content.classifier.stack import Stack
from unstencil.page import Page
from unstencil.page.embedded import Embedded, Thing, as_text, objects_in, types_of
from unstencil.page.words import split_words

LONGEST_STATEMENT = 1000  # characters
OPENING = 50  # characters of a text whose words count
_BITS, _STATEMENTS = 13, 3

_PRODUCT = {"Product", "ProductGroup"}
_KINDS = (
    {"NewsArticle", "ReportageNewsArticle"},
    {"Article", "BlogPosting", "TechArticle"},
    _PRODUCT,
    {"DiscussionForumPosting", "QAPage", "SocialMediaPosting"},
    {"ItemList", "CollectionPage"},
    {"Service", "LocalBusiness", "FAQPage"},
)


@dataclass(frozen=True)
class Topic:
    statements: list[str]  # the titles, the descriptions, and the text in JSON-LD
    title_length: int  # of the shortest
    is_stated: list[bool]  # for each statement, then for each kind of page
    price: str | None  # the whole units of a product's price, if stated; None on other pages

    @classmethod
    def of(cls, page: Page, embedded: Embedded) -> "Topic":
        meta, things = page.meta, embedded.json_ld
        titles = [title for name in ("og:title", "<title>") if (title := meta.get(name, "").strip())]
        descriptions = [meta.get("og:description"), meta.get("description")]
        written = [thing.get(name) for thing in things for name in ("articleBody", "text", "description")]
        statements = [_joined(each) for each in (titles, descriptions, written)]

        types = {name for thing in things for name in types_of(thing)}
        is_product = "product" in meta.get("og:type", "") or not types.isdisjoint(_PRODUCT)
        is_stated = [*map(bool, statements), *(not kind.isdisjoint(types) for kind in _KINDS)]
        price = _price(things, meta) if is_product else None
        return cls(statements, min(map(len, titles), default=1), is_stated, price)


class Echoes:
    """The words that open each leaf, and how much of its page's topic they repeat."""

    def __init__(self, stack: Stack, topics: Sequence[Topic]) -> None:
        texts = [text[:OPENING] for text in stack.texts] + [each for topic in topics for each in topic.statements]
        self.openings, stated = split_words(texts).parted(len(stack))
        page, statement = divmod(stated.text, _STATEMENTS)
        is_stated = np.zeros((len(topics) << _BITS, _STATEMENTS), dtype=np.bool_)  # a table of words for each page
        is_stated[page << _BITS | stated.buckets(_BITS), statement] = True
        places = (stack.page << _BITS)[self.openings.text] | self.openings.buckets(_BITS)
        before = totals_before(is_stated.take(places, axis=0)).take(self.openings.edges, axis=0)

        self.shares: Floats = (before[1:] - before[:-1]).T / np.maximum(self.openings.counts, 1)  # for each statement
        title_length = np.array([topic.title_length for topic in topics])[stack.page]
        # As a share, but low too where the text is much shorter than the title.
        self.like_title: Floats = self.shares[0] * np.sqrt(np.minimum(stack.length / title_length, 1))


def _joined(values: Iterable[object]) -> str:
    """The distinct strings among them."""
    return " ".join(dict.fromkeys(each for each in values if isinstance(each, str)))[:LONGEST_STATEMENT]


def _price(things: list[Thing], meta: dict[str, str]) -> str:
    offers = objects_in([thing for thing in things if not _PRODUCT.isdisjoint(types_of(thing))][:1])
    stated = (as_text(offer.get("price") or offer.get("lowPrice")) for offer in offers)
    price = next(filter(None, stated), meta.get("product:price:amount") or meta.get("og:price:amount", ""))
    return "".join(filter(str.isdecimal, re.sub(r"[.,]\d\d?$", "", price))).lstrip("0")
