"""Give the amounts of a column their values. Whether `1,320` is above a thousand is settled by the whole column."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from unstencil.language.amounts import MONEY, PERCENT, Amount, find_amounts
from unstencil.language.currencies import decimals_of
from unstencil.language.locales import conventions_of
from unstencil.language.words.amounts import WRITTEN_WITH_A_POINT

EXACT_DIGITS = 15  # a spreadsheet rounds anything longer
MOST_STRAYS = 0.2  # the share of a page's numbers that may have the other decimal mark

_FORMATS = {
    ".": re.compile(r"(?:0|[1-9]\d*|[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ ']\d{3})+))(?:\.\d+)?|\.\d+"),
    ",": re.compile(r"(?:0|[1-9]\d*|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ ']\d{3})+))(?:,\d+)?"),
}
_OTHER_MARK = {".": ",", ",": "."}
_PLAIN_MARKS = str.maketrans("٬٫’\xa0\u202f\u2009", ",.'   ")


class Number(NamedTuple):
    """A cell of a typed column."""

    value: int | float  # a percentage is a fraction: 41% is 0.41
    decimals: int  # how many to show
    amount: Amount


def read_numbers(texts: Sequence[str], language: str | None = None) -> list[int | float | None]:
    """The value of each text's one price, or else of its one number. Brackets are not taken for a minus."""
    amounts = [only_amount(text, language) for text in texts]
    numbers = iter(numbers_of([amount for amount in amounts if amount], language))
    return [number.value if amount and (number := next(numbers)) else None for amount in amounts]


def only_amount(text: str, language: str | None) -> Amount | None:
    amounts = find_amounts(text, language)
    amounts = [amount for amount in amounts if amount.kind == MONEY] or amounts
    return amounts[0] if len(amounts) == 1 else None


def numbers_of(
    amounts: Sequence[Amount], language: str | None, pages: Sequence[Hashable] = (), *, are_counts: bool = False
) -> list[Number | None]:
    """None for an amount that fits no format, or whose format nothing settles.

    `pages` tells which amounts come from one page. A page's own numbers say more about it than the others' do.
    """
    digits = [_plain(amount.digits) for amount in amounts]
    fitting = {each: [mark for mark, pattern in _FORMATS.items() if pattern.fullmatch(each)] for each in set(digits)}
    pages = pages or [0] * len(amounts)
    by_page: defaultdict[Hashable, list[str]] = defaultdict(list)
    for page, each in zip(pages, digits, strict=True):
        by_page[page].append(each)
    overall = _Evidence(digits, fitting)
    own = {page: _Evidence(each, fitting) if len(by_page) > 1 else overall for page, each in by_page.items()}
    usual_mark = conventions_of(language).decimal_mark
    numbers = []
    for amount, each, page in zip(amounts, digits, pages, strict=True):
        if len(marks := fitting[each]) < 2:
            mark = marks[0] if marks and (amount.kind == MONEY or own[page].allows(marks[0])) else None
        elif written := "".join(filter(_OTHER_MARK.__contains__, each)):
            evidence = own[page] if own[page].marks else overall
            is_decimal = evidence.is_decimal(written, amount, usual_mark, are_counts=are_counts)
            mark = None if is_decimal is None else written if is_decimal else _OTHER_MARK[written]
        else:
            mark = "."
        numbers.append(_number(amount, each, mark) if mark else None)
    return numbers


class _Evidence:
    """What a column's numbers tell of those that have one mark and three digits after it."""

    def __init__(self, digits: Sequence[str], fitting: dict[str, list[str]]) -> None:
        self.marks = Counter(fitting[each][0] for each in digits if len(fitting[each]) == 1)
        distinct = set(digits)
        doubtful = {each for each in distinct if len(fitting[each]) == 2 and {*each} & {*".,"}}
        whole = [len(each) for each in distinct if each.isdecimal() and each != "0"]
        self._has_long_decimals = any(
            len(fitting[each]) == 1 and len(each.partition(fitting[each][0])[2]) >= 3 for each in distinct
        )
        # Whoever writes `2.450` for 2.45 writes `987.000` for 987.
        self._pads_some = 3 in whole and any(each.endswith("0") for each in doubtful)
        self._pads_all = len(doubtful) > 1 and all(each.endswith("0") for each in doubtful)
        self._are_round = all("," in each or each.endswith("000") for each in doubtful)  # unlike scores: 15.950, 14.200
        self._doubtful = sum(each in doubtful for each in digits)
        self._has_hundreds = 3 in whole
        self._all_below_ten = not whole and all(len(each) == len("1.799") for each in doubtful)

    def allows(self, mark: str) -> bool:
        return self.marks[mark] >= (1 - MOST_STRAYS) * self.marks.total()

    def is_decimal(self, written: str, amount: Amount, usual_mark: str | None, *, are_counts: bool) -> bool | None:
        if amount.kind == MONEY and not amount.power and not self._has_long_decimals:
            return self._is_decimal_in_a_price(written, amount.unit, usual_mark)
        if 0 < self.marks[written] < MOST_STRAYS * self._doubtful and usual_mark != written:
            return None  # one `11,57` among many `17,189` may be a slip
        if self.marks:
            return next((mark == written for mark in self.marks if self.allows(mark)), None)
        if (
            self._pads_some
            or (self._pads_all and self._are_round and not usual_mark)
            or (are_counts and not amount.power)
        ):
            return False
        if self._has_hundreds:  # 1.204 is an odd neighbour for 987
            return None if usual_mark == written else False
        return usual_mark == written if usual_mark else None

    def _is_decimal_in_a_price(self, written: str, currency: str, usual_mark: str | None) -> bool | None:
        if decimals_of(currency) == 3:
            if self.marks:
                return self.allows(written)
            return True if written in {".", usual_mark} or currency in {"TND", "DT"} else None
        if self.marks and not self.allows(_OTHER_MARK[written]):
            return True if self.allows(written) and currency in WRITTEN_WITH_A_POINT else None
        if self.marks or written != usual_mark:
            is_doubtful = not self.marks and not usual_mark and written == "." and currency in WRITTEN_WITH_A_POINT
            return None if is_doubtful and not (self._pads_some or self._pads_all) else False
        # Hardly any price has three decimals. Those of fuel do, and are below ten.
        if written == "." and currency in WRITTEN_WITH_A_POINT:
            return False if self._pads_some else True if self._all_below_ten else None
        return None if written == "," and self._all_below_ten and currency not in WRITTEN_WITH_A_POINT else False


def _plain(digits: str) -> str:
    if digits.isascii():
        return digits
    return "".join(str(int(each)) if each.isdecimal() else each for each in digits.translate(_PLAIN_MARKS))


def _number(amount: Amount, digits: str, mark: str) -> Number | None:
    whole, _, fraction = digits.partition(mark)
    whole = "".join(filter(str.isdecimal, whole))
    if len(whole + fraction) > EXACT_DIGITS or len(whole) + amount.power > EXACT_DIGITS:
        return None
    power = amount.power - len(fraction) - 2 * (amount.kind == PERCENT)
    value = int(whole + fraction) * 10**power if power >= 0 else float(f"{whole}{fraction}e{power}")
    return Number(-value if amount.sign == "-" else value, max(len(fraction) - amount.power, 0), amount)
