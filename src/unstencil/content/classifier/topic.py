"""How much of each text the page also states of itself: in its title, its description, and its JSON-LD."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Floats, Hashes, Ints
from unstencil.page import Page
from unstencil.page.embedded import Embedded, Thing, as_text, objects_in, types_of

RUN = 6  # bytes of UTF-8 that are compared: about a word, in any script
OPENING = 120  # characters of a text that are compared
LONGEST_STATEMENT = 6_000  # characters
_BITS = 16
# Multiplying by this hashes a run, and shifts the bytes after it out of the word.
_HASH = np.uint64((0x9E3779B97F4A7C15 << 8 * (8 - RUN)) % 2**64)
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

    shares: Floats  # for each statement and text: the share of the text's runs that are in the statement
    like_title: Floats  # for each text: as a share, but low too where the text is much shorter than the title
    is_stated: Bools  # for each statement, then for each kind of page
    price: str | None  # the whole units of a product's price, if stated; None on other pages

    @classmethod
    def of(cls, page: Page, embedded: Embedded, texts: Sequence[str]) -> "Topic":
        meta, things = page.meta, embedded.json_ld
        titles = [title for name in ("og:title", "<title>") if (title := meta.get(name, "").strip())]
        written = (thing.get(name) for thing in things for name in ("articleBody", "text", "description"))
        statements = [
            " ".join(titles),
            f"{meta.get('og:description', '')} {meta.get('description', '')}",
            " ".join(each for each in written if isinstance(each, str)),
        ]
        runs, edges = _runs([*(each[:LONGEST_STATEMENT] for each in statements), *(each[:OPENING] for each in texts)])
        table = np.zeros(2**_BITS, dtype=np.uint8)
        for number in range(len(statements)):
            table[runs[edges[number] : edges[number + 1] - RUN]] |= 1 << number
        edges = edges[len(statements) :]
        found = table.take(runs[edges[0] :])
        counts = np.array(
            [np.add.reduceat(found & bit, edges[:-1] - edges[0], dtype=np.int32) / bit for bit in (1, 2, 4)]
        )
        sizes = np.maximum(edges[1:] - edges[:-1] - RUN, 2)
        shares = np.minimum(counts / sizes, 1)
        title_size = min((len(title.encode(errors="replace")) for title in titles), default=0)
        types = {name for thing in things for name in types_of(thing)}
        is_product = "product" in meta.get("og:type", "") or not types.isdisjoint(_PRODUCT)
        price = _price(things, meta) if is_product else None
        is_stated = [len(each) > RUN for each in statements] + [not kind.isdisjoint(types) for kind in _KINDS]
        return cls(
            shares, shares[0] * np.minimum(sizes / max(title_size - RUN, 1), 1) ** 0.5, np.array(is_stated), price
        )


def _price(things: list[Thing], meta: dict[str, str]) -> str:
    offers = objects_in([thing for thing in things if not _PRODUCT.isdisjoint(types_of(thing))][:1])
    stated = (as_text(offer.get("price") or offer.get("lowPrice")) for offer in offers)
    price = next(filter(None, stated), meta.get("product:price:amount") or meta.get("og:price:amount", ""))
    return "".join(filter(str.isdecimal, re.sub(r"[.,]\d\d?$", "", price))).lstrip("0")


def _runs(texts: Sequence[str]) -> tuple[Ints, Ints]:
    """A hash of the bytes from each position on, and where each text starts, with the end of the last."""
    joined = "\0".join([*texts, " " * 8]).encode(errors="replace").lower()
    ends = arrays.where(np.frombuffer(joined, dtype=np.uint8) == 0)
    eights: Hashes = np.ndarray(ends[-1] + 1, dtype="<u8", buffer=joined, strides=(1,))
    return (eights * _HASH >> np.uint64(64 - _BITS)).view(np.int64), np.concatenate([[0], ends + 1])
