"""What a field means, from its values, the words beside it, its microdata and its classes."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from unstencil.language import Type
from unstencil.language.currencies import CURRENCY_SIGN
from unstencil.language.types import DATES, NUMBERS

LONGEST_NAME = 40
SHORT = 50  # characters: dates, counts and names are shorter than this

# A name, then the class words that mean it.
_SYNONYMS = {
    "title": "title headline name heading",
    "author": "author authors byline username user poster creator nickname nick submitter",
    "date": "date published pubdate timestamp posted created datetime ago age time",
    "description": "description desc summary excerpt snippet abstract dek teaser blurb intro synopsis",
    "text": "body message",
    "subtitle": "subtitle subheading tagline",
    "price": "price cost",
    "rating": "rating ratings stars star",
    "reviews": "reviews review",
    "comments": "comments comment replies",
    "votes": "votes vote likes upvotes",
    "category": "category categories section kicker rubric eyebrow",
    "tags": "tag tags chip chips keywords",
    "company": "company employer organization",
    "brand": "brand vendor manufacturer",
    "availability": "availability stock inventory",
    "discount": "discount saving savings save",
    "shipping": "shipping delivery",
    "badge": "badge flag ribbon sticker",
    "rank": "rank",
    "role": "role usertitle",
    "credit": "credit attribution",
    "promotion": "promo promotion offer deal",
    "site": "site domain sitestr",
    "features": "features highlights specs facts",
}
_AS_THEY_ARE = (
    "address location city country salary sku isbn phone email size color colour weight duration year status views "
    "posts score points version language team model type seller condition source publisher genre "
    "subjects department level deadline hours gender material format edition channel artist album venue reactions"
)
_NAME_OF_WORD = {word: name for name, words in _SYNONYMS.items() for word in words.split()}
_NAME_OF_WORD |= {word: word for word in _AS_THEY_ARE.split()}
_NAME_OF_PROPERTY = {
    "name": "title",
    "headline": "title",
    "datePublished": "date",
    "dateCreated": "date",
    "ratingValue": "rating",
    "reviewCount": "reviews",
    "programmingLanguage": "language",
    "url": "",
}
_NEED_DIGITS = {"rating", "reviews", "comments", "votes", "rank", "views", "posts", "year", "score", "date", "price"}
_MAY_BE_LONG = {"description", "text", "features", "title"}
# Words that end a class without saying what it holds, and words that mark a class as styling.
_FILLER = frozenset(
    "text txt value count label link list wrapper wrap container info item box inner content line holder field row "
    "block module details detail meta data number num main primary secondary".split()
)
_STYLE_PREFIXES = frozenset("text font fw fs bg border icon a u is has".split())
_SYMBOLS = {"#": "number", "№": "number", "+/-": "change"}

_CLASS_WORD = re.compile(r"[A-Z]?[a-z]+")
_CLASS_SUFFIX = re.compile(r"--.*|[_-]+(?=[a-zA-Z_-]*\d|[a-z]*[A-Z][a-z]?[A-Z])[\w-]{5,}$")
_NOT_IN_A_NAME = re.compile(
    r"[\s!-/:-@\[-`{-~\u00a0-\u00a9\u00ab-\u00bf\u2000-\u2bff\u3000-\u3003\uff01-\uff0f\uff1a-\uff20]+"
)
_COUNTED = re.compile(r"\(?[\d.,]+[kKmM+]? ([^\W\d]{3,})\)?")
_HOLDS_PRICE = re.compile(rf"{CURRENCY_SIGN} ?\d|\d ?{CURRENCY_SIGN}")
_HOLDS_DATE = re.compile(r"\b(?:19|20)\d\d\b.*\d:\d\d|\d\d?(?:st|nd|rd|th)?,? (?:\w+ )?(?:19|20)\d\d\b|\bago\b")
_HOLDS_DISCOUNT = re.compile(r"^\W?save\b|% ?(?:off|savings?)\b", re.IGNORECASE)
_HOLDS_RATING = re.compile(r"\d (?:out of|of|/) ?(?:5|10)\b")
_PROFILE = re.compile(r"/(?:u|users?|members?|people|profiles?|authors?|by)(?:[/?-]|\.php|list)|/@|[?&](?:uid|user)=")
_BY = re.compile(r"(?:\w+ )?(?:by|von|par|por)(?:$| )", re.IGNORECASE)
_DIGIT = re.compile(r"\d")


class Described(Protocol):
    """A column of records, or a slot of a template."""

    type: Type
    sample: list[str]
    caption: str
    neighbours: list[str]
    struck: bool
    in_heading: bool

    @property
    def is_list(self) -> bool: ...

    @property
    def mean_length(self) -> float: ...


def as_name(text: str) -> str:
    """`Price (USD)` becomes `price_usd`, in any script."""
    name = _NOT_IN_A_NAME.sub("_", text.lower().replace("%", " percent ")).strip("_")
    if len(name) > LONGEST_NAME:
        name = name[:LONGEST_NAME].rpartition("_")[0] or name[:LONGEST_NAME]
    return _SYMBOLS.get(text, name)


def meaning_of(field: Described, marked: list[str], link: str | None) -> str:
    """A name for the field, or "". `marked` holds the names that its markup suggests; `link` is where it leads."""
    is_short = field.mean_length < SHORT
    words = [word for word in (field.caption, *field.neighbours) if word]
    if field.type in DATES:
        return "date"
    if field.type == Type.PRICE:
        marked = ["discount"] if all(text.startswith(("-", "−")) for text in field.sample) else marked
        special = next((name for name in marked if name in {"salary", "discount", "shipping"}), "")
        return "price" if field.struck else special or "price"
    if field.type == Type.TEXT and is_short and not field.is_list and (name := _meaning_of_values(field)):
        return name
    if field.type == Type.TEXT and field.mean_length < 2 * SHORT and _is_author(field, words, link):
        return "author"
    if field.caption:
        return as_name(field.caption)
    if field.type in NUMBERS and words:
        return as_name(words[0])
    has_digits = is_short and any(map(_DIGIT.search, field.sample))
    for name in marked if field.type != Type.RECORDS else ():
        if name == "text" and field.mean_length < 10:
            continue
        if (name in _NEED_DIGITS and not has_digits) or (field.mean_length > 3 * SHORT and name not in _MAY_BE_LONG):
            continue
        if name not in {"author", "title"} or field.type == Type.TEXT:
            return name
    if field.type == Type.RECORDS and marked:
        return marked[0]
    return as_name(words[0]) if words and len(words[0]) > 3 else ""


def _meaning_of_values(field: Described) -> str:
    if not all(map(_DIGIT.search, field.sample)):
        return ""
    units = [match[1].lower() for match in map(_COUNTED.fullmatch, field.sample) if match]
    if len(units) == len(field.sample) and len({unit.rstrip("s") for unit in units}) == 1:
        return max(units, key=len)
    if all(map(_HOLDS_DISCOUNT.search, field.sample)):
        return "discount"
    if all(map(_HOLDS_RATING.search, field.sample)):
        return "rating"
    if all(map(_HOLDS_DATE.search, field.sample)) and not field.in_heading:
        return "date"
    return "price" if field.mean_length < 24 and all(_HOLDS_PRICE.search(text, 0, 8) for text in field.sample) else ""


def _is_author(field: Described, words: list[str], link: str | None) -> bool:
    if any(map(_BY.fullmatch, words)) or all(_BY.match(text) and not _BY.fullmatch(text) for text in field.sample):
        return True
    return link is not None and field.mean_length < 30 and bool(_PROFILE.search(link))


def marked_names(elements: Iterable[tuple[str, str, str | None]]) -> list[str]:
    """The names that elements suggest, given the tag, classes and `itemprop` of each, nearest first."""
    names = []
    for tag, classes, stated in elements:
        if stated:
            names.append(_NAME_OF_PROPERTY.get(stated, as_name(" ".join(_CLASS_WORD.findall(stated)))))
        names += ["address"] * (tag == "address")
        names += _names_in(classes)
    if "title" in names:  # `author > name` is the author, and `company-name` the company
        names.sort(key=lambda name: name == "title" and len(names) > 1 and bool({"author", "brand"} & set(names)))
    return [name for name in names if name]


@lru_cache(maxsize=1024)
def _names_in(classes: str) -> list[str]:
    """A class means what its last telling word says: `product-price-value` is a price."""
    names = []
    for each in classes.split()[:6]:
        stem = _CLASS_SUFFIX.sub("", each)
        words = _CLASS_WORD.findall(stem.rpartition("__")[2] or stem)
        words = [word.lower() for word in words]
        if not words or ":" in each or (len(words) > 1 and words[0] in _STYLE_PREFIXES):
            continue
        while words and words[-1] in _FILLER:
            words.pop()
        if len(words) > 1 and words[-1] == "name" and _NAME_OF_WORD.get(words[-2], "title") != "title":
            words.pop()
        names.append(_NAME_OF_WORD.get("".join(words[-2:])) or _NAME_OF_WORD.get("".join(words[-1:]), ""))
    return names
