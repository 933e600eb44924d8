"""Name each field as a person would, and put the important ones first."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from unstencil.language import Type
from unstencil.language.numbers import read_numbers
from unstencil.page import Hint
from unstencil.records.align.excerpt import Excerpt
from unstencil.records.align.fields import Field
from unstencil.records.align.meanings import as_name, marked_names, meaning_of
from unstencil.records.align.values import Kind

LONG_TEXT = 70  # bytes, since scripts with wide characters need fewer of them
RARE = 0.1  # of the records

_NAME_OF_TYPE = {
    Type.TIME: "time",
    Type.PERCENT: "percent",
    Type.INTEGER: "number",
    Type.DECIMAL: "number",
    Type.RECORDS: "items",
}
_LEADING = ("rank", "title", "url", "price", "old_price", "author", "date")
_RANK = re.compile(r"#\d+|\d+\.|\[\d+\]")
_ON_SALE = re.compile(r"sale|special|reduced|final|now|offer|deal|regular|list|base|normal", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:^detail|^label|^number|_\d+)$")


def name_fields(excerpt: Excerpt, fields: list[Field]) -> list[Field]:
    texts = [field for field in fields if field.is_text]
    links = {field.link: field.sample[0] for field in fields if field.kind == Kind.LINK}
    sharers = Counter(route for field in texts if len(field.cells) > RARE * excerpt.count for route in field.routes)
    _name_by_headers(texts)
    unnamed = [field for field in texts if not field.name]
    for field in unnamed:
        own, tree = _own_elements(field, sharers), excerpt.tree
        marked = marked_names((tree.name[each], tree.classes[each], excerpt.itemprop[each]) for each in own)
        field.name = meaning_of(field, marked, links.get(field.link))
    has_title_header = any(field.name == "title" and field.has_header for field in texts)
    title = None if has_title_header else _choose_title(unnamed, excerpt.count)
    for field in unnamed:
        if field is title or not field.name or (field.name == "title" and not field.caption):
            field.name = "title" if field is title else _plain_name(field, title)
    _tell_prices_apart(excerpt, [field for field in unnamed if field.name == "price"])
    _use_captions_of_twins(unnamed)
    _number_twins(texts)
    _name_addresses(fields, texts, title)
    fields = _gather_rarities(fields, excerpt.count)
    _number_twins(fields)
    if any(isinstance(field.heading, str) for field in texts):  # a table keeps its own order
        order = _order_of_headings(excerpt)
        return sorted(fields, key=lambda field: (order.get(field.heading, len(order)), not field.is_text))
    return sorted(fields, key=lambda field: _importance(field, excerpt.count))


def _order_of_headings(excerpt: Excerpt) -> dict[object, int]:
    cells = excerpt.tree.depth <= 2
    headings, records = excerpt.heading[cells].tolist(), excerpt.record[cells]
    fullest = np.bincount(records).argmax()
    in_order = dict.fromkeys([*excerpt.heading[cells][records == fullest].tolist(), *headings])
    return {heading: place for place, heading in enumerate(each for each in in_order if each is not None)}


def _own_elements(field: Field, sharers: Counter[int]) -> list[int]:
    """The field's element, and the ancestors that hold no other text."""
    above = zip(field.ancestry[1:-1], field.routes[1:-1], strict=True)
    return [field.ancestry[0], *(element for element, route in above if sharers[route] <= 1)][:4]


def _name_by_headers(texts: list[Field]) -> None:
    """Of several fields in one cell, the first full, visible one takes the header."""
    fullest = Counter[object]()
    for field in texts:
        fullest[field.heading] = max(fullest[field.heading], len(field.cells))
    taken = set()
    for field in sorted(texts, key=lambda each: (each.kind, len(each.cells) < 0.8 * fullest[each.heading])):
        if isinstance(field.heading, str) and field.heading not in taken:
            taken.add(field.heading)
            field.name = as_name(field.heading)


def _choose_title(fields: Iterable[Field], records: int) -> Field | None:
    def evidence(field: Field) -> float:
        is_marked = field.name == "title"
        marks = (
            1.5 * field.in_heading + (1.5 if is_marked else 0.7 * bool(field.hints & Hint.TITLE)) + (field.anchor >= 0)
        )
        varied = field.distinct / len(field.cells)
        shape = varied + min(field.mean_length, 20) / 20 - 1.5 * (field.mean_length > 160) - field.position / 12
        is_other = 0 if is_marked or not field.name else 3 if field.name in {"author", "date", "price"} else 1.5
        return (marks + shape + 3 * (is_marked and bool(field.caption))) * len(field.cells) / records - is_other

    wordy = [
        field
        for field in fields
        if (field.type, field.kind, field.is_list) == (Type.TEXT, Kind.TEXT, False)
        if any(map(str.isalpha, field.sample[0])) and not field.sample[0].startswith(("http:", "https:"))
        if not isinstance(field.heading, str) and (field.distinct > min(1, records - 1) or field.in_heading)
    ]
    best = max(wordy, key=evidence, default=None)
    return best if best and evidence(best) > 1.3 else None


