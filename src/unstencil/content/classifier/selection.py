"""From each leaf's chance of being content to a verdict, for the page as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Floats, Ints, Objects, has_any, where
from unstencil.caching import cached_property
from unstencil.content.blocks import Leaves
from unstencil.content.blocks.leaves import plain_text
from unstencil.content.classifier.features import Description, Outline
from unstencil.content.classifier.listings import with_records
from unstencil.content.classifier.model import Classifier, shipped_classifier
from unstencil.content.footnotes import Footnotes
from unstencil.content.inside import Inside
from unstencil.language.pieces import read_as_shown
from unstencil.page import Hint, Page, tags
from unstencil.page.embedded import Embedded

USUAL = 0.55
FEWEST_RECORDS = 3
FEWEST_PARAGRAPHS = 4
PARAGRAPH = 100  # characters
DOUBT = 0.25
SURE = 0.85
SHORTEST_ARTICLE = 200  # characters
CAUTION = 1.15  # the SVM is a little too hopeful about doubtful leaves
CAPTION_WORDS = 4
ECHO = 40  # characters from which a hidden copy of a text is no coincidence

_STRUCTURE = tags.HEADING | tags.any_of("li dt dd blockquote")
_NO_CHANCES, _NONE_KEPT = np.zeros(0), np.zeros(0, dtype=np.bool_)


@dataclass(frozen=True)
class Verdicts:
    leaves: Leaves
    chance: Floats
    kept: Bools

    @cached_property
    def as_shown(self) -> tuple[Ints, Objects]:
        """The kept text nodes with each number in one piece, and the text of every node."""
        return read_as_shown(self.leaves.tree, self.leaves.nodes_in(self.kept))

    @cached_property
    def text(self) -> str:
        return plain_text(self.leaves.tree, *self.as_shown)


def classify(page: Page, embedded: Embedded | None = None, classifier: Classifier | None = None) -> Verdicts:
    return classify_all([page], [embedded or Embedded(page)], classifier)[0]


def classify_all(pages: Sequence[Page], embedded: Sequence[Embedded], classifier: Classifier | None) -> list[Verdicts]:
    """Each page's verdicts are its own, but the pages are described and scored as one stack."""
    leaves = [Leaves(page.tree, page.rendering) for page in pages]
    verdicts = [Verdicts(each, _NO_CHANCES, _NONE_KEPT) for each in leaves]
    if not (places := [place for place, each in enumerate(leaves) if len(each)]):
        return verdicts
    description = Description([pages[at] for at in places], [embedded[at] for at in places], list(filter(len, leaves)))
    chances = (classifier or shipped_classifier()).judge(description)
    for at, span, outline in zip(places, description.stack.spans, description.outlines(), strict=True):
        verdicts[at] = Verdicts(leaves[at], chances[span], select(pages[at], leaves[at], chances[span], outline))
    return verdicts


def select(page: Page, leaves: Leaves, chance: Floats, outline: Outline) -> Bools:
    words = outline.words
    chance = _with_whole_tables(leaves, chance, words)
    chance = np.where(leaves.is_control & (words < CAPTION_WORDS), chance**3, chance)
    kept = _without_sequel(leaves, chance >= _threshold(chance, words), chance, outline)
    kept = _with_gaps_filled(leaves, _with_all_alike(leaves, kept, chance, words), chance)
    kept = _without_hidden_copies(leaves, _with_plain_prose(leaves, kept, outline))
    if outline.price is None:  # the list on a product's page is of other products
        kept = with_records(page, leaves, kept, chance)
    inside = Inside(leaves, kept)
    price = inside.price(outline.title, outline.has_currency, outline.price)
    if has_any(price):  # a product's facts
        kept |= leaves.in_table & (chance > DOUBT)
    return kept | inside.holes() | price | Footnotes.of(leaves, kept).leaves(leaves)


def _threshold(chance: Floats, words: Floats) -> float:
    """The one with the highest expected F1. It is near a half on a clear page, and lower on a doubtful one."""
    order = (-chance).argsort()
    expected = (chance**CAUTION * words)[order].cumsum()
    return float(chance[order[(expected / (words[order].cumsum() + expected[-1])).argmax()]])


