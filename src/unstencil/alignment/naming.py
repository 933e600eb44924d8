"""Name each field as a person would: by its header, its caption, its microdata, its meaning, or its type."""

import re
from collections import Counter
from collections.abc import Iterable

from unstencil.alignment.excerpt import Excerpt
from unstencil.alignment.fields import NAMING_LEVELS, Field
from unstencil.alignment.values import Kind
from unstencil.page import Hint
from unstencil.values import Type, type_of
from unstencil.values.types import CURRENCY_SIGN, DATES, NUMBERS

LONGEST_NAME = 40
LONG_TEXT = 70

# A name, then the class words that mean it. A class with none of these words never names a column.
_MEANINGS = {
    "author": "author authors byline username user poster creator nickname nick member submitter hnuser",
    "date": "date published pubdate timestamp posted created datetime ago age updated time",
    "description": "description desc summary excerpt snippet abstract dek teaser blurb intro synopsis",
    "subtitle": "subtitle subheading tagline",
    "price": "price cost",
    "rating": "rating ratings stars star",
    "reviews": "reviews review",
    "comments": "comments replies",
    "votes": "votes vote score points likes upvotes",
    "category": "category categories section topic kicker rubric eyebrow genre",
    "tags": "tag tags chip chips keywords",
    "location": "location city region place locality",
    "company": "company employer organization",
    "brand": "brand vendor manufacturer",
    "availability": "availability stock inventory",
    "discount": "discount saving savings save",
    "shipping": "shipping delivery",
    "color": "color colour colors colours swatch",
    "badge": "badge flag ribbon sticker",
    "source": "source publisher domain site",
    "rank": "rank position",
    **{word: word for word in (
        "address salary sku isbn phone email size weight duration year status views posts followers version "
        "language country team model type features specs seller condition level role beds baths area volume "
        "downloads quantity distance venue subject reputation signature"
    ).split()},
}  # fmt: skip
_NAME_OF_WORD = {word: name for name, words in _MEANINGS.items() for word in words.split()}
_NAME_OF_PROPERTY = {
    "name": "",
    "headline": "",
    "text": "",
    "datePublished": "date",
    "dateCreated": "date",
    "ratingValue": "rating",
    "reviewCount": "reviews",
    "url": "",
}
_NAME_OF_TYPE = {
    Type.PRICE: "price",
    Type.DATE: "date",
    Type.DATETIME: "date",
    Type.AGE: "date",
    Type.TIME: "time",
    Type.PERCENT: "percent",
    Type.INTEGER: "number",
    Type.DECIMAL: "number",
}
_COUNTS = {"rating", "reviews", "comments", "votes", "rank", "views", "posts", "year"}
_SYMBOLS = {"#": "number", "№": "number", "%": "percent", "+/-": "change"}
_LEADING = ("rank", "title", "url", "price", "old_price", "author", "date")

_CLASS_WORD = re.compile(r"[A-Z]?[a-z]+")
_NOT_IN_A_NAME = re.compile(r"[\s!-/:-@\[-`{-~\u00a0-\u00bf\u2000-\u2bff\u3000-\u3003\uff01-\uff0f\uff1a-\uff20]+")
_COUNTED = re.compile(r"\(?[\d.,]+[kKmM+]? ([^\W\d]{3,})\)?")
_HOLDS_PRICE = re.compile(rf"{CURRENCY_SIGN} ?\d|\d ?{CURRENCY_SIGN}")
_HOLDS_DATE = re.compile(r"\b(?:19|20)\d\d\b.*\d:\d\d|\d\d?(?:st|nd|rd|th)?,? (?:\w+ )?(?:19|20)\d\d\b|\bago\b")
_PROFILE = re.compile(r"/(?:u|users?|members?|people|profiles?|authors?|by)(?:[/?]|\.php|list)|/@|[?&](?:uid|user)=")
_BY = re.compile(r"(?:^|\s)(?:by|von|par|por)(?:$|\s)", re.IGNORECASE)


