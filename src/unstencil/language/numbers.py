"""Read a whole column as numbers, in the one format that fits every value, or not at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from unstencil.language.types import CURRENCY

EXACT_DIGITS = 15  # a spreadsheet rounds anything longer
PHONE_DIGITS = 9

_AMOUNT = re.compile(
    rf"(?P<sign>[-−+]?)(?P<before>{CURRENCY})? ?(?P<late_sign>[-−]?)(?P<digits>\d(?:[\d.,'’٬٫ ]*\d)?)"
    rf"(?:[.,]-)? ?(?P<after>{CURRENCY}|%)?"
)
_FORMATS = {
    ".": re.compile(r"(?:0|[1-9]\d*|[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ '’]\d{3})+))(?:\.\d+)?"),
    ",": re.compile(r"(?:0|[1-9]\d*|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ '’]\d{3})+))(?:,\d+)?"),
}
_ARABIC = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹٬٫", "01234567890123456789,.")
_WRITTEN_WITH_A_POINT = {"$", "£", "¥", "￥", "円", "元", "₹", "₪", "₩", "US$", "USD", "GBP"}


@dataclass(frozen=True)
class Amount:
    value: int | float  # a percentage is a fraction: 41% is 0.41
    unit: str  # the currency as written, or "%", or ""
    unit_follows: bool
    decimals: int


def read_amounts(texts: Sequence[str], language: str | None) -> list[Amount] | None:
    """None unless every text is a number, and all are prices, all percentages or all plain."""
    matches = [match for text in texts if (match := _AMOUNT.fullmatch(text.translate(_ARABIC)))]
    if len(matches) < len(texts):
        return None
    units = [" ".join(filter(None, match.group("before", "after"))) for match in matches]
    if len({unit if unit in {"", "%"} else "money" for unit in units}) != 1:
        return None
    if not units[0] and _look_like_codes(texts):
        return None
    mark = _decimal_mark([match["digits"] for match in matches], set(units), language)
    if mark is None:
        return None
    amounts = []
    for match, unit in zip(matches, units, strict=True):
        whole, _, fraction = match["digits"].partition(mark)
        whole = "".join(filter(str.isdigit, whole))
        if len(whole + fraction) > EXACT_DIGITS:
            return None
        value = float(f"{whole}.{fraction}e{-2 * (unit == '%')}") if fraction or unit == "%" else int(whole)
        is_negative = match["sign"] in {"-", "−"} or match["late_sign"]
        amounts.append(Amount(-value if is_negative else value, unit, not match["before"], len(fraction)))
    return amounts


def _look_like_codes(texts: Sequence[str]) -> bool:
    """Phone numbers and barcodes: long, of one length or with a plus sign, and with no thousands mark."""
    if any("," in text or "." in text for text in texts):
        return False
    lengths = {sum(map(str.isdigit, text)) for text in texts}
    return min(lengths) >= PHONE_DIGITS and (len(lengths) <= 2 or texts[0].startswith("+"))


def _decimal_mark(numbers: Sequence[str], units: set[str], language: str | None) -> str | None:
    fitting = [mark for mark, pattern in _FORMATS.items() if all(map(pattern.fullmatch, numbers))]
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    if not any("," in number or "." in number for number in numbers):
        return "."
    # Only values such as 1,320 are left, which the page's language or the currency must settle.
    if units <= _WRITTEN_WITH_A_POINT and not any("." in number for number in numbers):
        return "."
    return _mark_of_language(language)


def _mark_of_language(language: str | None) -> str | None:
    from babel.numbers import get_decimal_symbol

    from unstencil.language.locales import locale_of

    locale = locale_of(language)
    return get_decimal_symbol(locale) if locale else None
