"""The words of classes, ids and texts, hashed. Each applies to a range of leaves: those that its element holds."""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Floats, Hashes, Ints, mix, where
from unstencil.content.blocks import Leaves
from unstencil.page.words import Words, split_words

BITS = 19
OPENING = 50  # characters of a text whose words count
MOST_WORDS = 20  # of a class attribute
SHORT = 60  # characters; the same word means another thing in a caption than in a paragraph

# A bucket's lowest three bits are its word's role. The last two roles are the ones that training shares.
_ROLE_BITS, _SHARED, _ROLES_A_SHARE = 7, 6, 3
_LEADS = 3  # the role of a caption's word for the leaves under it
WRAPPER = 0.4  # of the page's text

_SIZES = np.array([0, 0, *[1] * 7, 2])  # by the number of leaves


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
        return steps[:-1].cumsum()


def markup_tokens(leaves: Leaves) -> Tokens:
    """A word's role is the size of its element: a `sidebar` that holds most of the page is none."""
    tree = leaves.tree
    start, stop = leaves.before[:-1], leaves.before[tree.end]
    elements = where((stop > start) & ~tree.is_text)
    class_words, attribute = tree.origin[:2] if tree.origin else (split_words([""]), np.zeros_like(tree.tag))
    classes, class_holders, class_values = _words_of(class_words, attribute[elements])
    blocks = elements[leaves.is_block[elements]]
    ids = tree.attribute(blocks, "id")
    with_id = blocks[arrays.bools(ids, len(ids))]
    names, name_holders, name_values = _words_of(split_words(list(filter(None, ids))), np.arange(len(with_id)))

    node = np.concatenate([elements[class_holders], with_id[name_holders], elements])
    hashes = np.concatenate([classes, names, mix(tree.tag[elements], tree.tag[elements])])
    value = np.concatenate([class_values, name_values, np.full(len(elements), 0.5)])
    size = (
        _SIZES.take(stop - start, mode="clip") + _ROLES_A_SHARE * (tree.text_within > WRAPPER * tree.text_within[0])
    )[node]
    return Tokens(_buckets(hashes, size), value, start[node], stop[node])


def _words_of(words: Words, texts: Ints) -> tuple[Hashes, Ints, Floats]:
    """The first words of each of these texts, the place of each word's text, and its share of that."""
    count, first = np.minimum(words.counts, MOST_WORDS)[texts], words.edges[texts]
    word, holder = arrays.spans(first, first + count)
    return words.hash[word], holder, (np.maximum(count, 2) ** -0.5)[holder]


def text_tokens(leaves: Leaves, reach: Ints) -> Tokens:
    """A leaf's words count for itself. Those of a caption, such as "Reviews", also count up to its `reach`."""
    words = split_words([text[:OPENING] for text in leaves.texts])
    leaf, value = words.text, np.bincount(words.text)[words.text] ** -0.5
    leads = where(reach[leaf] > leaf + 1)
    role = np.concatenate([(leaves.length > SHORT)[leaf], np.full(len(leads), _LEADS)])
    return Tokens(
        _buckets(np.concatenate([words.hash, words.hash[leads]]), role),
        np.concatenate([value, value[leads]]),
        np.concatenate([leaf, leaf[leads] + 1]),
        np.concatenate([leaf + 1, reach[leaf[leads]]]),
    )


def shared_bucket(bucket: Ints) -> Ints:
    """In training, a word also has one weight for its first three roles, and one for the next three."""
    return np.asarray((bucket & ~_ROLE_BITS) | (_SHARED + (bucket & _ROLE_BITS >= _ROLES_A_SHARE)))


def _buckets(hashes: Hashes, role: Ints) -> Ints:
    return np.asarray((hashes >> np.uint64(64 - BITS)).view(np.int64) & ~_ROLE_BITS | role)
