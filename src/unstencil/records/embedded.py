"""Lists in a page's data for machines. Their keys name visible columns, or they are the table if none is shown."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from unstencil.columns.field import Field
from unstencil.columns.meaning.statements import meaning_of_keys, name_of_keys
from unstencil.columns.names import as_name
from unstencil.columns.table import Source
from unstencil.columns.table.cells import as_text as cell_as_text
from unstencil.language import Type
from unstencil.page import Page, Role
from unstencil.page.embedded import Embedded, Thing, as_text, objects_in, types_of
from unstencil.records.tables.reading import Key, Rows

DEEPEST = 4  # keys, from a record to its value
FEWEST_RECORDS = 3
COMPARED_ROWS = 4
SHORTEST_SOUGHT = 4
MOST_SOUGHT = 4
SHELL = 400  # characters outside its menus, up to which a page shows no list of its own
USUAL = 0.5  # of the records have a key that is worth a column
SEPARATOR = "."  # between the keys of a path

Keys = tuple[str, ...]

_ADDRESSES = {
    Type.URL: ("url", "link", "href", "permalink"),
    Type.IMAGE: ("image", "img", "thumbnail", "photo", "picture"),
}
_NO_RECORDS = frozenset({"BreadcrumbList", "SiteNavigationElement"})


def add_keys(page: Page, fields: Sequence[Field], unsure: Sequence[Field]) -> None:
    """Set the `keys` of each unsure field whose values stand under one key in the records' own objects."""
    names = [field for field in fields if field.distinct == len(field.values) > 1 and not field.is_list]
    named = max(
        names, key=lambda field: min(field.mean_length, 60) * field.filled * (field.mean_length < 150), default=None
    )
    row_of = {value.text: value.row for value in named.values[:COMPARED_ROWS]} if named else {}
    # A short text would be found in any script.
    sought = [text for field in unsure if len(text := max(field.texts[:COMPARED_ROWS], key=len)) >= SHORTEST_SOUGHT]
    if not (row_of and sought):
        return
    data = Embedded(page, about=sought[:MOST_SOUGHT])
    votes: dict[Field, Counter[Keys]] = {field: Counter() for field in unsure}
    for thing in objects_in([data.json_ld, data.state]):
        row = next((row_of[each] for each in thing.values() if isinstance(each, str) and each in row_of), None)
        for keys, value in _leaves(thing) if row is not None else ():
            for field in unsure:
                votes[field][keys] += field.cells.get(row or 0) == value
    for field, counts in votes.items():
        most = max(counts.values(), default=0)
        agreeing = [keys for keys, count in counts.items() if count == most >= 2]
        field.keys = max(agreeing, key=lambda keys: bool(meaning_of_keys(*keys)), default=())


