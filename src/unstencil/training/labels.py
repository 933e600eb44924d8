"""From a page's main text to a label for each of its leaves."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from unstencil import arrays
from unstencil.arrays import Floats

RUN = 4  # words in a row that show a text to be from the main text
NEARBY = 5  # leaves

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+")  # Chinese and Japanese count by the character


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def word_f1(wanted: Counter[str], text: str) -> float:
    found = Counter(words_of(text))
    return 2 * (wanted & found).total() / (wanted.total() + found.total()) if wanted else float(not found)


def label_leaves(texts: Sequence[str], main_text: str) -> Floats:
    """The share of each leaf's words that are in the main text."""
    wanted, leaves = words_of(main_text), [words_of(text) for text in texts]
    stream = [word for words in leaves for word in words]
    runs = set(_runs(wanted))
    starts_run = arrays.bools(map(runs.__contains__, _runs(stream)))
    covered = np.convolve(np.append(starts_run, False), np.ones(RUN))[: len(stream)] > 0
    sizes = arrays.ints(map(len, leaves))
    labels = arrays.ratio(arrays.sums(np.arange(len(leaves)).repeat(sizes), covered, len(leaves)), sizes)
    lines = {tuple(words_of(line)) for line in re.split(r"[\n|\t]", main_text)} - {()}
    labels[arrays.bools(tuple(words) in lines for words in leaves)] = 1
    return _without_repeats(labels, leaves, wanted)


def _runs(words: Sequence[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(RUN)), strict=False))


def _without_repeats(labels: Floats, leaves: Sequence[list[str]], wanted: list[str]) -> Floats:
    """Of a text that the page has more often than its main text does, the copies amid other content count."""
    around = np.convolve(labels * [min(len(words), 20) for words in leaves], np.ones(2 * NEARBY + 1))[NEARBY:]
    copies = defaultdict(list)
    for leaf in arrays.where(labels > 0.5).tolist():
        copies[" ".join(leaves[leaf])].append(leaf)
    whole = f" {'  '.join(wanted)} "
    for text, holders in copies.items():
        if len(holders) > 1:
            allowed = max(whole.count(f" {text.replace(' ', '  ')} "), 1)
            labels[sorted(holders, key=lambda leaf: -around[leaf])[allowed:]] = 0
    return labels