def _plain_name(field: Field, title: Field | None) -> str:
    if isinstance(field.heading, str):
        return as_name(field.heading)
    if all(map(_RANK.fullmatch, field.sample)):
        return "rank"
    if len("".join(field.sample).encode()) > LONG_TEXT * len(field.sample) and not field.is_list:
        return "description" if title and title.distinct > 0.5 * len(title.cells) else "text"
    if field.type in _NAME_OF_TYPE:
        return _NAME_OF_TYPE[field.type]
    if field.is_list:
        return "tags" if field.mean_length < 25 else "details"
    return "label" if field.distinct <= max(1, len(field.cells) // 4) else "detail"


def _tell_prices_apart(excerpt: Excerpt, prices: list[Field]) -> None:
    """The old price is the one struck out. Where a style sheet does that, it is the higher one on items for sale."""
    current = [field for field in prices if not field.struck]
    old = [field for field in prices if field.struck]
    if not old and len(current) > 1:
        _put_sale_prices_right(excerpt, *current[:2])
        high, low = current[:2] if _is_higher(current[0], current[1]) else current[1::-1]
        classes = " ".join(excerpt.tree.classes[high.ancestry[:2] + low.ancestry[:2]])
        if _is_higher(high, low) and high.cells.keys() <= low.cells.keys():
            old = [high] if len(high.cells) < len(low.cells) or _ON_SALE.search(classes) else []
    for field in old if current else ():
        field.name = "old_price"


def _put_sale_prices_right(excerpt: Excerpt, first: Field, second: Field) -> None:
    """An item on sale shows its old price where the others show their only one, and a lower one right beside it."""
    tree, sale = excerpt.tree, second.cells.keys()
    if first.is_list or second.is_list or second.caption or second.neighbours or not sale < first.cells.keys():
        return
    if len(first.owners) != len(first.cells) or len(second.owners) != len(sale) or not _is_higher(first, second, 0.4):
        return
    places = np.isin(excerpt.record[first.owners], list(sale))
    high, low = first.owners[places], second.owners
    if len(high) == len(low) and (tree.end[high] == low).all() and (tree.token[high] == tree.token[low]).all():
        first.cells, second.cells = first.cells | second.cells, {record: first.cells[record] for record in sale}
        first.owners, second.owners = np.sort(np.concatenate([first.owners[~places], low])), high


def _is_higher(first: Field, second: Field, least_share: float = 0.15) -> bool:
    shared = [record for record in list(first.cells)[:20] if record in second.cells][:3]
    texts = [field.cells[record] for record in shared for field in (first, second)]
    amounts = read_numbers(texts) if not (first.is_list or second.is_list) else []
    return bool(amounts) and all(
        one and other and one > other > least_share * one
        for one, other in zip(amounts[::2], amounts[1::2], strict=True)
    )


def _use_captions_of_twins(fields: list[Field]) -> None:
    """Of two dates, the one captioned "Joined" is `joined`."""
    names = Counter(field.name for field in fields)
    for field in reversed(fields):
        words = field.caption or next(iter(field.neighbours), "")
        if names[field.name] > 1 and len(name := as_name(words)) > 3 and field.name not in {"author", "title"}:
            names[field.name] -= 1
            field.name = name


def _name_addresses(fields: list[Field], texts: list[Field], title: Field | None) -> None:
    links = [field for field in fields if field.kind == Kind.LINK]
    labels = {field.link: field for field in reversed(texts)} | ({title.link: title} if title else {})
    for link in links:
        label = labels.get(link.link)
        words = label.name if label else as_name(link.heading if isinstance(link.heading, str) else "")
        words = "" if label and label.type != Type.TEXT and not label.has_header and not title else words
        words = as_name(link.neighbours[0]) if link.neighbours and not label else words
        link.name = "url" if label is title is not None or not words else f"{words}_url"
    for image in fields:
        if image.kind == Kind.IMAGE:
            image.name = "author_image" if image.hints & Hint.AUTHOR else "image"


def _gather_rarities(fields: list[Field], records: int) -> list[Field]:
    """Texts that only a record or two have, and that have no name of their own, share one column."""
    rare = [
        field
        for field in fields
        if field.is_text
        and len(field.cells) <= max(RARE * records, records > 5)
        and field.type != Type.RECORDS
        and not field.caption
        if _NUMBERED.search(field.name) or len(field.cells) == 1
        if not isinstance(field.heading, str) or field.name != as_name(field.heading)
    ]
    if len(rare) < 2:
        return fields
    cells: dict[int, list[str]] = {}
    for field in rare:
        for record, cell in field.cells.items():
            cells.setdefault(record, []).extend(cell if field.is_list else [cell])
    owners = np.concatenate([field.owners for field in rare])
    other = replace(rare[0], name="other", cells=cells, owners=owners, type=Type.TEXT, heading=None, unit=0, distinct=1)
    gathered = set(map(id, rare))
    return [*(field for field in fields if id(field) not in gathered), other]


def _number_twins(fields: list[Field]) -> None:
    """Of fields with one name, the first that is visible and about as full as any keeps it."""
    taken = {field.name for field in fields}
    if len(taken) == len(fields) and "" not in taken:
        return
    fullest = max(len(field.cells) for field in fields)
    seen: Counter[str] = Counter()
    for field in sorted(fields, key=lambda each: (each.kind == Kind.HIDDEN, -round(4 * len(each.cells) / fullest))):
        name = field.name = field.name or "detail"
        seen[name] += 1
        if seen[name] > 1:
            while (numbered := f"{name}_{seen[name]}") in taken:
                seen[name] += 1
            field.name = numbered


def _importance(field: Field, records: int) -> tuple[int, int]:
    if field.name in _LEADING and (len(field.cells) > 0.3 * records or "price" in field.name):
        return 0, _LEADING.index(field.name)
    is_minor = len(field.cells) < 0.3 * records or field.distinct == 1 or field.kind == Kind.HIDDEN
    return (1 + is_minor if field.is_text else 3), field.kind == Kind.LINK
