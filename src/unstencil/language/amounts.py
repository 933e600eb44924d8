"""The one grammar of numbers in text, each with its sign, its multiplier and its currency or unit."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from unstencil.language import currencies
from unstencil.language.currencies import SIGN_WITH_COUNTRY, is_currency, is_doubtful
from unstencil.language.lexicon import LETTER, UNSPACED, Lexicon, any_of
from unstencil.language.shapes import shape_of
from unstencil.language.words import amounts as words

MONEY = "money"
PERCENT = "percent"
MINUS_SIGNS = "-−–‑－"
LONGEST_PREFIX = 16

DIGITS = r"\d{1,3}(?:[ \xa0\u202f\u2009]\d{3})+(?!\d)(?:[.,٫]\d+)?|\d+(?:[.,'’٬٫]\d+)*|(?<![\w.])\.\d+"

UNITS = Lexicon("units", words.UNITS)
_MULTIPLIERS = Lexicon("multipliers", words.MULTIPLIERS)
_NO_QUANTITY = frozenset({"", MONEY, PERCENT})
_DIGITS = re.compile(DIGITS)
# A dash is a minus only where no word or number touches it from the left.
_SIGN = rf"(?<![\w%.)])[{MINUS_SIGNS}+]|^[-−+] |(?<=\()[-−+] "
_PREFIX = re.compile(
    rf"(?:(?P<sign>{_SIGN})?(?P<word>{SIGN_WITH_COUNTRY}|[円元]|%|(?<![\w.]){LETTER}+(?:[./]{LETTER}*)*)\s?)?"
    rf"(?P<bracket>\( ?)?(?P<late_sign>{_SIGN})?$"
)
_EXPONENT = re.compile(r" ?[×x·] ?10(?P<raised>⁻?[⁰¹²³⁴-⁹]{1,2})|[eE](?P<plain>[-+]?\d\d?)(?!\w)")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_NO_CENTS = re.compile(r"[.,:][-–—]{1,2}(?!\d)")
_PERCENT = re.compile(r"\s?[%٪％]")
_SIGN_AFTER = re.compile(rf"\s?({SIGN_WITH_COUNTRY}|[A-Z]{{3}}(?!\w))")
_MONEY_LIKE = re.compile(r"\D\d{3}|[.,]\d\d$")
_GLUED = re.compile(rf"(?![{UNSPACED}]){LETTER}")
_DECADE = re.compile(r"(?:\d{4}|\d0)s\b")
_RANGE = re.compile(rf"[\s\u200d]*(?:[{MINUS_SIGNS}—~〜～]|{any_of(words.RANGE)})[\s\u200d]*", re.IGNORECASE)
_STARS = rf"\s?(?:{any_of(words.STARS)})"
_RATING = re.compile(
    rf"(?P<score>\d\d?(?:[.,]\d\d?)?)(?:(?:{_STARS})?(?: ?/ ?| (?:{any_of(words.OUT_OF)}) )(?P<scale>5|10)(?:[.,]0)?"
    rf"(?:{_STARS})?|{_STARS})",
    re.IGNORECASE,
)
_OUT_OF_FIVE = re.compile(r"(?<![\d.,])[0-5](?:[.,]\d\d?)?(?: [^\W\d]+){1,3} 5(?![.,]?\d)")


class Amount(NamedTuple):
    """A number in a text. Its value depends on the decimal mark, which only a whole column can settle."""

    start: int
    end: int
    digits: str  # as written: `1.320,00`
    sign: str = ""  # `-` or `+`
    is_bracketed: bool = False  # a negative in accounts, and an aside elsewhere
    power: int = 0  # 6 for `1.5 million`
    unit: str = ""  # the currency or unit as written
    kind: str = ""  # money, percent, or the kind of unit: area, length, mass, volume, duration, digital, speed...
    unit_follows: bool = True
    is_range: bool = False  # `$12 to $35`, of which the digits are the first


def find_amounts(text: str, language: str | None = None) -> list[Amount]:
    """Every number of the text, in order. Digits inside a word, as in `RX9070` or `8127TRI`, are no number."""
    if _DIGITS.fullmatch(text):
        return [Amount(0, len(text), text)]
    found: list[Amount] = []
    for amount in _single_amounts(text, language):
        if found and _make_a_range(text, first := found[-1], amount):
            named = first if first.kind else amount
            found[-1] = first._replace(
                end=amount.end,
                power=first.power or _shared_power(first, amount),
                unit=named.unit,
                kind=named.kind,
                unit_follows=named.unit_follows,
                is_range=True,
            )
        else:
            found.append(amount)
    return found


def find_prices(text: str, language: str | None = None) -> list[Amount]:
    return [amount for amount in find_amounts(text, language) if amount.kind == MONEY]


def find_quantities(text: str, language: str | None = None) -> list[Amount]:
    return [amount for amount in find_amounts(text, language) if amount.kind not in _NO_QUANTITY]


def unit_kind(text: str, language: str | None = None) -> str | None:
    """`area` for `55 m²` and for `ca. 55 qm Wohnfläche`. None unless the text's quantities are of one kind."""
    kinds = kinds_of_amounts(text, language) - _NO_QUANTITY
    return min(kinds) if len(kinds) == 1 else None


