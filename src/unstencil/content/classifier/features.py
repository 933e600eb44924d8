"""What a leaf is like, and where it lies. Training and extraction both read this."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, Ints, joined, ratio, totals_before, where
from unstencil.content.blocks import Leaves
from unstencil.content.classifier.groups import Groups
from unstencil.content.classifier.script import Makeup, Mark
from unstencil.content.classifier.stack import Stack
from unstencil.content.classifier.tokens import markup_tokens, text_tokens
from unstencil.content.classifier.topic import Echoes, Topic
from unstencil.page import Hint, Page, Role, Tree, tags
from unstencil.page.embedded import Embedded

Matrix: TypeAlias = NDArray[np.float32]  # a row for each feature, a column for each leaf

WRAPPER = 0.7  # of the text
PHRASE = 8  # words that any caption or menu item may have; only those beyond count as prose
LARGEST = 2.5  # counts stop growing here, so that a very long page looks like a long one

_OWNERS = "p,li,h1,h2,h3,h4 h5 h6,td th,pre,dd dt,figcaption caption,button label,div".split(",")
_OWNER_TABLE = np.stack([tags.any_of(names) for names in _OWNERS])
# Each of these gets a bit above those of the hints. The last three dress text.
_ANCESTORS = "ul ol,table,figure,form,blockquote,nav,aside,header,footer,main,article,noscript,a,b strong,i em small"
_BITS = 1 << np.arange(len(Hint) + _ANCESTORS.count(",") + 1)[:, None]
_ANCESTOR_BITS = (np.stack([tags.any_of(names) for names in _ANCESTORS.split(",")]) * _BITS[len(Hint) :]).sum(axis=0)
# What is counted on the whole page: code, these hints, and main headings.
_HINTS = [Hint.POST, Hint.PRODUCT, Hint.AUTHOR, Hint.COMMENT, Hint.PAGER, Hint.FILTER]
_TELLING, _COUNTED = int(sum(_HINTS)), arrays.ints([Hint.CODE, *_HINTS, Hint.TITLE])
_COUNTED_TAGS = tags.any_of("pre") * int(Hint.CODE) | tags.any_of("h1") * int(Hint.TITLE)
_ENDINGS = np.array([Mark.STOP, Mark.QUESTION, Mark.COLON, Mark.DIVIDER, Mark.QUOTE], dtype=np.uint8)[:, None]


class Outline(NamedTuple):
    """What the rules that complete the selection need to know of one page's leaves."""

    words: Floats
    linked: Floats  # the share of its text
    in_teaser: Bools  # whether its container opens with a linked heading
    has_currency: Bools
    title: int
    price: str | None  # as in `Topic`