def _leaves(thing: Thing, above: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """Each text, or list of texts, with the keys that lead to it."""
    for key, value in thing.items():
        keys = (*above, str(key))
        if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
            value = value[0]
        if isinstance(value, dict) and len(keys) < DEEPEST:
            yield from _leaves(value, keys)
        elif isinstance(value, list):
            items = (item.get("name", item.get("url")) if isinstance(item, dict) else item for item in value)
            yield from [(keys, texts)] if (texts := list(filter(None, map(as_text, items)))) else []
        elif text := str(value).lower() if isinstance(value, bool) else as_text(value):
            yield keys, text


def embedded_rows(page: Page, keys: Collection[str] = ()) -> Rows | None:
    """The list that scripts would draw, if the page is only a shell for it; or the one with most of these keys."""
    tree = page.tree
    if not keys and tree.length[~tree.hidden & (tree.inherited_hints & Role.FURNITURE == 0)].sum() > SHELL:
        return None

    def merit(records: list[dict[Keys, Any]]) -> tuple[int, int]:
        shared = len(set(keys).intersection(SEPARATOR.join(path) for record in records for path in record))
        return shared * (2 * shared > len(keys)), _merit(records) if not keys or 2 * shared > len(keys) else 0

    records = max(_lists(page), key=merit, default=[])
    return _as_rows(records, page) if any(merit(records)) else None


def _as_rows(records: list[dict[Keys, Any]], page: Page) -> Rows:
    """The usual key of each meaning takes its name, and the others keep their own."""
    uses = Counter(keys for record in records for keys in record if not keys[-1].startswith(("@", "__")))
    likeliest_last = sorted(uses, key=lambda keys: (-uses[keys], len(keys)))[::-1]
    holders = {_borne_out(keys, [each[keys] for each in records if keys in each]): keys for keys in likeliest_last}
    named = {keys: meaning for meaning, keys in holders.items() if meaning}
    rows = Rows(sources=[Source("en")] * len(records))  # JSON writes its numbers with a point
    for keys in sorted(uses, key=lambda keys: (named.get(keys) != "title", keys not in named)):
        header, kind = SEPARATOR.join(keys), _address_type(keys)
        cells = [record.get(keys) for record in records]
        if kind:
            cells = [page.links.absolute(cell[0] if isinstance(cell, list) else cell) for cell in cells]
        rows.columns[Key("cell", header)] = [cell_as_text(cell) or None for cell in cells]
        rows.selectors[header], rows.stated[header] = (
            "",
            (named.get(keys) or name_of_keys(*keys) or as_name(header), kind),
        )
    return rows


def _borne_out(keys: Keys, values: list[Any]) -> str:
    """The keys' meaning, as far as their values allow it. A `position` in words is a job's title."""
    meaning, texts = _meaning(keys), list(map(cell_as_text, values))
    if "currency" in keys[-1].lower():
        return "currency"
    if meaning == "rank" and not all(map(str.isdigit, texts)):
        meaning = "title"
    return "" if meaning == "title" and len(set(texts)) == 1 else meaning


def _lists(page: Page) -> Iterator[list[dict[Keys, Any]]]:
    data = Embedded(page)
    roots = {str(place): root for place, root in enumerate([data.json_ld, *data.state])}
    for thing in objects_in(roots):
        for value in thing.values() if _NO_RECORDS.isdisjoint(types_of(thing)) else ():
            if isinstance(value, list) and len(items := [each for each in value if isinstance(each, dict)]) > 0:
                # A list's entry or a GraphQL edge only wraps its record.
                inner = (each.get("item") or each.get("node") for each in items)
                yield [
                    dict(_leaves(own if isinstance(own, dict) else each))
                    for each, own in zip(items, inner, strict=True)
                ]


def _merit(rows: list[dict[Keys, Any]]) -> int:
    """Records have a name and something more than a menu's link."""
    usual = [keys for keys, count in Counter(keys for row in rows for keys in row).items() if count > USUAL * len(rows)]
    meanings = {_meaning(keys) for keys in usual} - {"", "url", "id", "rank", "category"}
    return (
        len(rows)
        * len(meanings) ** 2
        * (len(rows) >= FEWEST_RECORDS and len(meanings) > 1 and bool(meanings & {"title", "text"}))
    )


def _meaning(keys: Keys) -> str:
    kind = _address_type(keys)
    return (
        meaning_of_keys(*keys)
        if kind is None
        else kind.value * (len(keys) <= 2 if kind == Type.IMAGE else len(keys) == 1)
    )


def _address_type(keys: Keys) -> Type | None:
    last = " ".join(keys[-2:]).lower() if keys[-1].lower() in {"url", "src"} else keys[-1].lower()
    is_image = any(word in last for word in _ADDRESSES[Type.IMAGE]) and last.rstrip("s").endswith(
        (*_ADDRESSES[Type.IMAGE], "url", "src")
    )
    return Type.IMAGE if is_image else Type.URL if last.endswith(_ADDRESSES[Type.URL]) else None