def kinds_of_amounts(text: str, language: str | None) -> set[str]:
    return {amount.kind for amount in amounts_of_shape(shape_of(text), language)}


@lru_cache(maxsize=4096)
def amounts_of_shape(shape: str, language: str | None) -> tuple[Amount, ...]:
    """A short text is asked this when it is split, when it is aligned, and when its column is named."""
    return tuple(find_amounts(shape, language))


def rating_in(text: str) -> Amount | None:
    """The score, if the whole text is a rating: `4,6 / 5`, `4.5 out of 5 stars`."""
    match = _RATING.fullmatch(text)
    if not match or float(match["score"].replace(",", ".")) > int(match["scale"] or 10):
        return None
    return Amount(*match.span("score"), match["score"])


def has_a_score(text: str) -> bool:
    """Whether it says, in any language, that something has so much out of five."""
    return bool(_OUT_OF_FIVE.search(text))


def _single_amounts(text: str, language: str | None) -> Iterator[Amount]:
    taken = 0
    for digits in _DIGITS.finditer(text):
        if digits.start() >= taken and (amount := _amount_at(text, digits, taken, language)):
            yield amount
            taken = amount.end


def _amount_at(text: str, digits: re.Match[str], earliest: int, language: str | None) -> Amount | None:
    prefix = _PREFIX.search(text, max(earliest, digits.start() - LONGEST_PREFIX), digits.start())
    assert prefix is not None  # every part of it is optional
    start, sign, unit = digits.start(), prefix["late_sign"] or "", prefix["word"] or ""
    if unit == "%" or (unit and _is_money(unit, digits[0], language)):
        start, sign = prefix.start(), sign or prefix["sign"] or ""
    else:
        start, unit = start - len(sign), ""
        if start and not sign and _GLUED.match(text, start - 1):
            return None
    kind = PERCENT if unit == "%" else MONEY if unit else ""
    amount = Amount(
        start, digits.end(), digits[0], sign and ("+" if "+" in sign else "-"), False, 0, unit, kind, not unit
    )
    if amount.end < len(text):
        amount = _with_suffix(text, amount, language)
        if not amount.kind and _GLUED.match(text, amount.end):
            return None
    if unit and prefix["bracket"]:  # `$(0.09)`
        return amount._replace(end=amount.end + text.startswith(")", amount.end), sign="-")
    if amount.start > earliest and text[amount.start - 1] == "(" and text.startswith(")", amount.end):
        amount = amount._replace(start=amount.start - 1, end=amount.end + 1, is_bracketed=True)
        if not amount.kind and (percent := _PERCENT.match(text, amount.end)):  # `(2.5)%`
            return amount._replace(end=percent.end(), unit="%", kind=PERCENT)
    return amount


