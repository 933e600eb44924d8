"""Compare extracted main text with labelled text, as each public benchmark defines it."""

import re
from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from scoring.cells import f1

WORD = re.compile(r"\w+")
WORD_OR_CHARACTER = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+")  # for scripts without spaces


def word_f1(gold: str, text: str, optional: str = "", word: re.Pattern[str] = WORD) -> float:
    """WCXB's measure: F1 of lower-cased words as multisets. Optional words cost nothing."""
    want, got, free = (Counter(word.findall(t.lower())) for t in (gold, text, optional))
    if not want:
        return float(not got)
    got -= (got - want) & free
    return f1((want & got).total(), got.total(), want.total())


def shingle_f1(pairs: Iterable[tuple[str, str]]) -> float:
    """The article benchmark's measure over (gold, text) pairs: four-word shingles, means first."""
    precisions, recalls = [], []
    for gold, text in pairs:
        want, got = _shingles(gold), _shingles(text)
        common = (want & got).total()
        if got:
            precisions.append(common / got.total())
        if want:
            recalls.append(common / want.total())
    precision, recall = fmean(precisions or [0]), fmean(recalls or [0])
    return f1(precision * recall, precision, recall)


def snippet_counts(wanted: Iterable[str], unwanted: Iterable[str], text: str) -> tuple[int, int, int]:
    """trafilatura's measure: the wanted passages in the text, those of either kind in it, and all that are wanted."""
    text = " ".join(text.split())
    good, bad = ([" ".join(passage.split()) in text for passage in passages] for passages in (wanted, unwanted))
    return sum(good), sum(good) + sum(bad), len(good)


def _shingles(text: str) -> Counter[tuple[str, ...]]:
    words = WORD.findall(text)
    return Counter(tuple(words[i : i + 4]) for i in range(max(1, len(words) - 3))) if words else Counter()
