"""Decide a table's names together. A header or a caption beats a guess, and a plain name beats a false one."""

from collections.abc import Mapping

from unstencil.arrays import Floats
from unstencil.columns.captions import is_lead_in
from unstencil.columns.field import Field
from unstencil.columns.meaning.model import INTERFACE, MEANINGS, NAMED, SLIGHT
from unstencil.columns.meaning.statements import STANDARD, name_of_keys, stated_meaning
from unstencil.columns.meaning.wording import name_from_words
from unstencil.columns.names import Basis, as_name
from unstencil.columns.values import Kind
from unstencil.language import Type
from unstencil.language.phrases import captions

SURE_ENOUGH = 0.3  # the chance from which a meaning is given
CERTAIN = 0.5
CLAIM_OF_RAREST = 0.3
HIDDEN_DISCOUNT = 0.7  # what a reader sees has the first claim to a name
FEW_VALUES = 0.25  # distinct ones, for each row

# A record can have several of these, which then share a cell.
COLLECTIVE = frozenset({"badge", "tags", "features"})
_NAME_OF_TYPE = {Type.TIME: "time", Type.PERCENT: "percent", Type.INTEGER: "number", Type.DECIMAL: "number"}

Chances = dict[Field, Floats]


def chance_of(chances: Floats, *meanings: str) -> float:
    return sum(float(chances[MEANINGS.index(meaning)]) for meaning in meanings)


def is_unsure(field: Field, chances: Floats) -> bool:
    """Whether it is a column that a reader sees, with no caption and no likely meaning."""
    is_a_column = field.kind == Kind.TEXT and field.distinct > 1 and field.filled > SURE_ENOUGH and not field.caption
    return is_a_column and (chances * NAMED).max() < CERTAIN and chance_of(chances, INTERFACE, SLIGHT) < CERTAIN


def give_meanings(chances: Mapping[Field, Floats]) -> None:
    """Each meaning goes to one field: the likeliest and fullest."""
    claims = [
        (float(own[number]) * _standing(field), number, field)
        for field, own in chances.items()
        for number in (own * NAMED >= _sure_enough(field, own)).nonzero()[0].tolist()
    ]
    taken = {field.meaning for field in chances}
    for _, number, field in sorted(claims, key=lambda claim: -claim[0]):
        if not field.meaning and MEANINGS[number] not in taken:
            taken.add(MEANINGS[number])
            field.meaning = MEANINGS[number]
    if taken.isdisjoint({"title", "text"}):
        _find_title([field for field in chances if not field.meaning], chances)


def give_names(fields: list[Field]) -> None:
    """For those that have none yet."""
    headed = _alone_under_headers(fields)
    for field in fields:
        if not field.name:
            field.name, field.basis = _name(field, is_headed=field in headed)


def _standing(field: Field) -> float:
    """Of two equals, the first has the better claim."""
    return (CLAIM_OF_RAREST + field.filled - field.position / 20) * (1 if field.kind == Kind.TEXT else HIDDEN_DISCOUNT)


def _sure_enough(field: Field, chances: Floats) -> float:
    """A text that most rows show, and that varies, is known to be no interface. The other chances gain by that."""
    is_a_fact = field.kind == Kind.TEXT and field.filled >= CERTAIN and not field.is_fixed
    return SURE_ENOUGH * max(1 - chance_of(chances, INTERFACE) * is_a_fact, SURE_ENOUGH)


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
    if name := caption_name(field, field.meaning):
        return name, Basis.CAPTION
    if field.meaning:
        if field.meaning in captions().of_phrase(field.caption):
            return field.meaning, Basis.CAPTION
        return field.meaning, Basis.EMBEDDED if field.meaning == stated_meaning(field) else Basis.MODEL
    if name := name_from_words(field):
        return name, Basis.CAPTION
    if name := name_of_keys(*field.keys[-1:]):
        return name, Basis.EMBEDDED
    return plain_name(field), Basis.NONE


def caption_name(field: Field, meaning: str) -> str:
    """The caption's own words, but for the few names that every table should share."""
    if not field.caption or meaning in STANDARD or is_lead_in(field.caption):
        return ""
    is_a_counter = field.first.caption_follows and len(field.caption) == 1  # as Korean and Chinese have after a number
    return "" if is_a_counter else as_name(field.caption)


def plain_name(field: Field) -> str:
    if field.inner:
        return "items"
    if field.type in _NAME_OF_TYPE and not field.is_list:
        return _NAME_OF_TYPE[field.type]
    if field.is_list:
        return "details"
    return "label" if field.distinct <= max(1, FEW_VALUES * len(field.cells)) else "detail"