def _with_suffix(text: str, amount: Amount, language: str | None) -> Amount:
    if (exponent := _EXPONENT.match(text, amount.end)) and (exponent["raised"] or not amount.digits.isdecimal()):
        power = int((exponent["raised"] or exponent["plain"]).translate(_LOWERED))
        amount = amount._replace(end=exponent.end(), power=power)
    if no_cents := _NO_CENTS.match(text, amount.end):
        amount = amount._replace(end=no_cents.end())
    if not amount.kind and (percent := _PERCENT.match(text, amount.end)):
        return amount._replace(end=percent.end(), unit="%", kind=PERCENT)
    plain = _with_unit(text, amount, language)
    at = _after_a_space(text, amount.end)
    if (multiplier := _MULTIPLIERS.phrase_at(text, at, language)) is None or len(multiplier.meanings) > 1:
        return plain
    word, end = text[at : at + multiplier.length], _after_a_full_stop(text, at, multiplier.length)
    scaled = _with_unit(text, amount._replace(end=end, power=int(multiplier.meanings[0])), language)
    if scaled.kind == MONEY:
        return scaled if scaled.end >= plain.end else plain
    if word in "bB" and amount.digits.isdecimal():  # seat 12B
        return plain
    return plain if plain.end >= scaled.end else scaled


def _with_unit(text: str, amount: Amount, language: str | None) -> Amount:
    at = _after_a_space(text, amount.end)
    if (currency := _currency_at(text, amount.end, language)) and _is_money(currency, amount.digits, language):
        end = at + len(currency)
        starts_the_next = text[end : end + 1].isdecimal() and at > amount.end  # `2 $5`
        if not amount.kind and not starts_the_next:
            return amount._replace(end=end, unit=currency, kind=MONEY)
        if amount.kind == MONEY and not text[end:].lstrip()[:1].isdecimal():  # `$5 USD`
            return amount._replace(end=end, unit=f"{amount.unit} {currency}")
    if amount.kind or (found := UNITS.phrase_at(text, at, language)) is None:
        return amount
    unit, end = text[at : at + found.length], _after_a_full_stop(text, at, found.length)
    if not _is_unit(unit, text, amount, end):
        return amount
    kind = "length" if "length" in found.meanings else found.meanings[0]  # `m` is a minute too
    return amount._replace(end=end, unit=unit, kind=kind)


def _is_unit(unit: str, text: str, amount: Amount, end: int) -> bool:
    if len(unit) == 1 and unit.isupper() and unit.isascii():
        return unit in "LVW"  # not `3D`, `5G` or `2M`
    if unit in words.DOUBTFUL_UNITS:
        return not (text[end:].lstrip()[:2].isalpha() or _DECADE.match(text, amount.start))
    return True


def _currency_at(text: str, end: int, language: str | None) -> str:
    if (sign := _SIGN_AFTER.match(text, end)) and is_currency(sign[1]):
        return sign[1]
    at = _after_a_space(text, end)
    name = currencies.NAMES.phrase_at(text, at, language)
    return text[at : _after_a_full_stop(text, at, name.length)] if name else ""


def _is_money(word: str, digits: str, language: str | None) -> bool:
    return is_currency(word, language) and (not is_doubtful(word) or bool(_MONEY_LIKE.search(digits)))


def _after_a_space(text: str, at: int) -> int:
    return at + text[at : at + 1].isspace()


def _after_a_full_stop(text: str, start: int, length: int) -> int:
    """A short word takes the full stop that abbreviates it."""
    return start + length + (length <= 4 and text.startswith(".", start + length) and text[start].isalpha())


def _make_a_range(text: str, first: Amount, second: Amount) -> bool:
    if first.is_range or first.is_bracketed or second.is_bracketed or second.sign:
        return False
    if first.kind and first.kind != second.kind and (second.kind or first.unit_follows):
        return False
    return bool(_RANGE.fullmatch(text, first.end, second.start))


def _shared_power(first: Amount, second: Amount) -> int:
    """`2-2.5 lakh` starts at two lakh, but `500-2K` at five hundred."""
    whole_digits = (len(re.split(r"[.,]\d\d?$", amount.digits)[0]) for amount in (first, second))
    return second.power if next(whole_digits) <= next(whole_digits) else 0
