"""Put together a price that is spread over elements: `$`, `12` and a raised `99` are `$12.99`."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.language.currencies import CURRENCY_SHAPE, CURRENCY_SIGN, is_currency, is_doubtful
from unstencil.language.pieces.run import Run
from unstencil.page import Gap, Hint, Tree, tags

LONGEST_PIECE = 1000
LONGEST_FRAGMENT = 5

# Pieces are joined by NUL, which no text holds.
_NUMBER = r"(?P<whole>\d(?:[\d.,' ]*\d)?)(?:\0?(?P<mark>[.,])\0?(?P<decimals>\d\d)|\0(?P<cents>\d\d))?"
_IN_PIECES = (
    re.compile(rf"(?<!\d)(?<!\d )(?P<before>{CURRENCY_SHAPE} ?)(?P<gap>\0?){_NUMBER}(?P<after>)(?=\0)"),
    re.compile(rf"(?<=\0)(?P<before>){_NUMBER}(?P<gap>\0?)(?P<after> ?{CURRENCY_SHAPE})(?=\0)"),
    re.compile(r"(?<=\0)(?P<before>)(?P<whole>\d[\d., ]*)(?P<gap>\0?)(?P<after> ?€)\0(?P<cents>\d\d)(?=\0)"),
    re.compile(r"(?<=\0)(?P<before>)(?P<whole>\d(?:[\d., ]*\d)?)(?P<gap>)(?P<after>)\0(?P<cents>\d\d)(?=\0)"),
)
_CENTS = re.compile(rf"[.,]?\d\d(?: ?{CURRENCY_SIGN})?")
_PRICE_OR_PIECE = re.compile(rf"[\d., ]*({CURRENCY_SHAPE})[\d., ]*")
_BEFORE_CENTS = tuple("0123456789.,€")
_AROUND = np.arange(-4, 4)  # a price has up to four pieces, and the place before them is left blank
_HAS_DECIMALS = re.compile(r"[.,]\d\d?$")


def join_prices(run: Run) -> None:
    """Put each price at its first piece, and remove the later ones."""
    if not len(places := _near_fragments(run)):
        return
    pieces = np.where(run.length[places] <= LONGEST_PIECE, run.text[run.nodes[places]], "")
    pieces[np.diff(places, prepend=-1) > 1] = ""  # so that no match runs on from one fragment's texts to another's
    joined = "\0" + "\0".join(pieces.tolist()) + "\0"
    offsets = arrays.totals_before(arrays.ints(map(len, pieces), len(pieces)) + 1).tolist()
    taken: set[int] = set()
    absorbed: list[int] = []
    for pattern in _IN_PIECES:
        for match in pattern.finditer(joined):
            currency = (match["before"] or match["after"]).strip()
            if "\0" not in match[0] or (currency and not _is_surely_a_currency(currency)):
                continue
            piece = bisect_left(offsets, match.start()) - 1
            first = int(places[piece])
            last = first + match[0].count("\0")
            if not (currency or _is_marked_as_price(run, first, last)):
                continue
            cents = match["cents"]
            if cents and (_HAS_DECIMALS.search(match["whole"]) or not _are_cents(run, first, last)):
                if pattern is not _IN_PIECES[0]:
                    continue
                cents, last = None, last - 1
            if first == last or {first, last} & taken or not _stand_together(run, first, last):
                continue
            taken.update(range(first, last + 1))
            absorbed += range(first + 1, last + 1)
            run[first] = joined[offsets[piece] + 1 : match.start()] + _spell(match, cents)
    run.remove(absorbed)


def has_price(tree: Tree, texts: Ints) -> bool:
    """Whether a short one of these texts is a price, or its currency."""
    short = set(tree.text[texts[tree.length[texts] <= 3 * LONGEST_FRAGMENT]].tolist())
    return any(_is_surely_a_currency(match[1]) for match in map(_PRICE_OR_PIECE.fullmatch, short) if match)


def has_fragments(texts: list[str]) -> bool:
    """Whether a price may be spread over some of these texts."""
    tiny = [at for at, text in enumerate(texts) if len(text) <= LONGEST_FRAGMENT]
    return bool(_fragments(tiny, [texts[at] for at in tiny], texts.__getitem__))


def _near_fragments(run: Run) -> Ints:
    tiny = where(run.length <= LONGEST_FRAGMENT)
    found = arrays.ints(_fragments(tiny.tolist(), run.text[run.nodes[tiny]].tolist(), run.__getitem__))
    return np.unique((found[:, None] + _AROUND).clip(0, len(run) - 1)) if len(found) else found


def _fragments(places: list[int], texts: list[str], text_at: Callable[[int], str]) -> list[int]:
    """Of these tiny texts' places, those of a lone currency, or of two lone digits that follow a number."""
    distinct = set(texts)
    currencies, cents = set(filter(_is_surely_a_currency, distinct)), set(filter(_CENTS.fullmatch, distinct))
    if not (currencies or cents):
        return []
    return [
        at
        for at, text in zip(places, texts, strict=True)
        if text in currencies or (text in cents and text_at(at - 1).endswith(_BEFORE_CENTS))
    ]


@lru_cache(maxsize=4096)
def _is_surely_a_currency(text: str) -> bool:
    return not text[:1].isdecimal() and is_currency(text) and not is_doubtful(text)


def _spell(match: re.Match[str], cents: str | None) -> str:
    whole, before, after = match["whole"], match["before"], match["after"]
    if match.groupdict().get("mark"):
        whole += match["mark"] + match["decimals"]
    elif cents:
        whole += ("," if "." in whole or (after and "," not in whole) else ".") + cents
    space = " " if match["gap"] and (before.isalpha() or after) else ""
    return f"{before}{space}{whole}" if before else f"{whole}{space}{after}"


def _is_marked_as_price(run: Run, first: int, last: int) -> bool:
    """Some shops show no currency. Then a class must say that the raised digits are cents and no footnote."""
    tree = run.tree
    is_raised = any(tree.name[holder] == "sup" for holder in run.holders(last))
    return is_raised and bool(tree.hints[tree.parent[run.nodes[first]]] & Hint.PRICE)


def _are_cents(run: Run, first: int, last: int) -> bool:
    """Two digits after a price may as well be the number of its reviews, or a link to a footnote."""
    around = {tags.NAMES[run.tree.tag[holder]] for at in range(first + 1, last + 1) for holder in run.holders(at)}
    return "a" not in around and ("sup" in around or run.fill_an_element(first, last))


def _stand_together(run: Run, first: int, last: int) -> bool:
    return bool(run.gap_before[first + 1 : last + 1].max() <= Gap.SPACE) or run.fill_an_element(first, last)
