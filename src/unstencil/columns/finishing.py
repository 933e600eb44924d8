"""From fields to a table's columns: leave out what is no fact, name the rest, and put the important ones first."""

from collections.abc import Callable
from dataclasses import dataclass

from unstencil.arrays import Floats
from unstencil.columns.addresses import name_images, name_links
from unstencil.columns.echoes import find_echoes
from unstencil.columns.field import Field
from unstencil.columns.meaning.evidence import describe
from unstencil.columns.meaning.lead_ins import without_lead_in
from unstencil.columns.meaning.model import INTERFACE, UNKNOWN, shipped_model
from unstencil.columns.meaning.naming import Chances, chance_of, give_names, join_twins, plain_name
from unstencil.columns.meaning.prices import settle_prices
from unstencil.columns.meaning.statements import with_statement
from unstencil.columns.merging import merged
from unstencil.columns.names import Basis, numbered
from unstencil.columns.table.left_out import Why
from unstencil.columns.values import Kind
from unstencil.page import Role

LIKELY = 0.5
RARE = 0.25  # of the rows
MINOR = 0.3
MOST_BUTTONS = 3  # captions that one control takes turns to show

_LEADING = ("rank", "title", "url", "price", "old_price", "author", "date")


@dataclass(frozen=True)
class Columns:
    kept: list[Field]  # named, and in order
    dropped: dict[Field, Why]


def finish(fields: list[Field], weigh: Callable[[Field, Floats], Floats] = with_statement) -> Columns:
    """`fields` are in reading order. `weigh` corrects the chances of a field's meanings by what else is known."""
    dropped: dict[Field, Why] = dict.fromkeys(find_echoes(fields), "echo")
    texts = [field for field in fields if field.is_text and not field.inner and field not in dropped]
    addresses = [field for field in fields if not field.is_text]
    guessed = shipped_model().chances(describe(texts, addresses))
    chances = dict(zip(texts, map(weigh, texts, guessed), strict=True))
    interface = [field for field in texts if _is_interface(field, chances)][len(texts) == 1 :]
    dropped |= {field: "button" if _is_control(field) else "interface" for field in interface}

    chances, repeated = settle_prices({field: own for field, own in chances.items() if field not in dropped})
    dropped |= dict.fromkeys(repeated, "echo")
    give_names(chances := join_twins(chances))
    nested = [_finished_inside(field) for field in fields if field.inner]
    texts = _with_rarities_gathered([*map(without_lead_in, chances), *nested])
    texts.sort(key=lambda field: (field.basis == Basis.NONE, -round(4 * field.filled), field.position))
    for field, name in zip(texts, numbered(field.name for field in texts), strict=True):
        field.name = name

    links = name_links([field for field in addresses if field.kind == Kind.LINK], texts, interface)
    images = name_images([field for field in addresses if field.kind == Kind.IMAGE], texts, links)
    kept = [*texts, *links, *images]
    for field, name in zip(kept, numbered(field.name for field in kept), strict=True):
        field.name = name
    in_order = {field: place for place, field in enumerate(fields)}
    return Columns(
        _ordered(kept), {field: dropped[field] for field in sorted(dropped, key=lambda each: in_order.get(each, 0))}
    )


def _finished_inside(field: Field) -> Field:
    nested = Field(field.excerpt, field.values, field.rows, is_list=True)
    nested.inner = finish(list(field.inner)).kept
    nested.name = plain_name(nested)
    return nested


def _is_control(field: Field) -> bool:
    return bool(field.hints & Role.CONTROL or field.links[0])


def may_be_interface(field: Field) -> bool:
    """A fact that a reader sees, and that varies, is never left out."""
    if field.kind != Kind.TEXT:
        return not field.caption
    if field.caption or (
        field.has_header
        and not _is_control(field)
        and field.filled == 1
        and field.own_elements[-1] == field.excerpt.cell[field.first.node]
    ):
        return False
    if field.is_fixed or not any(map(str.isalnum, "".join(field.texts))):
        return True
    if len(field.values) == 1:
        return _is_control(field)
    return (
        field.is_list and _is_control(field) and field.distinct <= len(field.values) / len(field.cells) + MOST_BUTTONS
    )


def _is_interface(field: Field, chances: Chances) -> bool:
    if not may_be_interface(field):
        return False
    # What is hidden, or stands alike in every row, must have a meaning to be worth a column.
    needs_meaning = field.kind != Kind.TEXT or (field.is_fixed and field.filled == 1)
    return chance_of(chances[field], INTERFACE, *[UNKNOWN] * (needs_meaning and field.rows > 1)) >= LIKELY


def _with_rarities_gathered(fields: list[Field]) -> list[Field]:
    """Texts that few rows have, and that have no name, share one column."""
    rare = [
        field
        for field in fields
        if not field.inner and len(field.cells) <= RARE * field.rows
        if field.basis == Basis.NONE or (len(field.cells) == 1 and field.basis == Basis.CAPTION and not field.caption)
    ]
    if len(rare) < 2:
        return fields
    other = merged(rare)
    other = other.with_values(other.values, is_list=True)
    other.name, other.meaning, other.basis = "other", "", Basis.NONE
    return [*(field for field in fields if field not in rare), other]


def _ordered(fields: list[Field]) -> list[Field]:
    if sum(field.has_header for field in fields) > len(fields) / 2:  # a table keeps its own order
        start: dict[object, float] = {}
        for field in sorted(fields, key=lambda each: -len(each.cells)):
            start.setdefault(field.heading, field.position)
        return sorted(fields, key=lambda field: (start[field.heading], not field.is_text, field.position))
    return sorted(fields, key=_importance)


def _importance(field: Field) -> tuple[int, float]:
    if field.name in _LEADING and (field.filled > MINOR or "price" in field.name):
        return 0, _LEADING.index(field.name)
    if not field.is_text:
        return 4 + (field.kind == Kind.LINK), field.position
    is_minor = field.filled < MINOR or field.distinct == 1 or field.kind != Kind.TEXT
    return 3 if field.name == "other" else 1 + is_minor, field.position
