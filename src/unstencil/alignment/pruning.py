"""Leave out the fields that nobody would type: buttons, fixed captions, icons, and what another field repeats."""

import re
from typing import Any

from unstencil.alignment.fields import Field
from unstencil.alignment.values import Kind
from unstencil.page import Hint, Tree
from unstencil.values import Type

SPARSE = 0.3  # links and images in fewer records than this are decoration
MOST_IMAGES = 2
MOST_COMPARED = 60

_CONTROL = Hint.BUTTON | Hint.FORM | Hint.SHARE
_ACTION = re.compile(
    r"login|signin|sign_in|register|reply|quote|report|vote|cart|wishlist|compare|share|hide|flag|edit|print|cache|similar",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")


def prune(tree: Tree, fields: list[Field], records: int) -> list[Field]:
    links = {field.link: field for field in fields if field.kind == Kind.LINK}
    texts = [field for field in fields if field.is_text]
    furniture = {id(field) for field in texts if _is_furniture(tree, field, texts, links, records)}
    shown = [field for field in texts if id(field) not in furniture]
    kept: list[Field] = []
    for field in sorted(shown, key=lambda each: (each.kind, -len(each.cells), not each.in_heading, each.link < 0)):
        if not _repeats(field, kept[:MOST_COMPARED]) and not (
            field.kind == Kind.HIDDEN and _adds_nothing(field, kept, records)
        ):
            kept.append(field)

    with_text = {field.link for field in kept}
    addresses = [field for field in fields if not field.is_text and _is_useful(field, with_text, records)]
    kept_addresses: list[Field] = []
    for field in sorted(addresses, key=lambda each: -len(each.cells)):
        if twin := _repeats(field, kept_addresses[:MOST_COMPARED]):
            for text in kept:
                text.link = twin.link if field.kind == Kind.LINK and text.link == field.link else text.link
        elif field.kind == Kind.LINK or sum(each.kind == Kind.IMAGE for each in kept_addresses) < MOST_IMAGES:
            kept_addresses.append(field)
    chosen = set(map(id, kept + kept_addresses))
    return [field for field in fields if id(field) in chosen]


def _is_furniture(tree: Tree, field: Field, texts: list[Field], links: dict[int, Field], records: int) -> bool:
    """Whether the template wrote this text. A fixed word beside a value is remembered, to name that value."""
    if field.distinct > 3 or (
        isinstance(field.heading, str)
        and field.link < 0
        and sum(other.heading == field.heading for other in texts) == 1
    ):
        return False
    if field.hints & _CONTROL and field.type == Type.TEXT and not field.caption and field.mean_length < 30:
        return field.distinct < max(len(field.owners), 2)
    if (
        field.distinct > (2 if field.mean_length < 12 and len(field.cells) > 5 else 1)
        or len(field.cells) < 2
        or field.caption
    ):
        return False
    if field.distinct == 2 and len({text.rstrip("s") for text in field.sample}) > 1:
        return False
    if field.kind == Kind.HIDDEN or not any(map(str.isalnum, field.sample[0])):
        return True
    if field.type != Type.TEXT:
        return False
    beside = _beside(tree, field, texts)
    if beside is not None and (records > 3 or field.link < 0) and field.mean_length < 25:
        beside.neighbours.append(field.sample[0])
        return True
    if (
        field.link >= 0
        and len(field.ancestry) > 1
        and not field.in_heading
        and sum(other.link == field.link for other in texts) <= 2
    ):
        link = links.get(field.link)
        return link is None or link.distinct > 1 or bool(_ACTION.search(link.sample[0])) or "#" in link.sample[0]
    return False


def _beside(tree: Tree, field: Field, texts: list[Field]) -> Field | None:
    """The varying field that shares a line or a small element with this fixed one, in the same records."""
    element = field.ancestry[0]
    is_bare = tree.end[element] - element > 2
    holder = element if is_bare or len(field.ancestry) == 1 else field.ancestry[1]
    if not is_bare and (
        tree.parent[holder] < 0
        or field.link >= 0
        and tree.tag[holder] != tree.tag[element]
        and len(field.ancestry) > 1
        and not any(other.link == field.link and other is not field for other in texts)
    ):
        return None
    inside = [other for other in texts if other is not field and other.kind == Kind.TEXT and holder in other.ancestry]
    if not is_bare and len(inside) != 1:
        return None
    inside = [
        other
        for other in inside
        if (other.distinct > 1 or other.type != Type.TEXT or is_bare)
        and (is_bare or other.cells.keys() == field.cells.keys())
    ]
    later = [other for other in inside if other.node > field.node]
    return (
        min(later, key=lambda other: other.node) if later else max(inside, key=lambda other: other.node, default=None)
    )


def _repeats(field: Field, kept: list[Field]) -> Field | None:
    """The kept field that has the same value wherever this one has any. Under two headers, both stay."""
    record, first = next(iter(field.cells.items()))
    for other in kept:
        if other.cells.get(record) == first and field.cells.items() <= other.cells.items():
            is_named_apart = (
                (field.heading, field.caption) != (other.heading, other.caption)
                and field.is_text
                and field.kind == other.kind
            )
            if not is_named_apart or not (field.heading is not None or (field.caption and other.caption)):
                return other
    return None


def _adds_nothing(field: Field, kept: list[Field], records: int) -> bool:
    """Whether a hidden text only says again, in other words, what the record shows."""
    if len(field.cells) < SPARSE * records or field.distinct < 2:
        return True
    sampled = list(field.cells)[:3]
    said = [set(_WORD.findall(_flat(field.cells[record])[:300].lower())) for record in sampled]
    fixed = set.intersection(*said) if len({*map(frozenset, said)}) > 1 else set()
    for record, words in zip(sampled, said, strict=True):
        shown = " ".join(_flat(other.cells.get(record, "")) for other in kept).lower()
        new = words - fixed - set(_WORD.findall(shown))
        if any(map(str.isdigit, new)) or len(new) > 0.4 * len(words):
            return False
    return True


def _flat(cell: Any) -> str:
    return cell if isinstance(cell, str) else " ".join(cell)


def _is_useful(field: Field, with_text: set[int], records: int) -> bool:
    if field.kind == Kind.IMAGE:
        return len(field.cells) >= SPARSE * records and (
            field.distinct > max(1, 0.2 * len(field.cells)) or records == 1
        )
    if field.unit >= 0 or (field.distinct == 1 and records > 1):
        return False
    if field.link in with_text:
        return len(field.cells) >= SPARSE * records
    tail = field.sample[0].partition("//")[2].partition("/")[2]
    return (
        len(field.cells) >= 2 * SPARSE * records
        and field.distinct > 0.5 * len(field.cells)
        and not _ACTION.search(tail[-80:])
        or len(field.ancestry) == 1
    )