def _with_whole_tables(leaves: Leaves, chance: Floats, words: Floats) -> Floats:
    """A table of data with some cells missing would mislead."""
    if not has_any(leaves.data_tables):
        return chance
    table = arrays.nearest(leaves.data_tables, leaves.tree.parent)[leaves.owner]
    return np.where(table > 0, np.bincount(table, chance * words)[table] / np.bincount(table, words)[table], chance)


def _without_sequel(leaves: Leaves, kept: Bools, chance: Floats, outline: Outline) -> Bools:
    """What follows the `<article>` that holds the title and the surest text is teasers or comments, unless as sure."""
    tree, title, node = leaves.tree, outline.title, leaves.first[outline.title]
    around = where(tree.is_tag("article")[:node] & (tree.end[:node] > node))
    if not len(around):
        return kept
    stop, is_sure = leaves.through[around[0]], (chance >= SURE) & ~outline.in_teaser
    sure = leaves.length * is_sure
    if sure[title + 1 : stop].sum() > max(SHORTEST_ARTICLE, int(sure[stop:].sum())):
        kept[stop:] &= is_sure[stop:]
    return kept


def _with_plain_prose(leaves: Leaves, kept: Bools, outline: Outline) -> Bools:
    """Where next to nothing is kept, a run of sibling paragraphs after the title is the body, whatever its classes."""
    if leaves.length @ kept >= SHORTEST_ARTICLE:
        return kept
    tree, place = leaves.tree, np.arange(len(leaves))
    is_prose = (leaves.length >= PARAGRAPH) & (outline.linked < 0.5) & (place > outline.title)
    is_prose &= ~leaves.hidden & (tree.inherited_hints[leaves.first] & int(Hint.OVERLAY) == 0)
    parent = tree.parent[leaves.owner] + 1
    counts = np.bincount(parent, is_prose)
    if counts.max() < FEWEST_PARAGRAPHS:
        return kept
    return np.asarray(kept | (parent == counts.argmax()) & np.isin(leaves.field, leaves.field[is_prose]))


def _with_all_alike(leaves: Leaves, kept: Bools, chance: Floats, words: Floats) -> Bools:
    """A thread keeps all its posts and a listing all its items: a field that is mostly kept is kept in all."""
    field, tree = leaves.field, leaves.tree
    shares_owner = leaves.through[leaves.owner] - leaves.before[leaves.owner] > 1
    record = np.where(shares_owner & (tree.token[leaves.owner] != 0), leaves.owner, tree.parent[leaves.owner])
    # A doubtful part of a record, such as "In stock", counts as kept where parts before and after it are.
    before = arrays.totals_before(kept)
    first, last = before[leaves.before[record]], before[leaves.through[record]]
    is_between = (first < before[:-1]) & (before[1:] < last) & (chance > DOUBT)
    is_usual = np.bincount(field, words * (kept | is_between)) > USUAL * np.bincount(field, words)
    if not has_any(is_missing := is_usual[field] & ~(kept | leaves.hidden)):
        return kept
    records = np.bincount(field[arrays.classes_of(arrays.mix(record, field))[1]])
    return np.asarray(kept | is_missing & (records[field] >= FEWEST_RECORDS))


def _with_gaps_filled(leaves: Leaves, kept: Bools, chance: Floats) -> Bools:
    """Amid content, code and tables stay, and so do headings and list items unless they are plainly not."""
    tag, visible = leaves.tag, ~leaves.hidden
    is_part = tags.PREFORMATTED[tag] | leaves.in_table | _STRUCTURE[tag] & (chance > DOUBT)
    is_part &= visible
    others = where(kept | (visible & ~is_part))
    padded, place = np.concatenate([[False], kept[others], [False]]), others.searchsorted(np.arange(len(kept)))
    return np.asarray(kept | is_part & padded[place] & (padded[place + 1] | tags.PREFORMATTED[tag]))


def _without_hidden_copies(leaves: Leaves, kept: Bools) -> Bools:
    """Pages repeat their text for phones, and for readers with no scripts."""
    if len(suspects := where(kept & leaves.hidden & (leaves.length >= ECHO))):
        seen = {leaves.texts[leaf] for leaf in where(kept & ~leaves.hidden).tolist()}
        for leaf in suspects.tolist():
            kept[leaf] = leaves.texts[leaf] not in seen
            seen.add(leaves.texts[leaf])
    return kept
