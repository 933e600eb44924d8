"""Name the fields that got no meaning, but are known by their form or by the column that they accompany."""

import re
from collections.abc import Iterator

from unstencil.columns.field import Field
from unstencil.columns.meaning.model import MEANINGS
from unstencil.columns.meaning.naming import CERTAIN, Chances, caption_name, chance_of
from unstencil.columns.names import Basis
from unstencil.columns.values import Kind
from unstencil.language import Type

BEYOND_DOUBT = 0.9

_MORE = {"color": "more_colors", "tags": "more_tags", "features": "more_features"}
_SO_MANY_MORE = re.compile(r"\+ ?\d\d?(?: [^\W\d]+)?")
_SHOWN_ADDRESS = re.compile(r"(?:https?://)?(?:[a-z\d-]+\.)+[a-z]{2,6}(?:/| ?›|$)")


def name_companions(chances: Chances) -> None:
    holders = {field.meaning: field for field in chances if field.meaning}
    free = [field for field in chances if not (field.meaning or field.caption) and field.kind == Kind.TEXT]
    offer = next((field for field in free if chance_of(chances[field], "discount") >= CERTAIN), None)
    if offer and (discount := holders.get("discount")) and not discount.caption:
        # The discount is the one to calculate with.
        discount, offer = sorted((discount, offer), key=lambda each: (each.type == Type.TEXT, each.mean_length))
        discount.meaning, offer.meaning = "discount", ""
        offer.name, offer.basis = "promotion", Basis.MODEL
    for field in free:
        if not (field.name or field.meaning) and (name := next(_names(field, chances, holders), "")):
            field.name, field.basis, holders[name] = name, Basis.MODEL, field


def _names(field: Field, chances: Chances, holders: dict[str, Field]) -> Iterator[str]:
    if field.filled >= CERTAIN and all(map(_SHOWN_ADDRESS.match, field.sample)):
        yield "display_link"
    if all(map(_SO_MANY_MORE.fullmatch, field.texts)):
        lists = sorted(holders.keys() & _MORE, key=lambda each: (abs(holders[each].position - field.position), each))
        yield from map(_MORE.__getitem__, lists)
    if "rating" in holders and "reviews" not in holders and field.type == Type.INTEGER:
        between = sorted((holders["rating"].position, field.position))
        if not any(between[0] < each.position < between[1] for each in chances):
            yield "reviews"
    meaning = MEANINGS[chances[field].argmax()]
    is_unused = meaning in holders and caption_name(holders[meaning], meaning) not in {"", meaning}
    if is_unused and chance_of(chances[field], meaning) >= BEYOND_DOUBT:
        yield meaning  # the field that has the meaning goes by its caption