def name_fields(excerpt: Excerpt, fields: list[Field]) -> list[Field]:
    """Give every field a name of its own, and put the important ones first unless a table's columns set the order."""
    texts = [field for field in fields if field.is_text]
    links = {field.link: field for field in fields if field.kind == Kind.LINK}
    _name_by_headers(texts)
    for field in texts:
        field.name = field.name or _stated_name(excerpt, field)
    meanings = {id(field): _meaning(excerpt, field, links.get(field.link)) for field in texts if not field.name}
    has_headers = any(isinstance(field.heading, str) for field in texts)
    title = _find_title([field for field in texts if not field.name], meanings, excerpt.count)
    if title:
        title.name = "title"
    for field in texts:
        field.name = field.name or meanings[id(field)] or _NAME_OF_TYPE.get(field.type) or _plain_name(field, title)
    _tell_prices_apart([field for field in texts if field.name == "price" and not isinstance(field.heading, str)])
    _number_twins(texts)
    _name_addresses(fields, texts, title)
    _number_twins(fields)
    if has_headers:
        order = {heading: place for place, heading in enumerate(dict.fromkeys(field.heading for field in fields))}
        return sorted(fields, key=lambda field: (order[field.heading], not field.is_text))
    return sorted(fields, key=lambda field: _importance(field, excerpt.count))


def as_name(text: str) -> str:
    """`Price (USD)` becomes `price_usd`, in any script."""
    name = _NOT_IN_A_NAME.sub("_", text.lower().replace("%", " percent ")).strip("_")
    return _SYMBOLS.get(text) or (
        name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME].rpartition("_")[0] or name[:LONGEST_NAME]
    )


def _name_by_headers(texts: list[Field]) -> None:
    """Of several fields in one cell, the fullest visible one takes the header."""
    taken = set()
    for field in sorted(texts, key=lambda each: (each.kind, -len(each.cells))):
        if isinstance(field.heading, str) and field.heading not in taken:
            taken.add(field.heading)
            field.name = as_name(field.heading)


def _stated_name(excerpt: Excerpt, field: Field) -> str:
    if field.caption and not _BY.search(field.caption) and field.type != Type.PRICE and field.type not in DATES:
        return as_name(field.caption)
    return ""


def _meaning(excerpt: Excerpt, field: Field, link: Field | None) -> str:
    sample = field.sample
    near = [
        node for node in field.ancestry[:NAMING_LEVELS] if excerpt.tree.parent[node] >= 0 or node == field.ancestry[0]
    ]
    hinted = _named_by_markup(excerpt, near)
    if field.type in DATES:
        return "date"
    if field.type == Type.PRICE or (field.mean_length < 30 and all(map(_HOLDS_PRICE.search, sample))):
        special = next((name for name in hinted if name in {"salary", "discount", "shipping"}), "")
        return special or (
            as_name(field.caption) if field.caption and "price" not in hinted and not field.struck else "price"
        )
    if field.type == Type.TEXT and field.mean_length < 50:
        units = {match[1].lower().rstrip("s") if (match := _COUNTED.fullmatch(text)) else "" for text in sample}
        if len(units) == 1 and (unit := units.pop()):
            return unit + "s" if unit.isascii() else unit
        if all(map(_HOLDS_DATE.search, sample)) and not field.in_heading:
            return "date"
    words = [word for word in (*field.neighbours, field.caption) if word]
    if field.type == Type.TEXT and field.mean_length < 60:
        is_profile = link is not None and _PROFILE.search(link.sample[0]) and field.mean_length < 30
        if any(map(_BY.search, words)) or all(text[:3].lower() == "by " for text in sample) or is_profile:
            return "author"
    if field.type in NUMBERS and words and (name := as_name(words[0])):
        return name
    for name in hinted:
        is_counted = any(any(map(str.isdigit, text)) for text in sample)
        if (name in _COUNTS or name in {"date", "price"}) and not (is_counted and field.mean_length < 50):
            continue
        if (name == "author" and (field.type != Type.TEXT or is_counted and field.mean_length < 6)) or (
            field.mean_length > 150 and name not in {"description", "signature", "features", "author"}
        ):
            continue
        return name
    return as_name(words[0]) if words and len(words[0]) > 3 else ""


