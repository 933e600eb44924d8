"""Read a page's distinct class attributes: which part of each is stable, and what it hints at."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from unstencil.arrays import Hashes, Ints, changes, where
from unstencil.page.hints import OF_WORD, Hint
from unstencil.page.words import Words, split_words

_STATE = int(Hint.STATE)
_GENERATED = re.compile(
    r"^(css|sc|jsx|svelte|emotion|ng)-|^_|[a-zA-Z]\d+[a-zA-Z]|_\d+[a-z]{3}|\d{3}|[A-Z]{2}[a-z]+[A-Z]|[^\w-]|^[\d-]"
    r"|^(?=[a-zA-Z]{5,7}$)(?:.*[a-z][A-Z]{2}|[a-z]{1,2}[A-Z]|.*[A-Z].?[A-Z])"  # short, with capitals at random: cQDHJl
)


@dataclass(frozen=True)
class Classes:
    """One entry for each attribute. A stable class is one with no state word such as `odd`; digits never count."""

    token: Hashes  # the first stable class, or zero
    style: Hashes  # all the stable classes, in any order
    hints: Ints
    words: Words


def read_classes(attributes: Sequence[str]) -> Classes:
    words = split_words(attributes)
    known, word_hints = OF_WORD.find(words)
    hints = np.zeros(len(attributes), dtype=np.int64)
    np.bitwise_or.at(hints, words.text[known], word_hints)

    starts = where(words.begins_token)
    is_stable = np.ones(len(starts), dtype=np.bool_)
    is_stable[starts.searchsorted(known[where(word_hints & _STATE)], side="right") - 1] = False
    tokens, owner = np.add.reduceat(words.hash, starts)[is_stable], words.text[starts[is_stable]]
    first = where(changes(owner))
    token, style = np.zeros((2, len(attributes)), dtype=np.uint64)
    token[owner[first]] = tokens[first]
    style[owner[first]] = np.add.reduceat(tokens, first)
    return Classes(token, style, hints, words)


def is_readable(name: str) -> bool:
    """Whether a person wrote this class name or id, so that it will outlast the site's next build."""
    return not _GENERATED.search(name)
