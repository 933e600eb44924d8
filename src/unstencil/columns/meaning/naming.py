"""Decide a table's names together. A header or a caption beats a guess, and a plain name beats a false one."""

from collections.abc import Mapping

import numpy as np

from unstencil.arrays import Floats
from unstencil.columns.captions import is_lead_in
from unstencil.columns.field import Field
from unstencil.columns.meaning.model import INTERFACE, MEANINGS, NAMELESS, SLIGHT
from unstencil.columns.meaning.statements import STANDARD, name_of_keys, stated_meaning
from unstencil.columns.merging import merged
from unstencil.columns.names import Basis, as_name
from unstencil.columns.sorts import TEXT, unit_of
from unstencil.columns.values import Kind
from unstencil.language import Type
from unstencil.language.phrases import captions, contents

SURE_ENOUGH = 0.3  # the chance from which a meaning is given
SURE_OF_TWIN = 0.4  # and from which two fields of one meaning join
CERTAIN = 0.5
CLAIM_OF_RAREST = 0.3
HIDDEN_DISCOUNT = 0.7  # what a reader sees has the first claim to a name
FEW_VALUES = 0.25  # distinct ones, for each row
SHORTEST_WORD = 3

# A record can have several of these, which then share a cell.
COLLECTIVE = frozenset({"badge", "tags", "features"})
_NAME_OF_TYPE = {Type.TIME: "time", Type.PERCENT: "percent", Type.INTEGER: "number", Type.DECIMAL: "number"}
_NAMED = np.array([meaning not in NAMELESS for meaning in MEANINGS])

Chances = dict[Field, Floats]


def chance_of(chances: Floats, *meanings: str) -> float:
    return sum(float(chances[MEANINGS.index(meaning)]) for meaning in meanings)


def is_unsure(field: Field, chances: Floats) -> bool:
    """Whether it is a column that a reader sees, with no caption and no likely meaning."""
    is_a_column = field.kind == Kind.TEXT and field.distinct > 1 and field.filled > SURE_ENOUGH and not field.caption
    return is_a_column and (chances * _NAMED).max() < CERTAIN and chance_of(chances, INTERFACE, SLIGHT) < CERTAIN


def join_twins(chances: Chances) -> Chances:
    """Fields with one meaning are one column if no row has both, as when a lead item has markup of its own."""
    groups: dict[str, list[list[Field]]] = {}
    joined = []
    for field in sorted(chances, key=lambda each: (each.kind, -len(each.cells))):
        meaning = MEANINGS[int((chances[field] * _NAMED).argmax())]
        is_sure = chance_of(chances[field], meaning) >= SURE_OF_TWIN
        twins = (group for group in groups.get(meaning, ()) if is_sure and _may_join(group, field, meaning))
        if group := next(twins, None):
            group.append(field)
        else:
            joined.append([field])
            groups.setdefault(meaning if is_sure else "", []).append(joined[-1])
    return {
        merged(group): np.average([chances[each] for each in group], 0, [len(each.cells) for each in group])
        if len(group) > 1
        else chances[group[0]]
        for group in joined
    }


def _may_join(group: list[Field], field: Field, meaning: str) -> bool:
    host = group[0]
    if host.heading != field.heading or _caption_name(host, meaning) != _caption_name(field, meaning):
        return False
    if meaning in COLLECTIVE:
        return meaning == "badge" or host.kind == field.kind
    return all(each.cells.keys().isdisjoint(field.cells) for each in group)


def give_names(chances: Mapping[Field, Floats]) -> None:
    """Each meaning goes to one field: the likeliest and fullest."""
    claims = [
        (
            float(own[number]) * (CLAIM_OF_RAREST + field.filled) * (1 if field.kind == Kind.TEXT else HIDDEN_DISCOUNT),
            number,
            field,
        )
        for field, own in chances.items()
        for number in ((own * _NAMED) >= SURE_ENOUGH).nonzero()[0].tolist()
    ]
    taken = {field.meaning for field in chances}
    for _, number, field in sorted(claims, key=lambda claim: -claim[0]):
        if not field.meaning and MEANINGS[number] not in taken:
            taken.add(MEANINGS[number])
            field.meaning = MEANINGS[number]
    if taken.isdisjoint({"title", "text"}):
        _find_title([field for field in chances if not field.meaning], chances)
    headed = _alone_under_headers(list(chances))
    for field in chances:
        if not field.name:
            field.name, field.basis = _name(field, is_headed=field in headed)


def _find_title(unnamed: list[Field], chances: Mapping[Field, Floats]) -> None:
    """A record that is no post has a name, so less evidence will do."""
    wordy = [each for each in unnamed if each.kind == Kind.TEXT and not each.is_list and each.type == Type.TEXT]
    best = max(wordy, key=lambda each: chance_of(chances[each], "title") * each.distinct, default=None)
    if best and not best.caption and best.distinct > best.rows / 2:
        is_likely = len(chances) == 1 or chance_of(chances[best], "title") >= SURE_ENOUGH / 3
        best.meaning = "title" if is_likely else ""


def _alone_under_headers(fields: list[Field]) -> set[Field]:
    """A header names a cell that holds one fact. Of several facts, the first with no meaning takes it."""
    under: dict[object, list[Field]] = {}
    for field in sorted(fields, key=lambda each: (each.kind, each.filled < 0.5, each.position)):
        under.setdefault(field.heading, []).append(field)
    return {
        cell[0]
        for heading, cell in under.items()
        if isinstance(heading, str) and (not cell[0].meaning or all(each.filled < 0.5 for each in cell[1:]))
    }


def _name(field: Field, *, is_headed: bool) -> tuple[str, Basis]:
    if is_headed and (name := as_name(str(field.heading))):
        return name, Basis.HEADER
    if name := _caption_name(field, field.meaning):
        return name, Basis.CAPTION
    if field.meaning:
        if field.meaning in captions().of_phrase(field.caption):
            return field.meaning, Basis.CAPTION
        return field.meaning, Basis.EMBEDDED if field.meaning == stated_meaning(field) else Basis.MODEL
    if name := _name_from_words(field):
        return name, Basis.CAPTION
    if name := name_of_keys(*field.keys[-1:]):
        return name, Basis.EMBEDDED
    return plain_name(field), Basis.NONE


def _caption_name(field: Field, meaning: str) -> str:
    """The caption's own words, but for the few names that every table should share."""
    if not field.caption or meaning in STANDARD or is_lead_in(field.caption):
        return ""
    return as_name(field.caption)


def _name_from_words(field: Field) -> str:
    """From the fixed words beside the value, the word that it counts, or the label that all its elements have."""
    units = {unit_of(text).rstrip("s"): unit_of(text) for text in field.sample}
    marks = (field.excerpt.mark[element] or "" for element in field.own_elements)
    labels = (mark.partition("=")[2] for mark in marks if mark.startswith(("[title", "[aria-label")))
    unit = units.popitem()[1] if len(units) == 1 and field.type != Type.QUANTITY else ""
    beside = field.first.beside * (field.sort != TEXT and not field.is_list)  # beside words it may as well be a badge
    names = (
        as_name(words)
        for words in (beside, *labels, unit)
        if "action" not in contents().within(words) and not is_lead_in(words)
    )
    return next((name for name in names if len(name.encode()) > SHORTEST_WORD), "")


def plain_name(field: Field) -> str:
    if field.inner:
        return "items"
    if field.type in _NAME_OF_TYPE and not field.is_list:
        return _NAME_OF_TYPE[field.type]
    if field.is_list:
        return "details"
    return "label" if field.distinct <= max(1, FEW_VALUES * len(field.cells)) else "detail"
