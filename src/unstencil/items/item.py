"""A page's main item as a row."""

from collections.abc import Mapping
from dataclasses import dataclass

from unstencil.columns.table import Row
from unstencil.content import extract_content
from unstencil.items.blocks import description_of, image_of, list_of
from unstencil.items.candidates import Candidate, Evidence
from unstencil.items.facts import facts_of
from unstencil.items.keys import text_key
from unstencil.items.ranking import default_ranker
from unstencil.items.stated import Stated
from unstencil.items.view import View
from unstencil.items.vocabulary import FIELDS, ItemKind, caption_means
from unstencil.page import Page

FEWEST_FACTS = 2

_FOR_SALE = (ItemKind.PRODUCT, ItemKind.PROPERTY)


@dataclass(frozen=True)
class Item:
    """What one page is about, and the value that was chosen for each field of that kind."""

    kind: ItemKind
    chosen: dict[str, Candidate]
    evidence: Evidence

    def row(self) -> Row:
        """Every field of its kind, with None for what the page lacks, and then the page's captioned facts."""
        evidence = self.evidence
        row: Row = {field: each.text or None for field, each in self.chosen.items()}
        if self.kind == ItemKind.OTHER:
            content = extract_content(evidence.view.page)
            row |= {"author": content.author, "date": content.date}
        if self.kind == ItemKind.RECIPE:
            row |= {field: list_of(evidence, field) for field in ("ingredients", "instructions")}
        row |= {"image": image_of(evidence), "description": description_of(evidence)}
        shown = set(map(text_key, map(str, row.values())))
        # A caption that says what a field says is no further fact.
        facts = facts_of(evidence).items()
        return row | {
            name: text
            for name, text in facts
            if name not in row and not (text_key(text) in shown and caption_means(name) & row.keys())
        }


def find_item(page: Page) -> Item:
    evidence, ranker = Evidence(View(page), Stated(page)), default_ranker()

    def choose(field: str) -> Candidate:
        evidence.settle(field, chosen := ranker.choose(field, evidence.of(field)))
        return chosen

    title = choose("title")
    kind = ItemKind(ranker.choose("kind", evidence.kinds()).key)
    chosen = {field: choose(field) for field in FIELDS[kind]}
    if kind in _FOR_SALE and not evidence.stated.kinds and not _is_offered(chosen):
        kind, chosen = ItemKind.OTHER, {}
    return Item(kind, {"title": title} | chosen, evidence)


def _is_offered(chosen: Mapping[str, Candidate]) -> bool:
    """A manual or a forum has words such as "model" and "code" too, but no price and no such facts under captions."""
    mentions = {field: each.mention for field, each in chosen.items() if each.mention}
    has_price = "price" in mentions and (mentions["price"].form == "price" or len(mentions) > FEWEST_FACTS)
    facts = sum(field == "availability" or bool(caption_means(each.before)) for field, each in mentions.items())
    return has_price or facts >= FEWEST_FACTS