def _named_by_markup(excerpt: Excerpt, elements: list[int]) -> list[str]:
    """The names that microdata and classes suggest, nearest first. A class's last word says most."""
    names = []
    for element in elements:
        if stated := excerpt.itemprop[element]:
            names.append(_NAME_OF_PROPERTY.get(stated, as_name(" ".join(_CLASS_WORD.findall(stated)))))
        for word in reversed(_CLASS_WORD.findall(excerpt.tree.classes[element][:120])):
            if name := _NAME_OF_WORD.get(word.lower()):
                names.append(name)
            elif word.lower() in {"title", "headline"} and not names:
                return []
    return [name for name in names if name]


def _find_title(fields: Iterable[Field], meanings: dict[int, str], records: int) -> Field | None:
    def evidence(field: Field) -> float:
        length = field.mean_length
        marked = 1.5 * field.in_heading + 1.0 * bool(field.hints & Hint.TITLE) + 1.0 * (field.link >= 0)
        varied = field.distinct / len(field.cells)
        meaning = meanings[id(field)]
        score = marked + 1.5 * varied + min(length, 30) / 30 - field.position / 20 - 1.5 * (length > 160)
        return score * len(field.cells) / records - (
            2.5 if meaning in {"author", "date", "price"} else 1.2 * bool(meaning)
        )

    strings = [field for field in fields if field.type == Type.TEXT and field.unit < 0 and field.kind == Kind.TEXT]
    best = max(strings, key=evidence, default=None)
    return best if best and evidence(best) > 1.6 and not isinstance(best.heading, str) else None


def _plain_name(field: Field, title: Field | None) -> str:
    if isinstance(field.heading, str):
        return as_name(field.heading) + "_detail"
    if field.unit >= 0:
        return "tags" if field.mean_length < 25 else "details"
    if all(
        text[0] == "#" and type_of(text[1:]) == Type.INTEGER or text[:-1].isdigit() and text[-1] == "."
        for text in field.sample
    ):
        return "rank"
    if field.mean_length > LONG_TEXT:
        return "description" if title else "text"
    return "label" if field.distinct <= max(1, len(field.cells) // 4) else "detail"


def _tell_prices_apart(prices: list[Field]) -> None:
    if any(not field.struck for field in prices):
        for field in prices:
            field.name = "old_price" if field.struck else "price"


def _name_addresses(fields: list[Field], texts: list[Field], title: Field | None) -> None:
    links = [field for field in fields if field.kind == Kind.LINK]
    labels = {field.link: field for field in reversed(texts)}
    own = next((link for link in links if title and link.link == title.link), None)
    own = own or max((link for link in links if link.link not in labels), key=lambda link: link.distinct, default=None)
    for link in links:
        label = labels.get(link.link)
        link.name = "url" if link is own else f"{label.name}_url" if label else "link"
    for image in fields:
        if image.kind == Kind.IMAGE:
            image.name = "author_image" if image.hints & Hint.AUTHOR else "image"


def _number_twins(fields: list[Field]) -> None:
    """The fullest visible field keeps a name that several have."""
    taken = {field.name for field in fields}
    seen: Counter[str] = Counter()
    for field in sorted(fields, key=lambda each: (each.kind == Kind.HIDDEN, -len(each.cells))):
        name = field.name = field.name or "detail"
        seen[name] += 1
        if seen[name] > 1:
            while (numbered := f"{name}_{seen[name]}") in taken:
                seen[name] += 1
            field.name = numbered


def _importance(field: Field, records: int) -> tuple[int, int]:
    if field.name in _LEADING:
        return 0, _LEADING.index(field.name)
    is_minor = len(field.cells) < 0.3 * records or field.distinct == 1 or field.kind == Kind.HIDDEN
    return (1 + is_minor if field.is_text else 3), field.kind == Kind.LINK
