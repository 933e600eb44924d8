"""What the page states of itself, in its title, its description and its JSON-LD, and which texts it repeats there."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from unstencil.arrays import Floats, totals_before
from unstencil.page import Page
from unstencil.page.embedded import Embedded, Thing, as_text, objects_in, types_of
from unstencil.page.words import Words, split_words

LONGEST_STATEMENT = 1000  # characters
_BITS = 13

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
    """The statements are, in order: the titles, the descriptions, and the text in JSON-LD."""

    shares: Floats  # for each statement and text: the share of the text's opening words that the statement has
    like_title: Floats  # for each text: as a share, but low too where the text is much shorter than the title
    is_stated: list[bool]  # for each statement, then for each kind of page
    price: str | None  # the whole units of a product's price, if stated; None on other pages

    @classmethod
    def of(cls, page: Page, embedded: Embedded, openings: Words, lengths: Floats) -> "Topic":
        meta, things = page.meta, embedded.json_ld
        titles = [title for name in ("og:title", "<title>") if (title := meta.get(name, "").strip())]
        descriptions = [meta.get("og:description"), meta.get("description")]
        written = [thing.get(name) for thing in things for name in ("articleBody", "text", "description")]
        statements = [_joined(each) for each in (titles, descriptions, written)]
        shares = _shares(openings, split_words(statements))
        like_title = shares[0] * np.sqrt(np.minimum(lengths / min(map(len, titles), default=1), 1))

        types = {name for thing in things for name in types_of(thing)}
        is_product = "product" in meta.get("og:type", "") or not types.isdisjoint(_PRODUCT)
        is_stated = [*map(bool, statements), *(not kind.isdisjoint(types) for kind in _KINDS)]
        return cls(shares, like_title, is_stated, _price(things, meta) if is_product else None)


def _shares(texts: Words, statements: Words) -> Floats:
    is_stated = np.zeros((2**_BITS, len(statements.counts)), dtype=np.bool_)
    is_stated[statements.buckets(_BITS), statements.text] = True
    before = totals_before(is_stated.take(texts.buckets(_BITS), axis=0)).take(texts.edges, axis=0)
    return np.asarray((before[1:] - before[:-1]).T / np.maximum(texts.counts, 1))


def _joined(values: Iterable[object]) -> str:
    """The distinct strings among them."""
    return " ".join(dict.fromkeys(each for each in values if isinstance(each, str)))[:LONGEST_STATEMENT]


def _price(things: list[Thing], meta: dict[str, str]) -> str:
    offers = objects_in([thing for thing in things if not _PRODUCT.isdisjoint(types_of(thing))][:1])
    stated = (as_text(offer.get("price") or offer.get("lowPrice")) for offer in offers)
    price = next(filter(None, stated), meta.get("product:price:amount") or meta.get("og:price:amount", ""))
    return "".join(filter(str.isdecimal, re.sub(r"[.,]\d\d?$", "", price))).lstrip("0")
