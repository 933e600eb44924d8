"""Tags and the words of classes and texts, hashed. Each applies to a range of leaves, which its element holds."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Floats, Ints, joined, where
from unstencil.content.classifier.stack import Stack
from unstencil.page import Tree, tags
from unstencil.page.words import Words, split_words

BITS = 19
MOST_WORDS = 20  # of a class attribute
SHORT = 60  # characters; the same word means another thing in a caption than in a paragraph

# A bucket's lowest three bits are its word's role. The last two roles are the ones that training shares.
_ROLE_BITS, _SHARED, _ROLES_A_SHARE = 7, 6, 3
WRAPPER = 0.4  # of the page's text

_SIZES = np.array([0, 0, *[1] * 7, 2])  # by the number of leaves
_SHARE = np.maximum(np.arange(MOST_WORDS + 1), 2) ** -0.5  # of each word, by the number of words in its attribute
_OF_TAG = np.arange(len(tags.NAMES)) * (_ROLE_BITS + 1)  # the first buckets


@dataclass(frozen=True)
class Tokens:
    bucket: Ints
    value: Floats
    start: Ints
    stop: Ints

    def weigh(self, weights: Array, leaves: int) -> Floats:
        """Each leaf's sum of its tokens' weights."""
        weighed = weights[self.bucket] * self.value
        steps = arrays.sums(self.start, weighed, leaves + 1) - arrays.sums(self.stop, weighed, leaves + 1)
        return np.add.accumulate(steps[:-1])


def markup_tokens(stack: Stack) -> Tokens:
    """A word's role is the size of its element: a `sidebar` that holds most of the page is none."""
    trees = [leaves.tree for leaves in stack.pages]
    elements = where((stack.held > 0) & (stack.tag != tags.TEXT))
    is_wrapper = joined([tree.text_within > WRAPPER * tree.text_within[0] for tree in trees])[elements]
    role = _SIZES.take(stack.held[elements], mode="clip") + _ROLES_A_SHARE * is_wrapper

    words, attribute = _class_words(trees)
    attribute = attribute[elements]
    first, used = words.edges[attribute], np.minimum(words.counts, MOST_WORDS)[attribute]
    word, holder = arrays.spans(first, first + used)
    bucket = np.concatenate([_buckets(words)[word], _OF_TAG[stack.tag[elements]]])
    value = np.concatenate([_SHARE[used][holder], np.full(len(elements), 0.5)])
    holder = np.concatenate([holder, np.arange(len(elements))])
    return Tokens(bucket | role[holder], value, stack.before[elements][holder], stack.through[elements][holder])


def _class_words(trees: list[Tree]) -> tuple[Words, Ints]:
    """Those of the class attributes, and each node's attribute among these."""
    origins = [tree.origin[:2] if tree.origin else (split_words([""]), np.zeros_like(tree.tag)) for tree in trees]
    words, attributes = zip(*origins, strict=True)
    return Words.joined(words), joined(attributes, [0, *accumulate(len(each.counts) for each in words)])


def text_tokens(stack: Stack, words: Words) -> Tokens:
    """A word's role is the length of its leaf."""
    leaf, share = words.text, 1 / np.sqrt(np.maximum(words.counts, 1))
    return Tokens(_buckets(words) | (stack.length > SHORT)[leaf], share[leaf], leaf, leaf + 1)


def shared_bucket(bucket: Ints) -> Ints:
    """In training, a word also has one weight for its first three roles, and one for the next three."""
    return np.asarray((bucket & ~_ROLE_BITS) | (_SHARED + (bucket & _ROLE_BITS >= _ROLES_A_SHARE)))


def _buckets(words: Words) -> Ints:
    """With no role yet."""
    return words.buckets(BITS) & ~_ROLE_BITS