class Description:
    """The leaves of some pages, each of which has some."""

    def __init__(self, pages: Sequence[Page], embedded: Sequence[Embedded], leaves: Sequence[Leaves]) -> None:
        stack, self._topics = Stack(leaves), list(map(Topic.of, pages, embedded))
        makeup, echoes = Makeup(stack.texts), Echoes(stack, self._topics)
        self.stack, self._has_currency = stack, makeup.counts[Mark.CURRENCY] > 0
        self.groups = Groups(stack, makeup.words, echoes.like_title)
        self.tokens = (markup_tokens(stack), text_tokens(stack, echoes.openings))

        around, dressed, pieces = _surroundings(stack)
        self._linked = dressed[0]
        prose = np.maximum(makeup.words * (1 - self._linked) - PHRASE, 0) * (around & Role.FURNITURE == 0)
        words, all_prose, _ = totals = stack.sums(np.array([makeup.words, prose, self._has_currency]))
        share = ratio(prose, all_prose[stack.page])  # of its page's prose
        title = self.groups.titles[stack.page]

        rows = [*self._text(makeup, pieces), *self._markup(around, dressed), *self._place(share, words, title)]
        rows += [*self._containers(share, title), echoes.shares, echoes.like_title, stack.place == title]
        stated = np.array([topic.is_stated for topic in self._topics]).T
        of_pages = _matrix([*_whole_pages(pages, totals), stated, echoes.like_title[self.groups.titles]])
        self.matrix = _matrix([*rows, of_pages.repeat(stack.sizes, axis=1)])
        np.minimum(self.matrix, LARGEST, out=self.matrix)

    def outlines(self) -> list[Outline]:
        groups = self.groups
        in_teaser = (groups.is_heading & (self._linked > 0.5))[groups.start[groups.around[0]]]
        words, linked, has_currency = groups.words, self._linked, self._has_currency
        return [
            Outline(words[span], linked[span], in_teaser[span], has_currency[span], title - span.start, topic.price)
            for span, title, topic in zip(self.stack.spans, groups.titles.tolist(), self._topics, strict=True)
        ]

    def _text(self, makeup: Makeup, pieces: Ints) -> list[Array]:
        wording = self.stack.wording
        return [
            np.log(makeup.words) / 2,
            np.minimum(makeup.words, 40) / 20,
            np.sqrt(makeup.counts / self.stack.length),
            makeup.first == np.uint8(Mark.CAPITAL),
            makeup.last == _ENDINGS,
            makeup.trails_off,
            self._linked > 0,
            np.log(pieces) / 2,
            np.log(np.bincount(wording)[wording]),
            wording <= arrays.preceding(np.maximum.accumulate(wording), -1),  # said before
        ]

    def _markup(self, around: Ints, dressed: Floats) -> list[Array]:
        stack = self.stack
        return [
            _OWNER_TABLE.take(stack.owner_tag, axis=1),
            around & _BITS[:-3] != 0,
            dressed,
            joined([leaves.hidden for leaves in stack.pages]),
            joined([leaves.tree.token for leaves in stack.pages])[stack.owner] != 0,
            joined([leaves.tree.depth for leaves in stack.pages])[stack.owner] / 15,
        ]

    def _place(self, prose: Floats, page_words: Floats, title: Ints) -> list[Array]:
        groups, stack = self.groups, self.stack
        before, alike, prose_before = groups.words_before[:-1], groups.on_each_path[groups.path], totals_before(prose)
        from_title = before - before[title]
        return [
            (stack.place - stack.page_start) / stack.sizes[stack.page],
            (before - before[stack.page_start]) / page_words[stack.page],
            prose_before[1:] - prose_before[stack.page_start] - prose / 2,
            np.copysign(np.log1p(np.abs(from_title)), from_title) / 4,
            np.log(alike) / 2,
            np.log(groups.on_path(groups.words) / alike) / 2,
            groups.on_path(prose),
            groups.on_path(self._linked) / alike,
        ]

    def _containers(self, prose: Floats, title: Ints) -> list[Array]:
        groups, stack = self.groups, self.stack
        images, title = totals_before(stack.tag == tags.CODE["img"]), title[groups.start]
        amounts = np.array([self._linked * groups.words, prose, self._linked * groups.is_heading]).T
        linked_words, held_prose, linked_headings = groups.in_containers(amounts).T
        kind = arrays.classes_of(arrays.mix(stack.kind[groups.nodes], groups.parent))[0]
        of_container = [
            np.log(groups.size) / 4,
            np.log(groups.size / (groups.stop - groups.start)) / 2,
            linked_words / groups.size,
            held_prose,
            np.log1p((images[stack.end[groups.nodes]] - images[groups.nodes]) * 50 / groups.size) / 2,
            np.minimum(linked_headings, 1),
            self._linked[groups.start],
            np.log(np.bincount(kind)[kind]) / 2,  # siblings like it
            (groups.start <= title) & (title < groups.stop),
        ]
        around = np.array(of_container, dtype=np.float32).take(groups.around, axis=1)
        return [around.reshape(-1, len(stack)), stack.place == groups.start[groups.around[:2]]]


def _surroundings(stack: Stack) -> tuple[Ints, Floats, Ints]:
    """For each leaf: the bits of what it lies in, the shares of its text in each dress, and its number of texts."""
    bits = joined([_inherited(leaves.tree)[leaves.nodes] for leaves in stack.pages])
    length = joined([leaves.tree.length[leaves.nodes] for leaves in stack.pages])
    offsets = [0, *accumulate(len(leaves.nodes) for leaves in stack.pages)]
    firsts = joined([leaves.firsts for leaves in stack.pages], offsets)
    dressed = np.add.reduceat(length * (bits & _BITS[-3:] != 0), firsts, axis=1) / stack.length
    return bits[firsts], dressed, arrays.run_lengths(firsts, len(bits))


def _inherited(tree: Tree) -> Ints:
    """A wrapper of most of the page is often named for the sidebar or the menu that it also holds."""
    return tree.inherit(tree.hints * (tree.text_within < WRAPPER * tree.text_within[0]) | _ANCESTOR_BITS[tree.tag])


def _whole_pages(pages: Sequence[Page], totals: Floats) -> list[Array]:
    """`totals` are each page's words, prose and prices."""
    trees, kinds = [page.tree for page in pages], [page.meta.get("og:type", "") for page in pages]
    bits = joined([tree.hints for tree in trees]) & _TELLING | _COUNTED_TAGS[joined([tree.tag for tree in trees])]
    nodes = where(bits != 0)
    before = totals_before(bits[nodes][:, None] & _COUNTED != 0)[nodes.searchsorted([0, *accumulate(map(len, trees))])]
    counts = (before[1:] - before[:-1]).T
    is_kind = np.array([[kind == "article", "product" in kind] for kind in kinds]).T
    return [np.log1p(np.concatenate([totals, counts[:-1]])) / 4, is_kind, counts[-1] > 0]


def _matrix(rows: list[Array]) -> Matrix:
    return np.concatenate([row if row.ndim == 2 else row[None] for row in rows], dtype=np.float32)
