"""Join the fields whose meanings show them to be one column, as when a lead item has markup of its own."""

import numpy as np

from unstencil.columns.field import Field
from unstencil.columns.meaning.model import MEANINGS, NAMED
from unstencil.columns.meaning.naming import COLLECTIVE, Chances, caption_name, chance_of
from unstencil.columns.merging import complements, merged

SURE_OF_TWIN = 0.4  # the chance from which two fields of one meaning join, whatever their markup
SAME_MEANING = 2.5  # what equal chances add to the evidence of the markup


def join_twins(chances: Chances) -> Chances:
    chances = _joined(_sure_twins(chances), chances)

    def likeness(host: Field, field: Field) -> float:
        return SAME_MEANING * float(np.sqrt(chances[host] * chances[field]) @ NAMED) * (host.sort == field.sort)

    return _joined(complements(list(chances), likeness), chances)


def _joined(groups: list[list[Field]], chances: Chances) -> Chances:
    return {
        merged(group): np.average([chances[each] for each in group], 0, [len(each.cells) for each in group])
        if len(group) > 1
        else chances[group[0]]
        for group in groups
    }


def _sure_twins(chances: Chances) -> list[list[Field]]:
    by_meaning: dict[str, list[list[Field]]] = {}
    groups = []
    for field in sorted(chances, key=lambda each: (each.kind, -len(each.cells))):
        meaning = MEANINGS[int((chances[field] * NAMED).argmax())]
        is_sure = chance_of(chances[field], meaning) >= SURE_OF_TWIN
        twins = (group for group in by_meaning.get(meaning, ()) if is_sure and _may_join(group, field, meaning))
        if group := next(twins, None):
            group.append(field)
        else:
            groups.append([field])
            by_meaning.setdefault(meaning if is_sure else "", []).append(groups[-1])
    return groups


def _may_join(group: list[Field], field: Field, meaning: str) -> bool:
    host = group[0]
    if host.heading != field.heading or caption_name(host, meaning) != caption_name(field, meaning):
        return False
    if meaning in COLLECTIVE:
        return meaning == "badge" or host.kind == field.kind or _holder(host) == _holder(field)
    return all(each.cells.keys().isdisjoint(field.cells) for each in group)


def _holder(field: Field) -> list[int]:
    """Tags that do not fit are hidden, beside those that are shown."""
    return field.excerpt.tree.style[field.ancestry[1:-1]].tolist()  # type: ignore[no-any-return]
