"""What a leaf is like, and where it lies. Training and extraction both read this."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from unstencil import arrays
from unstencil.arrays import Array, Floats, ratio, totals_before
from unstencil.content.blocks import Leaves
from unstencil.content.classifier.groups import Groups
from unstencil.content.classifier.script import Makeup, Mark
from unstencil.content.classifier.tokens import markup_tokens, text_tokens
from unstencil.content.classifier.topic import Topic
from unstencil.page import Hint, Page, Role, tags
from unstencil.page.embedded import Embedded
from unstencil.page.words import split_words

Matrix: TypeAlias = NDArray[np.float32]  # a row for each feature, a column for each leaf

OPENING = 50  # characters of a text whose words count
WRAPPER = 0.7  # of the text
PHRASE = 8  # words that any caption or menu item may have; only those beyond count as prose
LARGEST = 2.5  # counts stop growing here, so that a very long page looks like a long one

_OWNERS = "p,li,h1,h2,h3,h4 h5 h6,td th,pre,dd dt,figcaption caption,button label,div".split(",")
_OWNER_TABLE = np.stack([tags.any_of(names) for names in _OWNERS])
# Each of these gets a bit above those of the hints. The last three dress text.
_ANCESTORS = "ul ol,table,figure,form,blockquote,nav,aside,header,footer,main,article,noscript,a,b strong,i em small"
_BITS = 1 << np.arange(len(Hint) + _ANCESTORS.count(",") + 1)[:, None]
_ANCESTOR_BITS = (np.stack([tags.any_of(names) for names in _ANCESTORS.split(",")]) * _BITS[len(Hint) :]).sum(axis=0)
_TELLING = arrays.ints([Hint.POST, Hint.PRODUCT, Hint.AUTHOR, Hint.COMMENT, Hint.PAGER, Hint.FILTER])[:, None]
_ENDINGS = np.array([Mark.STOP, Mark.QUESTION, Mark.COLON, Mark.DIVIDER, Mark.QUOTE], dtype=np.uint8)[:, None]


class Description:
    """The leaves of a page that has some."""

    def __init__(self, page: Page, embedded: Embedded, leaves: Leaves) -> None:
        tree, makeup = leaves.tree, Makeup(leaves.texts)
        openings = split_words([text[:OPENING] for text in leaves.texts])
        topic = Topic.of(page, embedded, openings, leaves.length)
        self.price, self.has_currency = topic.price, makeup.counts[Mark.CURRENCY] > 0
        self.groups = Groups(leaves, makeup.words, topic.like_title)
        # A wrapper of most of the page is often named for the sidebar or the menu that it also holds.
        bits = tree.inherit(tree.hints * (tree.text_within < WRAPPER * tree.text_within[0]) | _ANCESTOR_BITS[tree.tag])
        length, own_bits = tree.length[leaves.nodes], bits[leaves.first]
        dressed = leaves.total(length * (bits[leaves.nodes] & _BITS[-3:] != 0)) / leaves.length
        self.linked = dressed[0]
        prose = np.maximum(makeup.words * (1 - self.linked) - PHRASE, 0) * (own_bits & Role.FURNITURE == 0)

        self.tokens = (markup_tokens(leaves), text_tokens(leaves, openings))
        markup = [_OWNER_TABLE.take(leaves.tag, axis=1), own_bits & _BITS[:-3] != 0, dressed, leaves.hidden]
        markup += [tree.token[leaves.owner] != 0, tree.depth[leaves.owner] / 15]
        rows = [*self._text(leaves, makeup), *markup, *self._place(prose), *self._containers(leaves, prose)]
        rows += [topic.shares, topic.like_title, self.groups.place == self.groups.title]
        whole_page = [*_whole_page(page, makeup, prose), *topic.is_stated, topic.like_title[self.groups.title]]
        self.matrix = stack(rows, whole_page)

    def _text(self, leaves: Leaves, makeup: Makeup) -> list[Array]:
        return [
            np.log(makeup.words) / 2,
            np.minimum(makeup.words, 40) / 20,
            np.sqrt(makeup.counts / leaves.length),
            makeup.first == np.uint8(Mark.CAPITAL),
            makeup.last == _ENDINGS,
            makeup.trails_off,
            self.linked > 0,
            np.log(arrays.run_lengths(leaves.firsts, len(leaves.nodes))) / 2,
            np.log(leaves.copies),
            leaves.wording <= arrays.preceding(np.maximum.accumulate(leaves.wording), -1),  # said before
        ]

    def _place(self, prose: Floats) -> list[Array]:
        groups = self.groups
        before, alike = groups.words_before, np.bincount(groups.path)[groups.path]
        from_title = before[:-1] - before[groups.title]
        return [
            groups.place / len(prose),
            before[:-1] / before[-1],
            ratio(prose.cumsum() - prose / 2, prose.sum()),
            np.sign(from_title) * np.log1p(np.abs(from_title)) / 4,
            np.log(alike) / 2,
            np.log(groups.on_path(groups.words) / alike) / 2,
            ratio(groups.on_path(prose), prose.sum()),
            groups.on_path(self.linked) / alike,
        ]

    def _containers(self, leaves: Leaves, prose: Floats) -> list[Array]:
        groups, tree = self.groups, leaves.tree
        images = totals_before(tree.is_tag("img"))
        amounts = np.array([self.linked * groups.words, prose, self.linked * groups.is_heading]).T
        linked_words, held_prose, linked_headings = groups.in_containers(amounts).T
        kind = arrays.classes_of(arrays.mix(tree.kind[groups.nodes], groups.parent))[0]
        of_container = [
            np.log(groups.size) / 4,
            np.log(groups.size / (groups.stop - groups.start)) / 2,
            linked_words / groups.size,
            ratio(held_prose, prose.sum()),
            np.log1p((images[tree.end[groups.nodes]] - images[groups.nodes]) * 50 / groups.size) / 2,
            np.minimum(linked_headings, 1),
            self.linked[groups.start],
            np.log(np.bincount(kind)[kind]) / 2,  # siblings like it
            (groups.start <= groups.title) & (groups.title < groups.stop),
        ]
        around = np.array(of_container, dtype=np.float32).take(groups.around, axis=1)
        return [around.reshape(-1, len(prose)), groups.place == groups.start[groups.around[:2]]]


def _whole_page(page: Page, makeup: Makeup, prose: Floats) -> list[float]:
    tree, kind = page.tree, page.meta.get("og:type", "")
    hinted = (tree.hints[tree.hints != 0] & _TELLING != 0).sum(axis=1)
    priced, code = np.count_nonzero(makeup.counts[Mark.CURRENCY]), np.count_nonzero(tree.is_tag("pre"))
    counts = np.log1p([makeup.words.sum(), prose.sum(), priced, code, *hinted.tolist()]) / 4
    return [*counts.tolist(), kind == "article", "product" in kind, arrays.has_any(tree.is_tag("h1"))]


def stack(rows: list[Array], page_wide: list[float]) -> Matrix:
    repeated = np.array(page_wide, dtype=np.float32)[:, None].repeat(rows[0].shape[-1], axis=1)
    matrix = np.concatenate([*(row if row.ndim == 2 else row[None] for row in rows), repeated], dtype=np.float32)
    return np.minimum(matrix, LARGEST, out=matrix)
