"""A post's body is one cell, with the quotations, lists and code that some posts have in it."""

from collections.abc import Set
from operator import attrgetter

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.columns.field import Field
from unstencil.columns.meaning.model import NAMELESS
from unstencil.columns.meaning.naming import Chances, chance_of
from unstencil.columns.table.left_out import Why
from unstencil.columns.values import Kind

LIKELY = 0.5
STEADY = 0.75  # of the rows have a field that the template wrote
MOST_LEVELS = 4

_PROSE = ("text", "description")
_SIGNATURE = ("signature",)


def with_whole_bodies(chances: Chances, dropped: dict[Field, Why]) -> Chances:
    """The values inside a body's element give way to its whole text, also those of the `dropped` fields."""
    if (main := _longest(chances, _PROSE, set())) is None or main.rows != main.excerpt.count:
        return chances
    chances = _with_whole(main, _PROSE, chances, dropped)
    body = _longest(chances, _PROSE, set())
    if body and (opening := _longest(chances, _PROSE, body.cells.keys())):  # a first post has markup of its own
        chances = _with_whole(opening, _PROSE, chances, dropped)
    if signature := _longest(chances, _SIGNATURE, set()):
        chances = _with_whole(signature, _SIGNATURE, chances, dropped)
    return chances


def _of_kind(chances: Chances, meanings: tuple[str, ...]) -> list[Field]:
    return [each for each in chances if each.kind == Kind.TEXT and chance_of(chances[each], *meanings) >= LIKELY]


def _longest(chances: Chances, meanings: tuple[str, ...], taken_rows: Set[int]) -> Field | None:
    free = (field for field in _of_kind(chances, meanings) if taken_rows.isdisjoint(field.cells))
    return max(free, key=lambda field: sum(map(len, field.texts)), default=None)


def _with_whole(main: Field, meanings: tuple[str, ...], chances: Chances, dropped: dict[Field, Why]) -> Chances:
    prose = _of_kind(chances, meanings)
    # A teaser has no quotations, so a fact with a meaning of its own stays out of it.
    is_teaser = chance_of(chances[main], "description") > chance_of(chances[main], "text")
    is_teaser |= meanings == _SIGNATURE
    meaningful = {each for each in chances if chance_of(chances[each], *meanings, *NAMELESS) < LIKELY}
    facts = meaningful if is_teaser else set()
    prose += [each for each in chances if each not in meaningful and _is_next_paragraph(each, main)]
    others = [field for field in (*chances, *dropped) if field.kind == Kind.TEXT and field is not main]
    if (holders := _holders(main, others, prose, facts)) is None:
        return chances
    inside = main.excerpt.tree.under(main.excerpt.tree.marked(holders)).data

    def outside(field: Field) -> Field | None:
        rest = [value for value in field.values if not inside[value.node]] if field.kind == Kind.TEXT else field.values
        return field if len(rest) == len(field.values) else field.with_values(rest) if rest else None

    values = [main.excerpt.whole(holder) for holder in holders.tolist()]
    rows = {value.row for value in values}
    strays = [value for value in main.values if not inside[value.node]]
    values += [value for value in strays if value.row not in rows]
    body = Field(
        main.excerpt,
        sorted(values, key=attrgetter("node")),
        main.rows,
        is_list=len(values) > len(rows | main.cells.keys()),
    )
    reasons = {rest: why for field, why in dropped.items() if (rest := outside(field))}
    dropped.clear()
    dropped.update(reasons)
    kept = {rest: own for field, own in chances.items() if (rest := body if field is main else outside(field))}
    strays = [value for value in strays if value.row in rows]
    return kept | ({main.with_values(strays): chances[main]} if strays else {})


def _is_next_paragraph(field: Field, main: Field) -> bool:
    """Alignment takes the first, second and third paragraph for fields where few posts have about as many."""
    return field.first.path == main.first.path and not main.excerpt.tree.token[main.first.owner]


def _holders(main: Field, others: list[Field], prose: list[Field], facts: set[Field]) -> Ints | None:
    """The body's element in each record: the lowest that holds all its prose, and nothing that the template wrote."""
    excerpt, tree = main.excerpt, main.excerpt.tree
    best, most, is_whole = None, (0, 0), True
    for ancestor in main.ancestry[:-1][:MOST_LEVELS]:
        is_holder = excerpt.selectors.alike(arrays.ints([ancestor])) & (tree.count_within(excerpt.shown.length > 0) > 0)
        holders, inside = where(is_holder), tree.under(is_holder).data
        if len(np.unique(excerpt.record[holders])) < len(holders):
            continue
        held = {field: rows for field in others if (rows := {each.row for each in field.values if inside[each.node]})}
        steady = [field for field, rows in held.items() if len(rows) >= STEADY * max(len(holders), 2)]
        is_twofold = any(main.filled == each.filled == 1 and not _is_next_paragraph(each, main) for each in steady)
        if is_twofold or facts & held.keys() or any(field not in prose for field in steady):
            break
        # Further up there are signatures and notes, so climb only for more of the body.
        if (gain := (len(holders), sum(field in prose for field in held))) > most:
            best, most, is_whole = holders, gain, not held and not main.is_list and len(holders) <= len(main.cells)
    return None if is_whole else best
