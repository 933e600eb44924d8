"""Move a sign, a pair of brackets or an ending that stands outside a number's element to the number."""

import re
from itertools import compress, repeat

from unstencil.arrays import Ints, where
from unstencil.language.currencies import CURRENCY_SHAPE, is_currency
from unstencil.language.pieces.run import Run
from unstencil.page import Gap

LONGEST_NUMBER = 32
LONGEST_ENDING = 4

_DASHES = "-−–‑－"
_SIGNS = _DASHES + "+±<>≤≥~≈▲▼△▽▴▾↑↓"
_OPENINGS = (*_SIGNS, "(")
_OPENING = re.compile(rf"\(?[{_SIGNS}]{{1,2}}$|\($")
_ENDING = re.compile(r"[%‰]|[.,]\d+%?|[万億亿만억][円元원]?")
_CLOSING = re.compile(r"[%‰]? ?\)[%‰]?")
_NUMBER = re.compile(rf"[{_SIGNS}]?(?:(?P<currency>{CURRENCY_SHAPE}) ?)?[.,]?\d(?!\d*[a-z]{{4}})")  # not `9news`
_COUNT = re.compile(r"\d+ [^\W\d]{4,}")  # of things, as in `17 comments`, which is never negative


def join_signs(run: Run) -> None:
    """The number's node takes the whole text, so that numbers with and without a sign have one path."""
    _join_endings(run)
    if _join_openings(run):
        _join_openings(run)  # once more for `(`, `-`, `2.5`, `)`


def goes_forward(text: str) -> bool:
    """Whether a text that has gone into another's went to the one after it, as a sign or an opening bracket does."""
    return text.endswith(_OPENINGS)


def _join_endings(run: Run) -> None:
    """A fraction, a percent sign or a myriad goes to the digits before it."""
    emptied: list[int] = []
    inline = where((run.gap_before[:-1] <= int(Gap.SPACE)) & (run.length <= LONGEST_ENDING))
    texts = run.text[run.nodes[inline]].tolist()
    endings, host = set(filter(_ENDING.fullmatch, set(texts))), -1
    for at in compress(inline.tolist(), map(endings.__contains__, texts)):
        host = host if emptied[-1:] == [at - 1] else at - 1
        is_fraction = run[at][0] in ".,"
        if not run[host][-1:].isdecimal() or run.is_code(at):
            continue
        if not (is_fraction and run.gap_before[at]) or run.fill_an_element(host, at):
            run[host] += _space(run, at) * (not is_fraction) + run[at]
            emptied.append(at)
    run.remove(emptied)


def _join_openings(run: Run) -> bool:
    emptied: list[int] = []
    inline = _short_and_inline(run)
    before = run.text[run.nodes[inline - 1]].tolist()
    for at in compress(inline.tolist(), map(str.endswith, before, repeat(_OPENINGS))):
        opening = _OPENING.search(run[at - 1][-3:])
        if not opening or not _is_a_number(run[at]) or run.is_code(at) or not _belongs(run, at, opening[0]):
            continue
        closing = ""
        if opening[0].startswith("(") and ")" not in run[at]:
            if not (closing := _closing(run, at + 1)):
                continue
            _leave(run, at + 1, run[at + 1].removeprefix(closing), emptied)
        _leave(run, at - 1, run[at - 1].removesuffix(opening[0]), emptied)
        run[at] = opening[0] + _space(run, at) + run[at] + closing
    run.remove(emptied)
    return bool(emptied)


def _is_a_number(text: str) -> bool:
    match = _NUMBER.match(text)
    return bool(match and (not match["currency"] or is_currency(match["currency"])))


def _short_and_inline(run: Run) -> Ints:
    return where((run.gap_before[:-1] <= int(Gap.SPACE)) & (run.length <= LONGEST_NUMBER))


def _belongs(run: Run, at: int, sign: str) -> bool:
    """A dash may as well part two texts or make a range, and `>` may part the steps of a path."""
    rest = run[at - 1].removesuffix(sign)
    if not rest and run.fill_an_element(at - 1, at):
        is_spaced = run.gap_before[at - 1] == run.gap_before[at] == Gap.SPACE
        return not (is_spaced and sign[-1] in _DASHES and _COUNT.fullmatch(run[at]))
    is_first = not rest and run.gap_before[at - 1] > Gap.SPACE
    previous = rest or (" " if run.gap_before[at - 1] else run[at - 2])
    if run.gap_before[at] == Gap.SPACE:
        return bool(not rest and (is_first or sign[-1] not in _DASHES + "+>~"))
    return not previous[-1:].isalnum() or (not rest and sign[-1] not in _DASHES + "~")


def _closing(run: Run, at: int) -> str:
    match = _CLOSING.match(run[at]) if run.gap_before[at] <= Gap.SPACE else None
    return match[0] if match else ""


def _leave(run: Run, at: int, rest: str, emptied: list[int]) -> None:
    run[at] = rest
    if not rest:
        emptied.append(at)


def _space(run: Run, at: int) -> str:
    return " " if run.gap_before[at] else ""
