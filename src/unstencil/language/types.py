"""The type tree of CTVS, and the similarity of two values that follows from it."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum


class Type(StrEnum):
    TEXT = "text"
    INTEGER = "integer"
    DECIMAL = "decimal"
    PERCENT = "percent"
    PRICE = "price"
    DATE = "date"
    DATETIME = "datetime"
    TIME = "time"
    AGE = "age"  # a date told from now: "3 hours ago"
    URL = "url"
    IMAGE = "image"
    RECORDS = "records"


NUMBERS = frozenset({Type.INTEGER, Type.DECIMAL})
DATES = frozenset({Type.DATE, Type.DATETIME, Type.AGE})
LONGEST_TYPED = 48

CURRENCY_SIGN = "[$£¥€₹₽₩₪₫₺₴₦₱฿￥￡]"
CURRENCY = (
    rf"(?:(?:US|AU|CA|NZ|HK|MX|NT|[ACRS])? ?{CURRENCY_SIGN}|USD|EUR|GBP|JPY|CNY|INR|CAD|AUD|NZD|CHF|SEK|NOK|DKK|PLN|CZK"
    r"|HUF|RUB|BRL|MXN|ZAR|AED|SGD|HKD|KRW|TL|RM|Rp\.?|Rs\.?|kr\.?|zł|Kč|Ft|lei|руб\.?|грн\.?|円|元|원|đ|تومان|ریال)"
)
DIGITS = r"\d(?:[\d.,'’٬٫]|\ (?=\d{3}))*"

_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_WORD = r"[^\W\d]{2,12}\.?"
_YEAR = r"(?:1[89]|20)\d\d"
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_DATE = (
    rf"(?:{_WORD},?\ ){{0,2}}(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?"
    rf"|\d\d?\.\ ?\d\d?\.\ ?\d{{4}}"
    rf"|\d\d\.\d\d\.\d\d|(?:\d{{4}}[年년]\ ?)?\d\d?[月월]\ ?\d\d?[日일]"
    rf"|{_DAY}[ -](?:de\ )?{_WORD},?[ -](?:de\ )?{_YEAR}"
    rf"|{_MONTH}\ {_DAY}(?:,?\ '?\d\d(?:\d\d)?)?|{_DAY}[ -]{_MONTH}(?:[ -]\d\d)?|{_MONTH}\ {_YEAR})(?:\ г\.)?"
)
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\ ?[aApP]\.?[mM]\.?)?(?:\ ?(?:[A-Z]{1,4}|Uhr|[+-]\d\d:?\d\d))?"
_AGE = (
    r"(?i:[\w ]*\d+\+?\ ?[a-z.]+\ ago|an?\ \w+\ ago|(?:vor|hace|il\ y\ a|há)\ \d+\ \w+"
    r"|\d+\ \w+\ (?:назад|fa|temu|geleden)"
    rf"|\d+\ ?\w{{1,3}}[前전]|(?:today|yesterday),?(?:\ at)?\ {_TIME})"
)
_PRICE = rf"[-−]?(?:{CURRENCY}\ ?[-−]?{DIGITS}(?:\ ?{CURRENCY})?|{DIGITS}-?\ ?{CURRENCY})"
_TYPED = re.compile(
    rf"(?P<integer>[-−+]?(?:\d+|\d{{1,3}}(?:[, ٬]\d{{3}})+))|(?P<price>{_PRICE})|(?P<date>{_DATE})"
    rf"|(?P<decimal>[-−+]?{DIGITS}(?<=\d))|(?P<percent>[-−+]?{DIGITS}\ ?%)|(?P<time>{_TIME})|(?P<age>{_AGE})"
    rf"|(?P<datetime>{_DATE}(?:T|[ ,|@·-]{{1,3}}(?:\w{{1,3}}\ )?){_TIME})"
)
_DIGIT = re.compile(r"\d")
_BY_NAME = {member.value: member for member in Type}


def type_of(text: str) -> Type:
    if len(text) <= LONGEST_TYPED and _DIGIT.search(text) and (match := _TYPED.fullmatch(text)):
        return _BY_NAME[match.lastgroup or ""]
    return Type.TEXT


def common_type(texts: Sequence[str]) -> Type:
    """The type that most of the texts have, where related types count together."""
    types = {text: type_of(text) for text in set(texts)}
    if len(distinct := set(types.values())) == 1:
        return distinct.pop()
    counts = Counter(map(types.__getitem__, texts))
    for family, widest in ((NUMBERS, Type.DECIMAL), (DATES, Type.DATETIME)):
        if len(present := family & counts.keys()) > 1:
            counts[widest] = sum(counts.pop(member) for member in present)
    return max(counts, key=counts.__getitem__, default=Type.TEXT)


def are_related(first: Type, second: Type) -> bool:
    return first == second or {first, second} <= NUMBERS or {first, second} <= DATES


def similarity(first: Type, first_words: frozenset[str], second: Type, second_words: frozenset[str]) -> float:
    """1 for one specific type, 0.5 for related types, the cosine of their words for two strings, and else 0."""
    if first != second:
        return 0.5 * are_related(first, second)
    if first != Type.TEXT:
        return 1.0
    shared = len(first_words & second_words)
    return float(shared / (len(first_words) * len(second_words)) ** 0.5) if shared else 0.0
