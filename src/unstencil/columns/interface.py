"""Tell the texts that work the page from its facts, and gather the facts that are too slight for a column each."""

from unstencil.arrays import Floats
from unstencil.columns.captions import connects
from unstencil.columns.field import Field
from unstencil.columns.meaning.model import INTERFACE, SLIGHT, UNKNOWN, moved
from unstencil.columns.meaning.naming import COLLECTIVE, Chances, chance_of
from unstencil.columns.merging import merged
from unstencil.columns.names import OTHER, Basis
from unstencil.columns.values import Kind
from unstencil.language import Type
from unstencil.language.phrases import captions, contents
from unstencil.page import Role

LIKELY = 0.5
SURE = 0.6
SURE_OF_FLAG = 0.75
CERTAIN = 0.9
RARE = 0.3  # of the rows
MINOR = 0.5
CROWDED = 7  # fields, from which a slight one that many rows have gives up its column too
MANY_ROWS = 6  # among which a single value is a stray
MOST_BUTTONS = 3  # captions that one control takes turns to show


def is_control(field: Field) -> bool:
    return bool(field.hints & Role.CONTROL or field.links[0])


def may_be_interface(field: Field) -> bool:
    """A fact that a reader sees, and that varies, is never left out."""
    if field.kind != Kind.TEXT:
        return not field.caption
    fills_its_cell = field.has_header and field.own_elements[-1] == field.excerpt.cell[field.first.node]
    if field.caption not in {"", field.first.text} or (fills_its_cell and field.filled == 1 and not is_control(field)):
        return False
    if field.is_fixed or not any(map(str.isalnum, "".join(field.texts))):
        return True
    if field.is_list:
        return is_control(field) and field.distinct <= len(field.values) / len(field.cells) + MOST_BUTTONS
    if len(field.values) == 1:  # `Cancelled` may be dressed as the button that it replaces
        return is_control(field) and bool(field.links[0] or "action" in contents().within(field.first.text))
    # `Add to cart` may take turns with `Choose options`, but `Sold out` is a fact.
    takes_turns = field.distinct <= MOST_BUTTONS and is_control(field)
    return takes_turns and all("action" in contents().within(text) for text in set(field.texts))


def _only_connects(field: Field) -> bool:
    """Whether it has nothing but words such as `and` or `Posted by`."""
    return field.distinct <= MOST_BUTTONS and all(map(connects, set(field.texts)))


def _may_be_a_flag(field: Field, beside_values: set[str]) -> bool:
    """That only some rows show a text is a fact, unless it is a button or a caption."""
    if field.first.text in beside_values or captions().of_phrase(field.first.text):
        return False
    return field.kind == Kind.TEXT and field.filled < CERTAIN and not is_control(field)


def _interface_of(field: Field, chances: Floats, beside_values: set[str]) -> Field | None:
    """All of the field, or the buttons in it: `Buy tickets` is no fact, though `Sold out` in its place is one."""
    if field.kind == Kind.TEXT and not field.caption and not field.has_header and _only_connects(field):
        return field
    chance = chance_of(chances, INTERFACE)
    if may_be_interface(field):
        return field if chance >= (SURE_OF_FLAG if _may_be_a_flag(field, beside_values) else LIKELY) else None
    takes_turns = field.distinct <= MOST_BUTTONS and is_control(field) and not (field.caption or field.is_list)
    if not takes_turns or chance < LIKELY / 2:  # its facts weigh against the chance
        return None
    buttons = [value for value in field.values if "action" in contents().within(value.text)]
    return field.with_values(buttons) if len(buttons) > 1 else None


def without_interface(chances: Chances) -> tuple[Chances, list[Field]]:
    """A list is never left with no text."""
    beside = {field.first.beside for field in chances}
    found = {field: part for field, own in chances.items() if (part := _interface_of(field, own, beside))}
    if len(found) == len(chances) > 0:
        del found[next(iter(found))]
    kept = {field: own for field, own in chances.items() if field not in found}
    for field, part in found.items():
        if part is not field and (rest := set(field.values).difference(part.values)):
            kept[field.with_values(rest)] = moved(chances[field], INTERFACE, "badge")
    return kept, list(found.values())


def says_nothing(field: Field, chances: Floats) -> bool:
    """What is hidden, or stands alike in every row, needs a name to be worth a column."""
    is_doubtful = field.basis == Basis.NONE or (not field.meaning and chance_of(chances, UNKNOWN, SLIGHT) < LIKELY)
    is_score = field.meaning == "rating"  # stars seldom have any other text
    if field.kind != Kind.TEXT and not is_score and chance_of(chances, field.meaning or UNKNOWN) < LIKELY:
        return field.rows > 1 and (not field.caption or field.is_fixed or field.filled < MINOR)
    is_inert = field.kind != Kind.TEXT or (field.is_fixed and field.filled == 1)
    return is_doubtful and is_inert and field.rows > 1 and may_be_interface(field)


def with_minor_gathered(chances: Chances) -> list[Field]:
    """The fields, with one list in place of those that few rows have and whose meaning is in doubt."""
    minor = [field for field, own in chances.items() if _is_minor(field, own, len(chances) >= CROWDED)]
    if len(minor) < 2:
        return list(chances)
    other = merged(minor)
    other = other.with_values(other.values, is_list=True)
    other.name, other.meaning, other.basis = OTHER, "", Basis.NONE
    return [*(field for field in chances if field not in minor), other]


def _is_minor(field: Field, chances: Floats, is_crowded: bool) -> bool:
    if field.basis == Basis.HEADER or field.meaning in {"price", "old_price"}:
        return False
    is_slight = chance_of(chances, INTERFACE, *[SLIGHT] * is_crowded) >= LIKELY
    if field.basis == Basis.NONE:
        is_an_amount = field.type in {Type.PRICE, Type.QUANTITY} and not field.is_list  # it is of no use in a list
        return is_slight or field.is_fixed or field.filled < (MINOR if is_crowded and not is_an_amount else RARE)
    if field.caption and field.basis == Basis.CAPTION:
        return False
    if not field.meaning:  # it is named by the words beside it
        return is_slight or field.filled < RARE
    is_a_stray = len(field.cells) == 1 and field.rows >= MANY_ROWS and field.meaning not in COLLECTIVE
    return field.filled < RARE and chance_of(chances, field.meaning) < (CERTAIN if is_a_stray else SURE)
